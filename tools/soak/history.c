#include "tools/soak/history.h"

#include "shared/base/clock.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

static void note_frame(myr_history_point *point, const myr_frame *frame) {
    point->tick = frame->tick;
    point->at_ns = myr_now_ns();
    for (uint32_t player = 0; player < frame->player_count; player++)
        point->units[player] = frame->players[player].units;
}

myr_history *myr_history_create(const myr_frame *start, uint32_t client_count) {
    MYR_ASSERT(myr_system_count() <= MYR_HISTORY_SYSTEMS);
    myr_history *history = MYR_NEW(myr_history);
    history->player_count = start->player_count;
    history->client_count = client_count;
    history->count = history->ticks_per_point = 1;
    note_frame(&history->points[0], start);
    return history;
}

void myr_history_destroy(myr_history *history) {
    free(history);
}

static void halve(myr_history *history) {
    myr_history_point *points = history->points;
    for (size_t kept = 1; kept <= MYR_HISTORY_POINTS / 2; kept++) {
        uint64_t longest_ns = MYR_MAX(points[2 * kept - 1].longest_ns, points[2 * kept].longest_ns);
        points[kept] = points[2 * kept];
        points[kept].longest_ns = longest_ns;
    }
    history->count = 1 + MYR_HISTORY_POINTS / 2;
    history->ticks_per_point *= 2;
}

void myr_history_add(myr_history *history, const myr_frame *frame, uint64_t tick_ns,
                     const uint64_t *system_ns, myr_soak_clients *clients) {
    if ((frame->tick - 1 - history->points[0].tick) % history->ticks_per_point == 0) {
        if (history->count > MYR_HISTORY_POINTS) halve(history);
        history->points[history->count] = history->points[history->count - 1];
        history->points[history->count++].longest_ns = 0;
    }
    myr_history_point *point = &history->points[history->count - 1];
    note_frame(point, frame);
    point->ticks_ns += tick_ns;
    point->longest_ns = MYR_MAX(point->longest_ns, tick_ns);
    memcpy(point->system_ns, system_ns, myr_system_count() * sizeof *system_ns);
    for (uint32_t client = 0; clients && client < history->client_count; client++)
        point->client_bytes[client] = myr_soak_clients_bytes(clients, client);
}
