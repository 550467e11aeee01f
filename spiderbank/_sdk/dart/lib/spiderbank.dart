/// Winnable deals, hints and solutions for Spider solitaire and its relatives.
///
/// In Flutter, import it with a prefix: it has a `Card` and a `Column` of its own.
library;

import 'dart:async';
import 'dart:ffi';
import 'dart:io' show Platform;
import 'dart:isolate';
import 'dart:math' show max, min;
import 'dart:typed_data';

part 'src/layout.dart';
part 'src/native.dart';
part 'src/notation.dart';

/// Answers requests, any number at once. Each has its own memory while it runs.
final class Engine {
  final FutureOr<ByteData> Function(String path) _load;
  final _weights = <String, ByteData>{};

  /// The most bytes for one request. Less may cost an `unknown`, never a wrong verdict.
  final int memoryLimit;
  final Wording wording;

  /// `load` reads a file of this package, such as `packages/spiderbank/weights/spider-2suit.bin`.
  /// In Flutter it is `rootBundle.load`.
  Engine(FutureOr<ByteData> Function(String path) load,
      {this.memoryLimit = 64000000, this.wording = Wording.english})
      : _load = load;

  /// The rules of a named game, at 1 to 4 suits.
  static Rules namedRules(Game game, int suits,
          {DealRule deal = DealRule.strict, RunsRule runs = RunsRule.leave}) =>
      _Block(_Layout.rulesSize).use((block) {
        _check(_namedRules(block.pointer, game.index, _int32(suits)));
        final Rules(:heights, :faceDown, :pack) = _Layout.readRules(block, 0);
        return Rules(heights: heights, faceDown: faceDown, pack: pack, deal: deal, runs: runs);
      });

  Future<Reply> deal(Rules rules, int seed) =>
      ask(Request(kind: Kind.deal, rules: rules, seed: seed));

  /// The first deal from that seed on that is won, if the reply's verdict is `won`.
  Future<Reply> winnableDeal(Rules rules, int seed, {Future<void>? cancel}) =>
      ask(Request(kind: Kind.winnableDeal, rules: rules, seed: seed), cancel: cancel);

  Future<Reply> solve(Rules rules, Position position, {Future<void>? cancel}) =>
      ask(Request(kind: Kind.solve, rules: rules, position: position), cancel: cancel);

  /// Hints for the position that the moves lead to.
  Future<Reply> hint(Rules rules, Position position,
          {List<Move>? moves, Mode mode = Mode.fair, Future<void>? cancel}) =>
      ask(Request(kind: Kind.hint, rules: rules, position: position, moves: moves, mode: mode),
          cancel: cancel);

  /// Copies the request at once, and works on another isolate.
  /// It throws [Cancelled] if `cancel` completes first.
  Future<Reply> ask(Request request, {Future<void>? cancel}) async {
    final blocks = <_Block>[];
    _Block allocate(int size) => (blocks..add(_Block(size, wording))).last;
    try {
      final stop = allocate(4)..putInt32(0, 0);
      cancel?.whenComplete(() => blocks.isEmpty ? null : stop.putInt32(0, 1)).ignore();
      final block = allocate(_Layout.requestSize), rules = allocate(_Layout.rulesSize);
      if (_version() != _Layout.version) throw const SpiderbankException(Failure.wrongVersion);
      _check(_defaultRequest(block.pointer, _Layout.requestSize, request.kind.index));
      _Layout.writeRules(rules, 0, request.rules);
      _Layout.writeRequest(block, 0, request);
      final size = min(_check(_memoryNeeded(block.pointer)), memoryLimit);
      final name = _Layout.weightsNames[_check(_nearestWeights(rules.pointer))];
      final file = _weights[name] ??= await _load('packages/spiderbank/weights/$name.bin');
      final weights = allocate(file.lengthInBytes)..putBytes(file), engine = allocate(size).pointer;
      _check(_create(engine, size));
      _check(_loadWeights(engine, weights.pointer, file.lengthInBytes));
      _check(_begin(engine, block.pointer));
      if (_check(await _finish(engine.address, stop.pointer.address)) != 0) throw const Cancelled();
      final reply = allocate(_Layout.replySize);
      _check(_read(engine, reply.pointer, _Layout.replySize));
      return _Layout.readReply(reply, 0);
    } finally {
      while (blocks.isNotEmpty) {
        blocks.removeLast().free();
      }
    }
  }
}

/// Isolates share no objects, so the engine and the flag that stops it go by address.
Future<int> _finish(int engine, int stop) => Isolate.run(() {
      var result = _paused;
      while (result == _paused && Pointer<Int32>.fromAddress(stop).value == 0) {
        result = _step(Pointer.fromAddress(engine), 5000);
      }
      return result;
    });

final class SpiderbankException implements Exception {
  final Failure failure;
  const SpiderbankException(this.failure);

  @override
  String toString() => _Layout.messages[failure.index];
}

final class Cancelled implements Exception {
  const Cancelled();
}
