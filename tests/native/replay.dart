// Prints what test_bindings.py expects of each binding.
import 'dart:convert';
import 'dart:io';
import 'dart:mirrors';

import 'package:spiderbank/spiderbank.dart';

import 'example/play.dart' as example;

List<T> each<T>(String text, T Function(String) read) =>
    [for (final word in text.split(' ')) if (word.isNotEmpty) read(word)];

Request parse(List<String> f) => Request(
      kind: Kind.values[int.parse(f[0])],
      mode: f[1].isEmpty ? null : Mode.values[int.parse(f[1])],
      budget: int.tryParse(f[2]),
      seed: int.tryParse(f[3]),
      tries: int.tryParse(f[4]),
      shorten: int.tryParse(f[5]),
      column: int.tryParse(f[6]),
      player: int.tryParse(f[7]),
      rules: Rules(
        heights: each(f[8], int.parse),
        faceDown: each(f[9], int.parse),
        pack: each(f[10], (suit) => Suit.values[int.parse(suit)]),
        deal: DealRule.values[int.parse(f[11])],
        runs: RunsRule.values[int.parse(f[12])],
        chances: each(f[13], (n) => int.parse(n) / 1000),
      ),
      position: Position(columns: [
        for (final c in f[14].split(';').map((column) => column.split(':')))
          Column(faceDown: int.parse(c[0]), cards: each(c[1], Card.parse))
      ], stock: each(f[15], Card.parse)),
      moves: each(f[16], Move.parse),
      solution: each(f[17], Move.parse),
    );

Object plain(Object? value) => switch (value) {
      Card() || Move() => '$value',
      Enum() => value.name,
      _ => {
          for (final field in reflect(value).type.declarations.values.whereType<VariableMirror>())
            MirrorSystem.getName(field.simpleName): reflect(value).getField(field.simpleName).reflectee
        },
    };

void show(Object value) => print(jsonEncode(value, toEncodable: plain));

Future<void> showFailure(Future<Reply> reply) => reply.then(show, onError: (Object error) => show(switch (error) {
      SpiderbankException() => error.failure,
      ArgumentError() => '${error.message}',
      Cancelled() => 'cancelled',
      _ => throw error,
    }));

Future<void> main() async {
  var engine = Engine(example.load, memoryLimit: 350000000);
  final lines = File('../requests.txt').readAsLinesSync();
  for (var first = 0; first < lines.length; first += 3) {
    final asked = lines.skip(first).take(3).map((line) => engine.ask(parse(line.split('|'))));
    (await Future.wait(asked)).forEach(show);
  }

  final rules = Engine.namedRules(Game.spiderette, 2);
  final position = (await engine.deal(rules, 7)).position;
  show(await engine.solve(rules, position));
  show(await engine.winnableDeal(rules, 5));
  engine = Engine(example.load,
      wording: Wording({'deal': '{dealt:number}/{dealt}/{odd}'}, {'number': {'7': 'sept'}}));
  show(await engine.hint(rules, position, mode: Mode.peek));
  await showFailure(engine.hint(rules, position, moves: [Move(1, 1)]));
  await showFailure(engine.hint(rules, position, moves: List.filled(10001, Move.deal)));
  final endless = Request(kind: Kind.winnableDeal, rules: rules, budget: 1, tries: 0x7FFFFFFF);
  await showFailure(engine.ask(endless, cancel: Future.delayed(Duration(milliseconds: 50))));
  await example.main();
}
