/* What the test programs share. They run in an SDK's folder, after sdk_support.write_exchanges. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "spiderbank.h"

#define REQUIRE(condition, ...) \
    ((condition) ? (void)0 : (printf(__VA_ARGS__), printf(": %s\n", #condition), exit(1)))

/* Goes through a struct's numbers in order, and puts what `visit` returns in the place of each. */
typedef struct Walk {
    int64_t (*visit)(int64_t number, struct Walk *);
    const int64_t *next;
    int differs, overflows;
} Walk;

static int within(int count, int capacity, Walk *walk) {
    walk->overflows |= count < SPIDERBANK_NONE || count > capacity;
    return count < capacity ? count : capacity;
}

#include "walks.h"

static int64_t take(int64_t number, Walk *walk) {
    (void)number;
    return *walk->next++;
}

static int64_t compare(int64_t number, Walk *walk) {
    if (!walk->differs) walk->differs = number != *walk->next++;
    return number;
}

typedef struct {
    void *bytes;
    long size;
} File;

static File read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    REQUIRE(file, "%s", path);
    fseek(file, 0, SEEK_END);
    File whole = {NULL, ftell(file)};
    rewind(file);
    whole.bytes = malloc(whole.size);
    REQUIRE(fread(whole.bytes, 1, whole.size, file) == (size_t)whole.size, "%s", path);
    fclose(file);
    return whole;
}

static const char *const GAMES[] = SPIDERBANK_WEIGHTS_NAMES;
enum { GAME_COUNT = sizeof GAMES / sizeof *GAMES, MOST_EXCHANGES = 5000 };

static File weights[GAME_COUNT];
static const int64_t *requests[MOST_EXCHANGES], *replies[MOST_EXCHANGES];
static int exchange_count;
static int64_t most_memory;

static void take_request(SpiderbankRequest *request, int number) {
    walk_Request(request, &(Walk){take, requests[number], 0, 0});
}

static int is_pythons(SpiderbankReply *reply, int number) {
    Walk walk = {compare, replies[number], 0, 0};
    walk_Reply(reply, &walk);
    return !walk.differs;
}

static void read_files(void) {
    static SpiderbankRequest request;
    static SpiderbankReply reply;
    static char path[99];
    for (int game = 0; game < GAME_COUNT; game++) {
        sprintf(path, "weights/%s.bin", GAMES[game]);
        weights[game] = read_file(path);
    }
    File asked = read_file("requests");
    Walk asking = {take, asked.bytes, 0, 0}, answering = {take, read_file("replies").bytes, 0, 0};
    while ((const char *)asking.next < (char *)asked.bytes + asked.size) {
        requests[exchange_count] = asking.next;
        replies[exchange_count++] = answering.next;
        walk_Request(&request, &asking);
        walk_Reply(&reply, &answering);
        int64_t needed = spiderbank_memory_needed(&request);
        most_memory = needed > most_memory ? needed : most_memory;
    }
}
