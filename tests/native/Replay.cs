// Prints what test_bindings.py expects of each binding.
using System;
using System.Collections;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.Json;
using System.Threading;
using System.Threading.Tasks;
using Spiderbank;

T[] Each<T>(string text, Func<string, T> read) =>
    text.Split(' ', StringSplitOptions.RemoveEmptyEntries).Select(read).ToArray();
int? Number(string text) => text == "" ? null : int.Parse(text);

Request Parse(string[] f) => new()
{
    Kind = (Kind)int.Parse(f[0]), Mode = (Mode?)Number(f[1]), Budget = Number(f[2]),
    Seed = f[3] == "" ? null : long.Parse(f[3]), Tries = Number(f[4]), Shorten = Number(f[5]),
    Column = Number(f[6]), Player = Number(f[7]),
    Rules = new()
    {
        Heights = Each(f[8], int.Parse), FaceDown = Each(f[9], int.Parse),
        Pack = Each(f[10], suit => (Suit)int.Parse(suit)), Deal = (DealRule)int.Parse(f[11]),
        Runs = (RunsRule)int.Parse(f[12]), Chances = Each(f[13], n => int.Parse(n) / 1000.0),
    },
    Position = new()
    {
        Columns = f[14].Split(';').Select(column => column.Split(':'))
            .Select(c => new Column { FaceDown = int.Parse(c[0]), Cards = Each(c[1], Card.Parse) }).ToArray(),
        Stock = Each(f[15], Card.Parse),
    },
    Moves = Each(f[16], Move.Parse), Solution = Each(f[17], Move.Parse),
};

object Plain(object value) => value switch
{
    null or string or bool or int or long or double => value,
    Card or Move or Enum => value.ToString(),
    IEnumerable items => items.Cast<object>().Select(Plain).ToArray(),
    _ => value.GetType().GetProperties().ToDictionary(p => p.Name, p => Plain(p.GetValue(value))),
};

void Show(object value) => Console.WriteLine(JsonSerializer.Serialize(Plain(value)));

async Task ShowFailure(Task task)
{
    try { await task; }
    catch (SpiderbankException error) { Show(error.Failure); }
    catch (ArgumentException error) { Show(error.Message); }
    catch (OperationCanceledException) { Show("cancelled"); }
}

var engine = new Engine { MemoryLimit = 350_000_000 };
foreach (var lines in File.ReadLines("requests.txt").Chunk(3))
{
    var requests = lines.Select(line => Parse(line.Split('|'))).ToArray();
    var others = Task.WhenAll(requests.Skip(1).Select(request => engine.AskAsync(request)));
    using var search = engine.Begin(requests[0]);
    while (!search.Step(100)) { }
    foreach (var reply in (await others).Prepend(search.Read())) Show(reply);
}

var rules = Engine.NamedRules(Game.Spiderette, 2);
var position = (await engine.DealAsync(rules, 7)).Position;
Show(await engine.SolveAsync(rules, position));
Show(await engine.WinnableDealAsync(rules, 5));
engine.Wording = new Wording(new() { ["deal"] = "{dealt:number}/{dealt}/{odd}" }, new() { ["number"] = new() { ["7"] = "sept" } });
Show(await engine.HintAsync(rules, position, mode: Mode.Peek));
await ShowFailure(engine.HintAsync(rules, position, [new Move(1, 1)]));
await ShowFailure(engine.HintAsync(rules, position, new Move[10_001]));
var endless = new Request { Kind = Kind.WinnableDeal, Rules = rules, Budget = 1, Tries = int.MaxValue };
await ShowFailure(engine.AskAsync(endless, new CancellationTokenSource(50).Token));

var seen = (await engine.DealAsync(Engine.NamedRules(Game.Spider, 2), 1)).Position;
var columns = seen.Columns.Select(column => string.Concat(Enumerable.Repeat("?? ", column.FaceDown)) + column.Cards[^1]);
var fair = await new Engine().HintAsync(Engine.NamedRules(Game.Spider, 2), seen);
if (await new Hinter().Hint([.. columns], 50) != fair.Hints.All[0].Text) throw new Exception("the manual's hint differs");

var button = new HintButton();
void Send(string name) =>
    typeof(HintButton).GetMethod(name, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(button, null);
Send("Start");
for (string shown = ""; shown != "Won"; Thread.Sleep(1))
{
    Send("OnGUI");
    if (shown != UnityEngine.GUILayout.Shown) Console.WriteLine(shown = UnityEngine.GUILayout.Shown);
}
Send("OnDestroy");
