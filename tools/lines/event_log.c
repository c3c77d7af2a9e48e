#include "tools/lines/event_log.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "tools/lines/json_values.h"

// Events of one tick are listed in this order.
typedef enum { FINISHED, PRODUCED, ATTACKED, DEATH } event_type;
static const char *const type_names[] = {"finished", "produced", "attacked", "death"};

typedef struct {
    uint32_t tick;
    myr_id id;
    myr_point at;
    int32_t damage;
    uint8_t type, kind, player;
} logged_event;

// A ring that keeps the newest.
typedef struct {
    logged_event *events;
    uint64_t added;
} seat_log;

typedef struct {
    myr_id id;
    int32_t health;
    bool unfinished;
} known_unit;

struct myr_event_log {
    const myr_defs *defs;
    known_unit *known;                  // by slot
    seat_log logs[1 + MYR_MAX_PLAYERS]; // the spectator's comes first
};

myr_event_log *myr_event_log_create(const myr_defs *defs, uint32_t slot_count) {
    myr_event_log *log = MYR_NEW(myr_event_log);
    log->defs = defs;
    log->known = MYR_RESERVE(known_unit, slot_count);
    return log;
}

void myr_event_log_destroy(myr_event_log *log) {
    if (!log) return;
    for (size_t i = 0; i < MYR_COUNT_OF(log->logs); i++) myr_release(log->logs[i].events);
    myr_release(log->known);
    free(log);
}

static void add(myr_event_log *log, int seat, logged_event event) {
    seat_log *own = &log->logs[1 + seat];
    if (!own->events) own->events = MYR_RESERVE(logged_event, MYR_MAX_BOT_EVENTS);
    own->events[own->added++ % MYR_MAX_BOT_EVENTS] = event;
}

void myr_event_log_add_death(myr_event_log *log, int seat, const myr_death *death) {
    add(log, seat, (logged_event){death->tick, death->id, death->at, 0, DEATH, death->kind, death->player});
}

static void tell_owner(myr_event_log *log, const myr_units *units, uint32_t row, logged_event event) {
    event.id = units->id[row];
    event.at = myr_unit_at(units, row);
    event.kind = (uint8_t)myr_flags_kind(units->flags[row]);
    event.player = (uint8_t)myr_flags_player(units->flags[row]);
    add(log, event.player, event);
}

uint32_t myr_event_log_compare(myr_event_log *log, uint32_t tick, const myr_units *units, uint32_t seats,
                               bool new_means_produced) {
    uint32_t owned = 0;
    for (uint32_t row = 0; row < units->count; row++) {
        uint32_t flags = units->flags[row];
        if (!(seats >> myr_flags_player(flags) & 1)) continue;
        owned++;
        known_unit now = {units->id[row], units->health[row], flags & MYR_UNFINISHED};
        known_unit before = log->known[myr_id_slot(now.id)];
        if (before.id == now.id && before.health == now.health && before.unfinished == now.unfinished)
            continue;
        log->known[myr_id_slot(now.id)] = now;
        if (before.id != now.id) {
            bool is_building = log->defs->kinds[myr_flags_kind(flags)].components & MYR_BUILDING;
            if (new_means_produced && !now.unfinished)
                tell_owner(log, units, row, (logged_event){tick, .type = is_building ? FINISHED : PRODUCED});
            continue;
        }
        if (before.unfinished && !now.unfinished)
            tell_owner(log, units, row, (logged_event){tick, .type = FINISHED});
        if (now.health < before.health)
            tell_owner(log, units, row,
                       (logged_event){tick, .type = ATTACKED, .damage = before.health - now.health});
    }
    return owned;
}

// Rows and the simulation's events come in no fixed order, and a program must be told the same each time.
static int compare_events(const void *left, const void *right) {
    const logged_event *a = left, *b = right;
    if (a->tick != b->tick) return a->tick < b->tick ? -1 : 1;
    if (a->type != b->type) return a->type - b->type;
    return (a->id > b->id) - (a->id < b->id);
}

static json_t *describe_event(const myr_defs *defs, const logged_event *event) {
    json_t *damage =
        event->type == ATTACKED ? myr_json_from_figure((double)event->damage / MYR_HEALTH_POINT) : NULL;
    return myr_json_placed(json_pack("{s:I, s:s, s:I, s:i, s:o, s:o*}", "tick", (json_int_t)event->tick,
                                     "what", type_names[event->type], "id", (json_int_t)event->id, "player",
                                     event->player, "type", myr_json_from_kind(defs, event->kind), "damage",
                                     damage),
                           event->at);
}

json_t *myr_event_log_take(myr_event_log *log, int seat, uint32_t tick) {
    seat_log *own = &log->logs[1 + seat];
    uint64_t kept = MYR_MIN(own->added, MYR_MAX_BOT_EVENTS), dropped = own->added - kept;
    if (kept) qsort(own->events, kept, sizeof *own->events, compare_events);
    json_t *events = json_array();
    for (uint64_t i = 0; i < kept; i++)
        json_array_append_new(events, describe_event(log->defs, &own->events[i]));
    own->added = 0;
    return json_pack("{s:I, s:o, s:I}", "tick", (json_int_t)tick, "events", events, "dropped",
                     (json_int_t)dropped);
}
