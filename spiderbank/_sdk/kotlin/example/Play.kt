// Deals a winnable game, and plays it by its hints. In an app, call `play` in lifecycleScope.launch.
import kotlinx.coroutines.runBlocking
import spiderbank.*

suspend fun play(engine: Engine, show: (String) -> Unit) {
    val rules = namedRules(Game.SPIDER, suits = 2)
    val dealt = engine.winnableDeal(rules, seed = 1)
    val moves = mutableListOf<Move>()
    while (true) {
        val request = Request(
            Kind.HINT,
            Mode.SOLVE, // Mode.FAIR sees only what the player sees
            rules = rules,
            position = dealt.position,
            moves = moves,
            solution = dealt.solved.solution, // so that it need not search again
        )
        val hints = engine.ask(request).hints
        if (hints.status != Status.PLAYING) return show(hints.status.name)
        show("${hints.all.first().move}: ${hints.all.first().text}")
        moves += hints.all.first().move
    }
}

fun main() = runBlocking { play(Engine(), ::println) }
