using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Spiderbank;
using UnityEngine;

/// <summary>Put it on any object. It deals a winnable game, and each press plays the best hint.</summary>
public class HintButton : MonoBehaviour
{
    readonly CancellationTokenSource destroyed = new();
    readonly List<Move> moves = new();
    readonly Engine engine = new();
    Rules rules;
    Task<Reply> deal;
    Task playing = Task.CompletedTask;
    string said = "";

    void Start()
    {
        rules = Engine.NamedRules(Game.Spider, suits: 2);
        deal = engine.WinnableDealAsync(rules, seed: 1, destroyed.Token);
    }

    async Task PlayHint()
    {
        Reply dealt = await deal;
        var request = new Request
        {
            Kind = Kind.Hint, Rules = rules, Position = dealt.Position, Moves = moves,
            Mode = Mode.Solve, // Mode.Fair sees only what the player sees
            Solution = dealt.Solved.Solution, // so that it need not search again
        };
        Hints hints = (await engine.AskAsync(request, destroyed.Token)).Hints;
        if (hints.Status != Status.Playing) said = hints.Status.ToString();
        else
        {
            said = $"{hints.All[0].Move}: {hints.All[0].Text}";
            moves.Add(hints.All[0].Move);
        }
    }

    void OnGUI()
    {
        if (playing.IsFaulted) said = playing.Exception.InnerException.Message;
        if (GUILayout.Button("Hint") && playing.IsCompleted) playing = PlayHint();
        GUILayout.Label(said);
    }

    void OnDestroy() => destroyed.Cancel();
}
