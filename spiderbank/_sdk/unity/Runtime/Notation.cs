using System;
using System.Collections.Generic;
using System.Text.RegularExpressions;

namespace Spiderbank
{
    public readonly struct Card : IEquatable<Card>
    {
        const string Ranks = "A23456789TJQK", Suits = "SHDC";
        public static readonly Card Unknown = new(15);
        internal readonly int Code;

        Card(int code) => Code = code;

        /// <param name="rank">From 1 for the Ace to 13.</param>
        public Card(Suit suit, int rank) => Code = rank >= 1 && rank <= 13 && (uint)suit < 4
            ? (int)suit << 4 | rank
            : throw new ArgumentException($"there is no card of suit {suit} and rank {rank}");

        internal static Card FromCode(int code) => new(code);

        /// <summary>Such as "TS", or "??" for an unknown card.</summary>
        public static Card Parse(string text) =>
            text == "??" ? Unknown
            : text.Length == 2 && Ranks.IndexOf(text[0]) >= 0 && Suits.IndexOf(text[1]) >= 0
                ? new Card((Suit)Suits.IndexOf(text[1]), Ranks.IndexOf(text[0]) + 1)
                : throw new FormatException($"'{text}' is not a card");

        public bool IsKnown => Rank >= 1 && Rank <= 13 && Code < 64;
        public Suit Suit => (Suit)(Code >> 4);
        public int Rank => Code & 15;
        public bool Equals(Card other) => Code == other.Code;
        public override bool Equals(object other) => other is Card card && Equals(card);
        public override int GetHashCode() => Code;
        public override string ToString() => IsKnown ? $"{Ranks[Rank - 1]}{Suits[Code >> 4]}" : "??";
    }

    /// <summary>Columns count from 1. The removal of a finished run goes to column 0.</summary>
    public readonly struct Move : IEquatable<Move>
    {
        public static readonly Move Deal = default;
        internal readonly int Code;

        public Move(int from, int to, int count = 1) => Code = (uint)(from | to | count) < 16
            ? from | to << 4 | count << 8
            : throw new ArgumentException($"there is no move {from}-{to}x{count}");

        internal static Move FromCode(int code) => new(code & 15, code >> 4 & 15, code >> 8);

        /// <summary>Such as "3-7", "3-7x4", "3-out" or "deal".</summary>
        public static Move Parse(string text)
        {
            if (text == "deal") return Deal;
            var parts = Regex.Match(text, @"^([1-9][0-9]?)-(?:out|([1-9][0-9]?)(?:x([0-9]{1,2}))?)\z").Groups;
            if (!parts[0].Success) throw new FormatException($"'{text}' is not a move");
            int Part(int number, int usual) => parts[number].Success ? int.Parse(parts[number].Value) : usual;
            return new Move(Part(1, 0), Part(2, 0), Part(3, parts[2].Success ? 1 : 13));
        }

        public int From => Code & 15;
        public int To => Code >> 4 & 15;
        public int Count => Code >> 8;
        public bool IsDeal => Code == 0;
        public bool Equals(Move other) => Code == other.Code;
        public override bool Equals(object other) => other is Move move && Equals(move);
        public override int GetHashCode() => Code;
        public override string ToString() =>
            IsDeal ? "deal" : To == 0 ? $"{From}-out" : Count == 1 ? $"{From}-{To}" : $"{From}-{To}x{Count}";
    }

    /// <summary>The two tables of sentences.json, or of a translation. What they lack is in English.</summary>
    public sealed class Wording
    {
        public static Wording English => Layout.English;
        readonly Dictionary<string, string> sentences;
        readonly Dictionary<string, Dictionary<string, string>> words;

        public Wording(Dictionary<string, string> sentences, Dictionary<string, Dictionary<string, string>> words) =>
            (this.sentences, this.words) = (sentences, words);

        string Word(string kind, string fact) =>
            words.TryGetValue(kind, out var table) && table.TryGetValue(fact, out var word) ? word : null;

        /// <param name="facts">Each name, and then its value.</param>
        internal string Say(string key, string[] facts) => Regex.Replace(
            sentences.TryGetValue(key, out var sentence) ? sentence : English.sentences[key],
            @"\{(\w+)(?::(\w+))?\}",
            blank =>
            {
                int place = 0;
                while (place < facts.Length && facts[place] != blank.Groups[1].Value) place += 2;
                if (place == facts.Length) return blank.Value;
                string kind = blank.Groups[2].Value, fact = facts[place + 1];
                return Word(kind, fact) ?? English.Word(kind, fact) ?? fact;
            });
    }
}
