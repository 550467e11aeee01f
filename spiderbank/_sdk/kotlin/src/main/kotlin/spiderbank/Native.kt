package spiderbank

import com.sun.jna.Native
import com.sun.jna.Pointer
import kotlin.math.roundToInt

/** spiderbank.h. */
internal object Library {
    init {
        Native.register(Library::class.java, "spiderbank")
    }

    @JvmStatic external fun spiderbank_version(): Int
    @JvmStatic external fun spiderbank_default_request(request: Pointer, size: Int, kind: Int): Int
    @JvmStatic external fun spiderbank_named_rules(rules: Pointer, game: Int, suits: Int): Int
    @JvmStatic external fun spiderbank_nearest_weights(rules: Pointer): Int
    @JvmStatic external fun spiderbank_memory_needed(request: Pointer): Long
    @JvmStatic external fun spiderbank_create(engine: Pointer, size: Long): Int
    @JvmStatic external fun spiderbank_load_weights(engine: Pointer, weights: ByteArray, size: Long): Int
    @JvmStatic external fun spiderbank_begin(engine: Pointer, request: Pointer): Int
    @JvmStatic external fun spiderbank_step(engine: Pointer, nodes: Int): Int
    @JvmStatic external fun spiderbank_read(engine: Pointer, reply: Pointer, size: Int): Int
}

internal fun <T : Number> checked(result: T): T =
    if (result.toLong() >= 0) result else throw SpiderbankException(Failure.entries[-1 - result.toInt()])

/** Native memory, for an engine or a struct. */
internal class Block(size: Number, private val wording: Wording = Wording.english) : AutoCloseable {
    private val address = Native.malloc(maxOf(size.toLong(), 8))
    val pointer = if (address != 0L) Pointer(address) else throw SpiderbankException(Failure.TOO_LITTLE_MEMORY)

    override fun close() = Native.free(address)

    fun uint8(at: Int) = pointer.getByte(at.toLong()).toInt() and 0xFF
    fun uint16(at: Int) = pointer.getShort(at.toLong()).toInt() and 0xFFFF
    fun int32(at: Int) = pointer.getInt(at.toLong())
    fun int64(at: Int) = pointer.getLong(at.toLong())
    fun putUint8(at: Int, value: Int) = pointer.setByte(at.toLong(), value.toByte())
    fun putUint16(at: Int, value: Int) = pointer.setShort(at.toLong(), value.toShort())
    fun putInt32(at: Int, value: Int) = pointer.setInt(at.toLong(), value)
    fun putInt64(at: Int, value: Long) = pointer.setLong(at.toLong(), value)
    fun putChance(at: Int, value: Double) = putInt32(at, (value * 1000).roundToInt())

    fun <T> list(countAt: Int, at: Int, stride: Int, read: (Int) -> T) =
        List(int32(countAt)) { read(at + it * stride) }

    fun <T> bits(at: Int, read: (Int) -> T) =
        int32(at).let { bits -> (0..30).filter { bits shr it and 1 != 0 }.map(read) }

    fun <T> putList(
        name: String, countAt: Int, at: Int, stride: Int, capacity: Int, items: List<T>, write: (Int, T) -> Unit,
    ) {
        val copy = items.toList()
        require(copy.size <= capacity) { "$name may have $capacity items at most" }
        putInt32(countAt, copy.size)
        copy.forEachIndexed { index, item -> write(at + index * stride, item) }
    }

    fun numberAt(at: Int) = int32(at).toString()
    fun cardAt(at: Int) = Card.fromCode(uint8(at)).toString()
    fun nameAt(at: Int, names: String) = names.split(' ').getOrElse(int32(at)) { "" }
    fun say(key: String, vararg facts: String) =
        wording.say(key, facts.asList().chunked(2).associate { (name, fact) -> name to fact })
}
