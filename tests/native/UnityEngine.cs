// Stands in for the little of Unity that the package and its sample use.
using System.IO;

namespace UnityEngine
{
    public class MonoBehaviour { }

    public class TextAsset
    {
        public byte[] bytes;
    }

    public static class Resources
    {
        public static T Load<T>(string name) where T : TextAsset, new() =>
            new T { bytes = File.ReadAllBytes($"unity/Runtime/Resources/{name}.bytes") };
    }

    public static class GUILayout
    {
        public static string Shown;
        public static bool Button(string text) => true;
        public static void Label(string text) => Shown = text;
    }
}
