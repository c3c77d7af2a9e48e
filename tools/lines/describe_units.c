// The answer to `units`.
#include <math.h>
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/sort.h"
#include "tools/lines/describe.h"

myr_dump_entry myr_dump_entry_of_row(const myr_defs *defs, const myr_units *units, uint32_t row,
                                     uint32_t tick) {
    uint32_t flags = units->flags[row];
    return (myr_dump_entry){.tick = tick,
                            .id = units->id[row],
                            .player = (uint8_t)myr_flags_player(flags),
                            .type = defs->kinds[myr_flags_kind(flags)].name,
                            .x = myr_to_px(units->x[row]),
                            .y = myr_to_px(units->y[row]),
                            .angle = myr_to_degrees(myr_motion_heading(units->motion[row])),
                            .health = (double)units->health[row] / MYR_HEALTH_POINT};
}

static bool is_own(const myr_bot_observation *observation, uint32_t row) {
    return (int)myr_flags_player(observation->units->flags[row]) == observation->seat;
}

static void write_figure(myr_writer *text, const char *before, double value) {
    myr_write_plain(text, before);
    myr_write_decimal(text, (uint64_t)llround(value * 1000), 3);
}

static void write_unit(const myr_bot_observation *observation, uint32_t row, myr_writer *text) {
    const myr_units *units = observation->units;
    uint32_t flags = units->flags[row], target = units->target_row[row];
    myr_dump_entry entry = myr_dump_entry_of_row(observation->defs, units, row, observation->tick);
    myr_dump_entry_write(&entry, text);
    text->size--; // takes back the closing brace

    bool armed = observation->defs->kinds[myr_flags_kind(flags)].turret_count;
    write_figure(text, ",\"speed\":", myr_to_px(myr_motion_speed(units->motion[row])) * MYR_TICK_HZ);
    write_figure(text, ",\"turret\":", armed ? myr_to_degrees((myr_angle)units->gun[row]) : entry.angle);
    if (target != MYR_NO_ROW && myr_observes_row(observation, target))
        write_figure(text, ",\"target\":", units->id[target]);
    else
        myr_write_plain(text, ",\"target\":null");

    if (!is_own(observation, row)) {
        myr_write_plain(text, "}");
        return;
    }
    myr_write_plain(text, ",\"stance\":\"");
    myr_write_plain(text, myr_stance_names[flags & MYR_MANOEUVRES ? MYR_MANOEUVRE_STANCE : MYR_HOLD_STANCE]);
    myr_write_u8(text, '"');
    if (flags & MYR_BUSY) {
        myr_write_plain(text, ",\"order\":\"");
        myr_write_plain(text, myr_verb_name(observation->verb_of_slot[myr_id_slot(entry.id)]));
        myr_write_plain(text, "\"}");
    } else {
        myr_write_plain(text, ",\"order\":null}");
    }
}

// Units are listed by id, since rows follow the grid and would shuffle them from one tick to the next.
void myr_describe_units(const myr_bot_observation *observation, myr_writer *text) {
    const myr_units *units = observation->units;
    uint64_t *keys = MYR_NEW_ARRAY(uint64_t, 2 * (size_t)units->count + 1); // the id, and below it the row
    uint32_t count = 0;
    for (uint32_t row = 0; row < units->count; row++)
        if (myr_observes_row(observation, row)) keys[count++] = (uint64_t)units->id[row] << 32 | row;
    myr_sort_keys_by_high_half(keys, keys + count, count);

    myr_write_format(text, "{\"tick\":%u,\"units\":[", observation->tick);
    for (uint32_t i = 0; i < count; i++) {
        if (i) myr_write_u8(text, ',');
        write_unit(observation, (uint32_t)keys[i], text);
    }
    myr_write_format(text, "],\"idle\":[");
    for (uint32_t i = 0, listed = 0; i < count; i++) {
        uint32_t row = (uint32_t)keys[i];
        if (is_own(observation, row) && !(units->flags[row] & MYR_BUSY))
            write_figure(text, listed++ ? "," : "", units->id[row]);
    }
    myr_write_format(text, "],\"complete\":%s}", observation->complete ? "true" : "false");
    free(keys);
}
