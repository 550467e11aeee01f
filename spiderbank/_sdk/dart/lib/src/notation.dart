part of '../spiderbank.dart';

final class Card {
  static const _ranks = 'A23456789TJQK', _suits = 'SHDC';
  static const unknown = Card.fromCode(15);

  /// As spiderbank.h has it.
  final int code;
  const Card.fromCode(this.code);

  /// `rank` is from 1 for the Ace to 13.
  Card(Suit suit, int rank)
      : code = suit.index << 4 | RangeError.checkValueInInterval(rank, 1, 13, 'rank');

  /// Such as `TS`, or `??` for an unknown card.
  factory Card.parse(String text) => text == '??'
      ? unknown
      : RegExp('^[$_ranks][$_suits]\$').hasMatch(text)
          ? Card(Suit.values[_suits.indexOf(text[1])], _ranks.indexOf(text[0]) + 1)
          : throw FormatException("'$text' is not a card");

  bool get isKnown => rank >= 1 && rank <= 13 && code < 64;
  Suit get suit => Suit.values[code >> 4];
  int get rank => code & 15;

  @override
  bool operator ==(Object other) => other is Card && code == other.code;
  @override
  int get hashCode => code;
  @override
  String toString() => isKnown ? _ranks[rank - 1] + _suits[suit.index] : '??';
}

/// Columns count from 1. The removal of a finished run goes to column 0.
final class Move {
  static const deal = Move.fromCode(0);
  static final _pattern = RegExp(r'^([1-9]\d?)-(?:out|([1-9]\d?)(?:x(\d\d?))?)$');

  /// As spiderbank.h has it.
  final int code;
  const Move.fromCode(this.code);

  Move(int from, int to, [int count = 1])
      : code = (from | to | count) >> 4 == 0
            ? from | to << 4 | count << 8
            : throw ArgumentError('there is no move $from-${to}x$count');

  /// Such as `3-7`, `3-7x4`, `3-out` or `deal`.
  factory Move.parse(String text) {
    if (text == 'deal') return deal;
    final parts = _pattern.firstMatch(text) ?? (throw FormatException("'$text' is not a move"));
    final count = parts[3] ?? (parts[2] == null ? '13' : '1');
    return Move(int.parse(parts[1]!), int.parse(parts[2] ?? '0'), int.parse(count));
  }

  int get from => code & 15;
  int get to => code >> 4 & 15;
  int get count => code >> 8;
  bool get isDeal => code == 0;

  @override
  bool operator ==(Object other) => other is Move && code == other.code;
  @override
  int get hashCode => code;
  @override
  String toString() => isDeal ? 'deal' : to == 0 ? '$from-out' : '$from-$to${count == 1 ? '' : 'x$count'}';
}

/// The two tables of sentences.json, or of a translation. What they lack is in English.
final class Wording {
  static const english = _Layout.english;
  static final _blank = RegExp(r'\{(\w+)(?::(\w+))?\}');
  final Map<String, String> sentences;
  final Map<String, Map<String, String>> words;
  const Wording(this.sentences, this.words);

  String _say(String key, Map<String, String> facts) =>
      (sentences[key] ?? english.sentences[key]!).replaceAllMapped(_blank, (blank) {
        final fact = facts[blank[1]], kind = blank[2];
        return words[kind]?[fact] ?? english.words[kind]?[fact] ?? fact ?? blank[0]!;
      });
}
