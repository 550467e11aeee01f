/* Asks every request, and compares each reply with Python's. With THREADS, two engines do at once. */
#include "harness.h"

/* The two take the requests in opposite orders, so that each finds other leavings in its memory. */
static void *replay(void *backwards) {
    SpiderbankRequest *request = calloc(1, sizeof *request);
    SpiderbankReply *reply = malloc(sizeof *reply);
    char *engine = malloc((size_t)most_memory + 8);
    memset(engine, backwards ? 0xFF : 0x5A, (size_t)most_memory + 8);
    engine += backwards ? 8 : 0;
    REQUIRE(spiderbank_create(engine, most_memory) == 0, "create");
    for (int turn = 0, loaded = -1; turn < exchange_count; turn++) {
        int number = backwards ? exchange_count - 1 - turn : turn, result;
        take_request(request, number);
        int game = spiderbank_nearest_weights(&request->rules);
        if (game != loaded) {
            result = spiderbank_load_weights(engine, weights[game].bytes, weights[game].size);
            REQUIRE(result == 0, "request %d gave %d", number, result);
            loaded = game;
        }
        result = spiderbank_begin(engine, request);
        REQUIRE(result == 0, "request %d gave %d", number, result);
        const int slices[] = {1, 37, 1000, 1000, INT32_MAX};
        do result = spiderbank_step(engine, slices[turn % 5]);
        while (result == SPIDERBANK_RESULT_PAUSED);
        REQUIRE(spiderbank_read(engine, reply, sizeof *reply) == 0, "%d gave %d", number, result);
        REQUIRE(is_pythons(reply, number), "request %d", number);
    }
    return NULL;
}

#ifdef THREADS
#include <pthread.h>

/* Games give their worker threads small stacks. */
static void replay_all(void) {
    pthread_t threads[2];
    pthread_attr_t small;
    pthread_attr_init(&small);
    REQUIRE(pthread_attr_setstacksize(&small, 64 << 10) == 0, "stack");
    for (int n = 0; n < 2; n++)
        REQUIRE(pthread_create(&threads[n], &small, replay, n ? threads : NULL) == 0, "thread");
    for (int n = 0; n < 2; n++) pthread_join(threads[n], NULL);
}
#else
static void replay_all(void) { replay(NULL); }
#endif

int main(void) {
    read_files();
    replay_all();
    printf("%d replies agree\n", exchange_count);
    return 0;
}
