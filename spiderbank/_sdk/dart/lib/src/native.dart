part of '../spiderbank.dart';

final _library = Platform.isIOS
    ? DynamicLibrary.process()
    : DynamicLibrary.open(switch (Platform.operatingSystem) {
        'windows' => 'spiderbank.dll',
        'macos' => 'libspiderbank.dylib',
        _ => 'libspiderbank.so',
      });
final _c = Platform.isWindows ? DynamicLibrary.open('msvcrt.dll') : DynamicLibrary.process();

typedef _P = Pointer<Uint8>;
final _malloc = _c.lookupFunction<_P Function(Size), _P Function(int)>('malloc');
final _free = _c.lookupFunction<Void Function(_P), void Function(_P)>('free');
final _version = _library.lookupFunction<Int32 Function(), int Function()>('spiderbank_version');
final _defaultRequest = _withTwoNumbers('spiderbank_default_request');
final _namedRules = _withTwoNumbers('spiderbank_named_rules');
final _nearestWeights =
    _library.lookupFunction<Int32 Function(_P), int Function(_P)>('spiderbank_nearest_weights');
final _memoryNeeded =
    _library.lookupFunction<Int64 Function(_P), int Function(_P)>('spiderbank_memory_needed');
final _create =
    _library.lookupFunction<Int32 Function(_P, Int64), int Function(_P, int)>('spiderbank_create');
final _loadWeights = _library
    .lookupFunction<Int32 Function(_P, _P, Int64), int Function(_P, _P, int)>('spiderbank_load_weights');
final _begin =
    _library.lookupFunction<Int32 Function(_P, _P), int Function(_P, _P)>('spiderbank_begin');
final _step =
    _library.lookupFunction<Int32 Function(_P, Int32), int Function(_P, int)>('spiderbank_step');
final _read = _library
    .lookupFunction<Int32 Function(_P, _P, Int32), int Function(_P, _P, int)>('spiderbank_read');

int Function(_P, int, int) _withTwoNumbers(String name) =>
    _library.lookupFunction<Int32 Function(_P, Int32, Int32), int Function(_P, int, int)>(name);

const _paused = 1;

int _check(int result) =>
    result >= 0 ? result : throw SpiderbankException(Failure.values[-1 - result]);

int _int32(int value) => RangeError.checkValueInInterval(value, -0x80000000, 0x7FFFFFFF);

/// Native memory, for an engine or a struct.
final class _Block {
  final _P pointer;
  final int size;
  final Wording wording;
  late final _data = ByteData.sublistView(pointer.asTypedList(size));

  _Block(this.size, [this.wording = Wording.english]) : pointer = _malloc(max(size, 8)) {
    if (pointer == nullptr) throw const SpiderbankException(Failure.tooLittleMemory);
  }

  void free() => _free(pointer);

  T use<T>(T Function(_Block) work) {
    try {
      return work(this);
    } finally {
      free();
    }
  }

  int uint8(int at) => _data.getUint8(at);
  int uint16(int at) => _data.getUint16(at, Endian.host);
  int int32(int at) => _data.getInt32(at, Endian.host);
  int int64(int at) => _data.getInt64(at, Endian.host);
  void putUint8(int at, int value) => _data.setUint8(at, value);
  void putUint16(int at, int value) => _data.setUint16(at, value, Endian.host);
  void putInt32(int at, int value) => _data.setInt32(at, _int32(value), Endian.host);
  void putInt64(int at, int value) => _data.setInt64(at, value, Endian.host);
  void putChance(int at, double value) => putInt32(at, (value * 1000).round());
  void putBytes(ByteData bytes) => pointer.asTypedList(size).setAll(0, Uint8List.sublistView(bytes));

  List<T> list<T>(int countAt, int at, int stride, T Function(int) read) =>
      List.generate(int32(countAt), (index) => read(at + index * stride));

  List<T> bits<T>(int at, T Function(int) read) => [
        for (var bit = 0; int32(at) >> bit != 0; bit++)
          if (int32(at) >> bit & 1 != 0) read(bit)
      ];

  void putList<T>(String name, int countAt, int at, int stride, int capacity, List<T> items,
      void Function(int, T) write) {
    if (items.length > capacity) throw ArgumentError('$name may have $capacity items at most');
    putInt32(countAt, items.length);
    for (final (index, item) in items.indexed) {
      write(at + index * stride, item);
    }
  }

  String numberAt(int at) => '${int32(at)}';
  String cardAt(int at) => '${Card.fromCode(uint8(at))}';
  String nameAt(int at, String names) => int32(at) < 0 ? '' : names.split(' ')[int32(at)];
  String say(String key, List<String> facts) =>
      wording._say(key, {for (var n = 0; n < facts.length; n += 2) facts[n]: facts[n + 1]});
}
