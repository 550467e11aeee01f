using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Spiderbank
{
    /// <summary>Answers requests, any number at once. Each has its own memory while it runs.</summary>
    public sealed class Engine
    {
        const int SliceNodes = 5000;
        readonly ConcurrentDictionary<string, byte[]> weights = new();
        readonly Func<string, byte[]> loadWeights;

        /// <summary>The most bytes for one request. Less may cost an Unknown, never a wrong verdict.</summary>
        public long MemoryLimit { get; set; } = 64_000_000;
        public Wording Wording { get; set; } = Wording.English;

        /// <param name="loadWeights">Gives weights/NAME.bin. It runs on the thread that asks.</param>
        public Engine(Func<string, byte[]> loadWeights) => this.loadWeights = loadWeights;

#if UNITY_5_3_OR_NEWER
        /// <summary>With the package's own weights. Ask from the main thread, which alone may load them.</summary>
        public Engine() : this(name =>
        {
            var asset = UnityEngine.Resources.Load<UnityEngine.TextAsset>($"Spiderbank/{name}");
            return asset != null ? asset.bytes : throw new SpiderbankException(Failure.WrongWeights);
        })
        { }
#endif

        /// <summary>The rules of a named game, at 1 to 4 suits.</summary>
        public static Rules NamedRules(Game game, int suits)
        {
            using var block = new Block(Layout.RulesSize);
            Native.Check(Native.spiderbank_named_rules(block, (int)game, suits));
            return Layout.ReadRules(block, 0);
        }

        public Task<Reply> DealAsync(Rules rules, long seed, CancellationToken cancel = default) =>
            AskAsync(new Request { Kind = Kind.Deal, Rules = rules, Seed = seed }, cancel);

        /// <summary>The first deal from that seed on that is won, if the reply's verdict is Won.</summary>
        public Task<Reply> WinnableDealAsync(Rules rules, long seed, CancellationToken cancel = default) =>
            AskAsync(new Request { Kind = Kind.WinnableDeal, Rules = rules, Seed = seed }, cancel);

        public Task<Reply> SolveAsync(Rules rules, Position position, CancellationToken cancel = default) =>
            AskAsync(new Request { Kind = Kind.Solve, Rules = rules, Position = position }, cancel);

        /// <summary>Hints for the position that the moves lead to.</summary>
        public Task<Reply> HintAsync(Rules rules, Position position, IReadOnlyList<Move> moves = null,
            Mode mode = Mode.Fair, CancellationToken cancel = default) =>
            AskAsync(new Request { Kind = Kind.Hint, Rules = rules, Position = position, Moves = moves, Mode = mode }, cancel);

        /// <summary>Copies the request at once, and works on the thread pool.</summary>
        public async Task<Reply> AskAsync(Request request, CancellationToken cancel = default)
        {
            using var search = Begin(request);
            await Task.Run(() =>
            {
                do cancel.ThrowIfCancellationRequested();
                while (!search.Step(SliceNodes));
            }, cancel).ConfigureAwait(false);
            return search.Read();
        }

        /// <summary>For a game that spends a little of each frame on it, with no other thread.</summary>
        public Search Begin(Request request)
        {
            using var block = new Block(Layout.RequestSize);
            using var rules = new Block(Layout.RulesSize);
            if (Native.spiderbank_version() != Layout.Version) throw new SpiderbankException(Failure.WrongVersion);
            Native.Check(Native.spiderbank_default_request(block, Layout.RequestSize, (int)request.Kind));
            Layout.WriteRules(rules, 0, request.Rules ?? throw new SpiderbankException(Failure.BadRules));
            Layout.WriteRequest(block, 0, request);
            long size = Math.Min(Native.Check(Native.spiderbank_memory_needed(block)), MemoryLimit);
            string name = Layout.WeightsNames[Native.Check(Native.spiderbank_nearest_weights(rules))];
            byte[] file = weights.GetOrAdd(name, loadWeights);
            var memory = new Block(size);
            try
            {
                Native.Check(Native.spiderbank_create(memory, size));
                Native.Check(Native.spiderbank_load_weights(memory, file, file.Length));
                Native.Check(Native.spiderbank_begin(memory, block));
                return new Search(memory, Wording);
            }
            catch
            {
                memory.Dispose();
                throw;
            }
        }
    }

    /// <summary>One request under way. To cancel it, dispose of it.</summary>
    public sealed class Search : IDisposable
    {
        readonly Block memory;
        readonly Wording wording;

        internal Search(Block memory, Wording wording) => (this.memory, this.wording) = (memory, wording);

        /// <summary>Roughly how much is done, from 0 to 1.</summary>
        public double Progress
        {
            get { lock (memory) return Native.Check(Native.spiderbank_progress(memory)) / 1000.0; }
        }

        /// <summary>Works for about that many nodes, and says whether the reply is ready.</summary>
        public bool Step(int nodes = 1000)
        {
            lock (memory) return Native.Check(Native.spiderbank_step(memory, nodes)) == 0;
        }

        public Reply Read()
        {
            using var block = new Block(Layout.ReplySize) { Wording = wording };
            lock (memory) Native.Check(Native.spiderbank_read(memory, block, Layout.ReplySize));
            return Layout.ReadReply(block, 0);
        }

        public void Dispose()
        {
            lock (memory) memory.Dispose();
        }
    }

    public sealed class SpiderbankException : Exception
    {
        public Failure Failure { get; }

        internal SpiderbankException(Failure failure) : base(Layout.Messages[(int)failure]) => Failure = failure;
    }
}
