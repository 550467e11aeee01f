using System;
using System.Collections.Generic;
using System.Globalization;
using System.Runtime.InteropServices;

namespace Spiderbank
{
    /// <summary>spiderbank.h. It has no callbacks and no marshalled structs, which suits IL2CPP.</summary>
    static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "spiderbank";
#endif
        [DllImport(Library)] public static extern int spiderbank_version();
        [DllImport(Library)] public static extern int spiderbank_default_request(Block request, int size, int kind);
        [DllImport(Library)] public static extern int spiderbank_named_rules(Block rules, int game, int suits);
        [DllImport(Library)] public static extern int spiderbank_nearest_weights(Block rules);
        [DllImport(Library)] public static extern long spiderbank_memory_needed(Block request);
        [DllImport(Library)] public static extern int spiderbank_create(Block engine, long size);
        [DllImport(Library)] public static extern int spiderbank_load_weights(Block engine, byte[] weights, long size);
        [DllImport(Library)] public static extern int spiderbank_begin(Block engine, Block request);
        [DllImport(Library)] public static extern int spiderbank_step(Block engine, int nodes);
        [DllImport(Library)] public static extern int spiderbank_progress(Block engine);
        [DllImport(Library)] public static extern int spiderbank_read(Block engine, Block reply, int size);

        public static long Check(long result) =>
            result >= 0 ? result : throw new SpiderbankException((Failure)(-1 - result));
    }

    /// <summary>Native memory, for an engine or a struct.</summary>
    sealed class Block : SafeHandle
    {
        public Wording Wording;

        public Block(long size) : base(IntPtr.Zero, true) =>
            SetHandle(Marshal.AllocHGlobal((IntPtr)Math.Max(size, 8)));

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Marshal.FreeHGlobal(handle);
            return true;
        }

        public int Uint8(int at) => Marshal.ReadByte(handle, at);
        public int Uint16(int at) => (ushort)Marshal.ReadInt16(handle, at);
        public int Int32(int at) => Marshal.ReadInt32(handle, at);
        public long Int64(int at) => Marshal.ReadInt64(handle, at);
        public void PutUint8(int at, int value) => Marshal.WriteByte(handle, at, (byte)value);
        public void PutUint16(int at, int value) => Marshal.WriteInt16(handle, at, (short)value);
        public void PutInt32(int at, int value) => Marshal.WriteInt32(handle, at, value);
        public void PutInt64(int at, long value) => Marshal.WriteInt64(handle, at, value);
        public void PutChance(int at, double value) =>
            PutInt32(at, value >= 0 && value <= 1 ? (int)Math.Round(value * 1000) : -1);

        public IReadOnlyList<T> List<T>(int countAt, int at, int stride, Func<int, T> read)
        {
            var items = new T[Int32(countAt)];
            for (int index = 0; index < items.Length; index++) items[index] = read(at + index * stride);
            return items;
        }

        public IReadOnlyList<T> Bits<T>(int at, Func<int, T> read)
        {
            var items = new List<T>();
            for (int bit = 0; Int32(at) >> bit != 0; bit++)
                if ((Int32(at) >> bit & 1) != 0) items.Add(read(bit));
            return items;
        }

        public void PutList<T>(string name, int countAt, int at, int stride, int capacity,
            IReadOnlyList<T> items, Action<int, T> write)
        {
            int count = items?.Count ?? 0;
            if (count > capacity) throw new ArgumentException($"{name} may have {capacity} items at most");
            PutInt32(countAt, count);
            for (int index = 0; index < count; index++) write(at + index * stride, items[index]);
        }

        public string NumberAt(int at) => Int32(at).ToString(CultureInfo.InvariantCulture);
        public string CardAt(int at) => Card.FromCode(Uint8(at)).ToString();
        public string NameAt(int at, string names) => Int32(at) < 0 ? "" : names.Split(' ')[Int32(at)];
        public string Say(string key, params string[] facts) => Wording.Say(key, facts);
    }
}
