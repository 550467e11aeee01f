package spiderbank

import java.util.concurrent.ConcurrentHashMap
import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.withContext
import kotlinx.coroutines.yield

/**
 * Answers requests, any number at once. Each has its own memory while it runs, outside the Java
 * heap. Every call is safe on the main thread, and stops when its coroutine is cancelled.
 *
 * @param memoryLimit The most bytes for one request. Less may cost an UNKNOWN, never a wrong verdict.
 * @param loadWeights Gives weights/NAME.bin.
 */
class Engine(
    private val memoryLimit: Long = 64_000_000,
    private val wording: Wording = Wording.english,
    private val context: CoroutineContext = Dispatchers.Default,
    private val loadWeights: (String) -> ByteArray = ::packagedWeights,
) {
    private val weights = ConcurrentHashMap<String, ByteArray>()

    suspend fun deal(rules: Rules, seed: Long) = ask(Request(Kind.DEAL, rules = rules, seed = seed))

    /** The first deal from that seed on that is won, if the reply's verdict is WON. */
    suspend fun winnableDeal(rules: Rules, seed: Long) =
        ask(Request(Kind.WINNABLE_DEAL, rules = rules, seed = seed))

    suspend fun solve(rules: Rules, position: Position) =
        ask(Request(Kind.SOLVE, rules = rules, position = position))

    /** Hints for the position that the moves lead to. */
    suspend fun hint(rules: Rules, position: Position, moves: List<Move>? = null, mode: Mode = Mode.FAIR) =
        ask(Request(Kind.HINT, mode, rules = rules, position = position, moves = moves))

    /** The request is copied before this first suspends. */
    suspend fun ask(request: Request): Reply = Block(Layout.REQUEST_SIZE).use { block ->
        if (Library.spiderbank_version() != Layout.VERSION) throw SpiderbankException(Failure.WRONG_VERSION)
        checked(Library.spiderbank_default_request(block.pointer, Layout.REQUEST_SIZE, request.kind.ordinal))
        Layout.writeRequest(block, 0, request)
        val name = Block(Layout.RULES_SIZE).use { rules ->
            Layout.writeRules(rules, 0, request.rules)
            Layout.weightsNames[checked(Library.spiderbank_nearest_weights(rules.pointer))]
        }
        withContext(context) { answer(block, weights.getOrPut(name) { loadWeights(name) }) }
    }

    private suspend fun answer(request: Block, file: ByteArray): Reply {
        val size = minOf(checked(Library.spiderbank_memory_needed(request.pointer)), memoryLimit)
        return Block(size).use { engine ->
            checked(Library.spiderbank_create(engine.pointer, size))
            checked(Library.spiderbank_load_weights(engine.pointer, file, file.size.toLong()))
            checked(Library.spiderbank_begin(engine.pointer, request.pointer))
            while (checked(Library.spiderbank_step(engine.pointer, 5000)) != 0) yield()
            Block(Layout.REPLY_SIZE, wording).use { reply ->
                checked(Library.spiderbank_read(engine.pointer, reply.pointer, Layout.REPLY_SIZE))
                Layout.readReply(reply, 0)
            }
        }
    }
}

/** The rules of a named game, at 1 to 4 suits. */
fun namedRules(game: Game, suits: Int): Rules = Block(Layout.RULES_SIZE).use { block ->
    checked(Library.spiderbank_named_rules(block.pointer, game.ordinal, suits))
    Layout.readRules(block, 0)
}

private fun packagedWeights(name: String): ByteArray =
    Engine::class.java.getResourceAsStream("/spiderbank/$name.bin")?.use { it.readBytes() }
        ?: throw SpiderbankException(Failure.WRONG_WEIGHTS)

class SpiderbankException(val failure: Failure) : RuntimeException(Layout.messages[failure.ordinal])
