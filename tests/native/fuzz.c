/* Misuses a bounds-checked library, with a page that cannot be touched at each end of all that it is
 * given. `fuzz FIRST COUNT` runs those rounds, each of which depends only on its number.
 */
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "harness.h"

static const char *const MESSAGES[] = SPIDERBANK_ERROR_MESSAGES;
enum { ERRORS = sizeof MESSAGES / sizeof *MESSAGES, PAGE = 4096, MOST_STEPS = 400 };

static long round_number, answered, errors[ERRORS];
static uint64_t state;

static uint64_t below(uint64_t limit) {
    uint64_t mixed = state += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    return (mixed ^ mixed >> 31) % limit;
}

static int64_t odd_number(int64_t usual) {
    const int64_t odd[] = {0,         -1,        -2,        usual + 1, usual - 1, usual + 13, 15,
                           104,       105,       10000,     10001,     65535,     INT32_MAX,
                           INT32_MIN, INT64_MAX, INT64_MIN, 1ll << 32, 1000000000000};
    return below(3) ? odd[below(sizeof odd / sizeof *odd)] : (int64_t)below(64);
}

static void crashed(int number) {
    printf("round %ld: signal %d\n", round_number, number);
    exit(1);
}

static int64_t known(int64_t result) {
    REQUIRE(result >= -ERRORS, "round %ld", round_number);
    if (result < 0) errors[-1 - result]++;
    return result;
}

typedef struct {
    char *pages, *at;
    size_t room;
} Guarded;

/* It touches one guard or, within its alignment, the other. */
static Guarded guarded(size_t size, size_t alignment) {
    size_t room = (size + PAGE - 1) / PAGE * PAGE;
    char *pages = mmap(NULL, room + 2 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(pages != MAP_FAILED && !mprotect(pages + PAGE, room, PROT_READ | PROT_WRITE), "mmap");
    return (Guarded){pages, pages + PAGE + (below(4) ? (room - size) & -alignment : 0), room};
}

static void release(Guarded block) { munmap(block.pages, block.room + 2 * PAGE); }

static Guarded read_only(const void *bytes, size_t size, size_t alignment) {
    Guarded copy = guarded(size, alignment);
    memcpy(copy.at, bytes, size);
    mprotect(copy.pages + PAGE, copy.room, PROT_READ);
    return copy;
}

static int64_t countdown;
static int64_t spoil_one(int64_t number, Walk *walk) {
    (void)walk;
    return countdown-- ? number : odd_number(number);
}

/* Positions that pass the check, but that no game would reach: all the cards in one column, say. */
static void rearrange(SpiderbankRequest *request) {
    SpiderbankPosition *position = &request->position;
    int width = position->columns_count, favourite = below(width), is_sorted = below(2);
    for (int times = below(200); times > 0; times--) {
        SpiderbankColumn *from = &position->columns[below(width)];
        SpiderbankColumn *to = &position->columns[below(2) ? favourite : (int)below(width)];
        if (!from->cards_count) continue;
        uint8_t card = from->cards[--from->cards_count];
        int place = to->cards_count++;
        for (; is_sorted && place && to->cards[place - 1] < card; place--)
            to->cards[place] = to->cards[place - 1];
        to->cards[place] = card;
    }
    for (int n = 0, is_open = below(2); n < width; n++) {
        SpiderbankColumn *column = &position->columns[n];
        column->face_down = is_open || !column->cards_count ? 0 : below(column->cards_count);
    }
    request->moves_count = 0;
    request->rules.deal = below(3), request->rules.runs = below(2);
    if (below(2)) request->kind = below(SPIDERBANK_KIND_PLAY_OUT + 1), request->mode = below(3);
}

static void spoil(SpiderbankRequest *request) {
    int way = below(6);
    if (way < 3) return rearrange(request);
    for (int times = 1 + below(2); times > 0; times--) {
        if (way == 3) {
            ((uint8_t *)request)[below(below(2) ? 1600 : sizeof *request)] = below(256);
        } else {
            countdown = below(way == 4 ? 50 : 300);
            walk_Request(request, &(Walk){spoil_one, NULL, 0, 0});
        }
    }
}

static void load_damaged(void *engine, File file) {
    size_t size = below(2) ? (size_t)file.size : below(file.size);
    Guarded copy = guarded(size, 1);
    memcpy(copy.at, file.bytes, size);
    if (size) copy.at[below(below(2) || size < 64 ? size : 64)] ^= 1 + below(255);
    REQUIRE(known(spiderbank_load_weights(engine, copy.at, size)) < 0, "round %ld", round_number);
    release(copy);
}

static void call_anything(void *engine, void *request, void *reply, File file) {
    void *const engines[] = {engine, engine, engine, NULL, (char *)request + 1, request};
    void *const outputs[] = {reply, reply, NULL, (char *)reply + 1};
    void *it = engines[below(6)], *out = outputs[below(4)];
    int32_t size = below(2) ? odd_number(sizeof(SpiderbankReply)) : (int64_t)sizeof(SpiderbankReply);
    switch (below(10)) {
    case 0: known(spiderbank_step(it, odd_number(1) % 20000)); break;
    case 1: REQUIRE(known(spiderbank_progress(it)) <= 1000, "round %ld", round_number); break;
    case 2: known(spiderbank_cancel(it)); break;
    case 3: known(spiderbank_read(it, out, size)); break;
    case 4: known(spiderbank_begin(it, below(2) ? request : out)); break;
    case 5: load_damaged(it, file); break;
    case 6: known(spiderbank_load_weights(it, weights[below(GAME_COUNT)].bytes, file.size)); break;
    case 7: known(spiderbank_named_rules(out, odd_number(1), odd_number(1))); break;
    case 8: known(spiderbank_nearest_weights(out)), known(spiderbank_memory_needed(out)); break;
    default: known(spiderbank_default_request(out, below(2) ? size : (int)sizeof(SpiderbankRequest), odd_number(1)));
    }
}

static int contradicts(int verdict, int other) {
    return verdict + other == SPIDERBANK_VERDICT_WON + SPIDERBANK_VERDICT_LOST && verdict * other == 0;
}

static void check_reply(SpiderbankReply *reply, int number, int is_spoiled, int has_room) {
    static SpiderbankReply pythons;
    Walk walk = {compare, replies[number], 1, 0};
    walk_Reply(reply, &walk);
    REQUIRE(!walk.overflows, "round %ld", round_number);
    answered++;
    if (is_spoiled) return;
    REQUIRE(!has_room || is_pythons(reply, number), "round %ld", round_number);
    walk_Reply(&pythons, &(Walk){take, replies[number], 0, 0});
    REQUIRE(!contradicts(reply->hints.verdict, pythons.hints.verdict), "round %ld", round_number);
    if (reply->kind == SPIDERBANK_KIND_SOLVE)
        REQUIRE(!contradicts(reply->solved.verdict, pythons.solved.verdict), "round %ld", round_number);
}

static int64_t least_memory(void) {
    static SpiderbankRequest deal;
    spiderbank_default_request(&deal, sizeof deal, SPIDERBANK_KIND_DEAL);
    spiderbank_named_rules(&deal.rules, 0, 1);
    return spiderbank_memory_needed(&deal);
}

static void play_round(void) {
    static SpiderbankRequest written;
    int number = below(exchange_count), is_spoiled = below(4), is_disorderly = !below(5);
    memset(&written, below(256), sizeof written);
    take_request(&written, number);
    if (is_spoiled) spoil(&written);
    Guarded request = read_only(&written, sizeof written, 8), reply = guarded(sizeof(SpiderbankReply), 8);

    int64_t least = least_memory(), needed = known(spiderbank_memory_needed((void *)request.at));
    int64_t size = needed < least || needed > most_memory ? most_memory : needed;
    if (below(2)) size = below(20) ? least + (int64_t)(below(size - least + 1) >> below(12)) : 8 + (int64_t)below(least - 8);
    Guarded engine = guarded(size, 8);
    if (!below(4)) memset(engine.at, below(256), size < 4 << 20 ? size : 4 << 20);
    known(spiderbank_create(engine.at, below(50) ? size : odd_number(1) % least % (size + 1)));

    int game = known(spiderbank_nearest_weights(&((SpiderbankRequest *)request.at)->rules));
    File file = weights[game < 0 ? 0 : game];
    Guarded copy = read_only(file.bytes, file.size, 1);
    known(spiderbank_load_weights(engine.at, copy.at, file.size));
    release(copy);

    known(spiderbank_begin(engine.at, (void *)request.at));
    for (int steps = 0, slice = 1 + below(1000); steps < MOST_STEPS; steps++) {
        while (is_disorderly && below(2)) call_anything(engine.at, request.at, reply.at, file);
        if (known(spiderbank_step(engine.at, slice)) != SPIDERBANK_RESULT_PAUSED) break;
    }
    if (known(spiderbank_read(engine.at, (void *)reply.at, sizeof(SpiderbankReply))) == 0)
        check_reply((void *)reply.at, number, is_spoiled || is_disorderly, size >= needed);
    release(engine), release(request), release(reply);
}

int main(int count, char **words) {
    REQUIRE(count == 3, "give the first round, and how many");
    const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGALRM};
    for (int n = 0; n < 6; n++) signal(fatal[n], crashed);
    read_files();
    for (round_number = atol(words[1]); round_number < atol(words[1]) + atol(words[2]); round_number++) {
        state = round_number * 0xD6E8FEB86659FD93;
        alarm(60);
        play_round();
    }
    printf("%ld replies\n", answered);
    for (int n = 0; n < ERRORS; n++) printf("%ld %s\n", errors[n], MESSAGES[n]);
    return 0;
}
