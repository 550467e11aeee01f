// Prints what test_bindings.py expects of each binding.
import java.io.File
import kotlinx.coroutines.*
import spiderbank.*

fun <T> each(text: String, read: (String) -> T) = text.split(' ').filter { it != "" }.map(read)

fun parse(f: List<String>) = Request(
    Kind.entries[f[0].toInt()], f[1].toIntOrNull()?.let { Mode.entries[it] },
    budget = f[2].toLongOrNull(), seed = f[3].toLongOrNull(), tries = f[4].toIntOrNull(),
    shorten = f[5].toIntOrNull(), column = f[6].toIntOrNull(), player = f[7].toIntOrNull(),
    rules = Rules(
        each(f[8], String::toInt), each(f[9], String::toInt), each(f[10]) { Suit.entries[it.toInt()] },
        DealRule.entries[f[11].toInt()], RunsRule.entries[f[12].toInt()], each(f[13]) { it.toInt() / 1000.0 },
    ),
    position = Position(
        f[14].split(';').map { it.split(':') }.map { Column(it[0].toInt(), each(it[1], Card::parse)) },
        each(f[15], Card::parse),
    ),
    moves = each(f[16], Move::parse), solution = each(f[17], Move::parse),
)

fun json(value: Any?): String = when (value) {
    null, is Number, is Boolean -> "$value"
    is String, is Card, is Move, is Enum<*> -> "\"$value\""
    is List<*> -> value.joinToString(",", "[", "]", transform = ::json)
    else -> value.javaClass.declaredFields.joinToString(",", "{", "}") {
        it.isAccessible = true
        "\"${it.name}\":${json(it.get(value))}"
    }
}

fun show(value: Any?) = println(json(value))

object Replay {
    @JvmStatic
    fun main(words: Array<String>) = runBlocking {
        var engine = Engine(memoryLimit = 350_000_000)
        for (lines in File("requests.txt").readLines().chunked(3)) {
            lines.map { async { engine.ask(parse(it.split('|'))) } }.awaitAll().forEach(::show)
        }

        val rules = namedRules(Game.SPIDERETTE, 2)
        val position = engine.deal(rules, 7).position
        show(engine.solve(rules, position))
        show(engine.winnableDeal(rules, 5))
        val french = Wording(mapOf("deal" to "{dealt:number}/{dealt}/{odd}"), mapOf("number" to mapOf("7" to "sept")))
        engine = Engine(wording = french)
        show(engine.hint(rules, position, mode = Mode.PEEK))
        show((runCatching { engine.hint(rules, position, listOf(Move(1, 1))) }.exceptionOrNull() as SpiderbankException).failure)
        show(runCatching { engine.hint(rules, position, List(10_001) { Move.DEAL }) }.exceptionOrNull()?.message)
        val endless = Request(Kind.WINNABLE_DEAL, rules = rules, budget = 1, tries = Int.MAX_VALUE)
        show(withTimeoutOrNull(50) { engine.ask(endless) } ?: "cancelled")
        play(Engine(), ::println)
    }
}
