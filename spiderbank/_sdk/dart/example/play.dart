// Deals a winnable game, and plays it by its hints. In the package's folder:
//
//   LD_LIBRARY_PATH=../linux-x64 dart run example/play.dart
import 'dart:io';
import 'dart:typed_data';

import 'package:spiderbank/spiderbank.dart';

Future<ByteData> load(String path) async =>
    ByteData.sublistView(await File('weights/${path.split('/').last}').readAsBytes());

Future<void> main() async {
  final engine = Engine(load); // in Flutter: Engine(rootBundle.load)
  final rules = Engine.namedRules(Game.spider, 2);
  final dealt = await engine.winnableDeal(rules, 1);
  final moves = <Move>[];
  while (true) {
    final Reply(:hints) = await engine.ask(Request(
      kind: Kind.hint,
      rules: rules,
      position: dealt.position,
      moves: moves,
      mode: Mode.solve, // Mode.fair sees only what the player sees
      solution: dealt.solved.solution, // so that it need not search again
    ));
    if (hints.status != Status.playing) return print(hints.status.name);
    print('${hints.all.first.move}: ${hints.all.first.text}');
    moves.add(hints.all.first.move);
  }
}
