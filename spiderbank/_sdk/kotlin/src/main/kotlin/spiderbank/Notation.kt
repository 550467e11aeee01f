package spiderbank

private const val RANKS = "A23456789TJQK"
private const val SUITS = "SHDC"

class Card private constructor(internal val code: Int) {
    /** @param rank From 1 for the Ace to 13. */
    constructor(suit: Suit, rank: Int) : this(suit.ordinal shl 4 or rank) {
        require(rank in 1..13) { "there is no card of rank $rank" }
    }

    val isKnown get() = rank in 1..13 && code < 64
    val suit get() = Suit.entries[code shr 4]
    val rank get() = code and 15

    override fun equals(other: Any?) = other is Card && code == other.code
    override fun hashCode() = code
    override fun toString() = if (isKnown) "${RANKS[rank - 1]}${SUITS[suit.ordinal]}" else "??"

    companion object {
        val UNKNOWN = Card(15)

        internal fun fromCode(code: Int) = Card(code)

        /** Such as "TS", or "??" for an unknown card. */
        fun parse(text: String): Card {
            if (text == "??") return UNKNOWN
            require(text.length == 2 && text[0] in RANKS && text[1] in SUITS) { "'$text' is not a card" }
            return Card(Suit.entries[SUITS.indexOf(text[1])], RANKS.indexOf(text[0]) + 1)
        }
    }
}

/** Columns count from 1. The removal of a finished run goes to column 0. */
data class Move(val from: Int, val to: Int, val count: Int = 1) {
    init {
        require((from or to or count) in 0..15) { "there is no move $from-${to}x$count" }
    }

    internal val code get() = from or (to shl 4) or (count shl 8)
    val isDeal get() = code == 0

    override fun toString() = when {
        isDeal -> "deal"
        to == 0 -> "$from-out"
        else -> "$from-$to" + if (count == 1) "" else "x$count"
    }

    companion object {
        val DEAL = Move(0, 0, 0)
        private val pattern = Regex("([1-9][0-9]?)-(?:out|([1-9][0-9]?)(?:x([0-9]{1,2}))?)")

        internal fun fromCode(code: Int) = Move(code and 15, code shr 4 and 15, code shr 8)

        /** Such as "3-7", "3-7x4", "3-out" or "deal". */
        fun parse(text: String): Move {
            if (text == "deal") return DEAL
            val (from, to, count) = requireNotNull(pattern.matchEntire(text)) { "'$text' is not a move" }.destructured
            return if (to == "") Move(from.toInt(), 0, 13) else Move(from.toInt(), to.toInt(), count.toIntOrNull() ?: 1)
        }
    }
}

/** The two tables of sentences.json, or of a translation. What they lack is in English. */
class Wording(val sentences: Map<String, String>, val words: Map<String, Map<String, String>>) {
    internal fun say(key: String, facts: Map<String, String>) =
        blank.replace(sentences[key] ?: english.sentences.getValue(key)) { found ->
            val (name, kind) = found.destructured
            facts[name]?.let { words[kind]?.get(it) ?: english.words[kind]?.get(it) ?: it } ?: found.value
        }

    companion object {
        private val blank = Regex("""\{(\w+)(?::(\w+))?\}""")
        val english get() = Layout.english
    }
}
