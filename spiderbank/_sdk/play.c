/* Deals a winnable game of two-suit Spider, and plays it by its hints. In the SDK's folder:
 *
 *   cc play.c -Llinux-x64 -lspiderbank -Wl,-rpath,linux-x64 -o play && ./play
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "spiderbank.h"

static SpiderbankRequest request;
static SpiderbankReply reply;

static int64_t check(int64_t result) {
    static const char *messages[] = SPIDERBANK_ERROR_MESSAGES;
    if (result >= 0) return result;
    fprintf(stderr, "%s\n", messages[-1 - result]);
    exit(1);
}

static void ask(void *engine) {
    check(spiderbank_begin(engine, &request));
    while (check(spiderbank_step(engine, 1000)) == SPIDERBANK_RESULT_PAUSED) {
        /* A game would draw a frame here, now and then. */
    }
    check(spiderbank_read(engine, &reply, sizeof reply));
}

int main(void) {
    static const char *games[] = SPIDERBANK_WEIGHTS_NAMES, *reasons[] = SPIDERBANK_REASON_NAMES;
    static char path[99], weights[1 << 20];
    check(spiderbank_default_request(&request, sizeof request, SPIDERBANK_KIND_WINNABLE_DEAL));
    check(spiderbank_named_rules(&request.rules, SPIDERBANK_GAME_SPIDER, 2));
    request.seed = 1;

    int64_t size = check(spiderbank_memory_needed(&request));
    void *engine = malloc((size_t)size);
    check(spiderbank_create(engine, size));
    sprintf(path, "weights/%s.bin", games[check(spiderbank_nearest_weights(&request.rules))]);
    FILE *file = fopen(path, "rb");
    if (!file) return perror(path), 1;
    check(spiderbank_load_weights(engine, weights, fread(weights, 1, sizeof weights, file)));
    fclose(file);
    ask(engine);

    request.kind = SPIDERBANK_KIND_HINT;
    request.mode = SPIDERBANK_MODE_SOLVE; /* SPIDERBANK_MODE_FAIR sees only what a player sees */
    request.position = reply.position;
    request.solution_count = reply.solved.solution_count; /* so that it need not search again */
    memcpy(request.solution, reply.solved.solution, sizeof request.solution);
    const SpiderbankHint *best = reply.hints.hints;
    for (ask(engine); reply.hints.status == SPIDERBANK_STATUS_PLAYING; ask(engine)) {
        if (best->reason == SPIDERBANK_REASON_NO_PROGRESS) break;
        printf("%d card(s) from %d to %d: %s\n", best->count, spiderbank_move_from(best->move),
               spiderbank_move_to(best->move), reasons[best->reason]);
        request.moves[request.moves_count++] = (uint16_t)best->move;
    }
    puts(reply.hints.status == SPIDERBANK_STATUS_WON ? "Won" : "Stuck");
    free(engine);
    return 0;
}
