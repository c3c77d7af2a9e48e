// count, then for each building:
//     id, place, kind, player, flags, known to, work done, waiting, undelivered, rally, queue length, queue,
//     and with their flags the teams that saw it unfinished, the count and places of further rally points,
//     and the output group
#include "server/sim/economy/jobs.h"

#include "shared/map/stored_point.h"

enum {
    STANDING = 1 << 0,
    FINISHED = 1 << 1,
    REPEATS = 1 << 2,
    HAS_RALLY = 1 << 3,
    SEEN_UNFINISHED = 1 << 4,
    HAS_PRIORITY = 1 << 5,
    MORE_RALLIES = 1 << 6,
    HAS_OUTPUT_GROUP = 1 << 7,
    FLAGS_END = 1 << 8
};

void myr_economy_save(const myr_sim *sim, myr_writer *writer) {
    const myr_frame *frame = &sim->frame;
    myr_write_varint(writer, frame->building_count);
    for (const myr_building *it = frame->buildings; it < frame->buildings + frame->building_count; it++) {
        myr_write_u32(writer, it->id);
        myr_write_map_point(writer, it->at);
        myr_write_varint(writer, it->kind);
        myr_write_varint(writer, it->player);
        myr_write_varint(writer,
                         it->standing * STANDING | it->finished * FINISHED | it->repeats * REPEATS |
                             (it->rally_count ? HAS_RALLY : 0) | (it->rally_count > 1 ? MORE_RALLIES : 0) |
                             (it->output_group ? HAS_OUTPUT_GROUP : 0) | it->has_priority * HAS_PRIORITY |
                             (it->seen_unfinished ? SEEN_UNFINISHED : 0));
        myr_write_u16(writer, it->known_to);
        myr_write_varint(writer, it->work_done);
        myr_write_varint(writer, it->waiting);
        myr_write_varint(writer, it->undelivered);
        myr_write_map_point(writer, it->rallies[0]);
        myr_write_varint(writer, it->queue_length);
        myr_write_bytes(writer, it->queue, it->queue_length);
        if (it->seen_unfinished) myr_write_u16(writer, it->seen_unfinished);
        if (it->rally_count > 1) myr_write_varint(writer, it->rally_count);
        for (uint32_t i = 1; i < it->rally_count; i++) myr_write_map_point(writer, it->rallies[i]);
        if (it->output_group) myr_write_varint(writer, it->output_group);
    }
}

static myr_building read_building(myr_reader *reader, const myr_frame *frame) {
    myr_building building = {.id = myr_read_u32(reader)};
    building.at = myr_read_map_point(reader, frame->map);
    building.kind = (uint8_t)myr_read_below(reader, frame->defs->count);
    building.player = (uint8_t)myr_read_below(reader, frame->player_count);
    uint32_t flags = myr_read_below(reader, FLAGS_END);
    building.standing = flags & STANDING;
    building.finished = flags & FINISHED;
    building.repeats = flags & REPEATS;
    building.has_priority = flags & HAS_PRIORITY;
    building.rally_count = (flags & HAS_RALLY) != 0;
    building.known_to = myr_read_u16(reader);
    building.work_done = myr_read_below(reader, UINT32_MAX);
    building.waiting = (uint8_t)myr_read_below(reader, MYR_WAITING_COUNT);
    building.undelivered = (uint8_t)myr_read_below(reader, UINT8_MAX);
    building.rallies[0] = myr_read_map_point(reader, frame->map);
    building.queue_length = (uint8_t)myr_read_below(reader, MYR_MAX_PRODUCTION_QUEUE + 1);
    myr_read_bytes(reader, building.queue, building.queue_length);
    if (flags & SEEN_UNFINISHED) building.seen_unfinished = myr_read_u16(reader);
    if (flags & MORE_RALLIES)
        building.rally_count = (uint8_t)myr_read_below(reader, MYR_MAX_RALLY_POINTS + 1);
    for (uint32_t i = 1; i < building.rally_count; i++)
        building.rallies[i] = myr_read_map_point(reader, frame->map);
    if (flags & HAS_OUTPUT_GROUP)
        building.output_group = (uint8_t)myr_read_below(reader, MYR_CONTROL_GROUPS + 1);
    return building;
}

static bool restore_job(const myr_defs *defs, myr_building *building) {
    for (uint32_t i = 0; i < building->queue_length; i++)
        if (building->queue[i] >= defs->count || !defs->kinds[building->kind].makes[building->queue[i]])
            return false;
    myr_building fresh = *building;
    myr_job_begin(defs, &fresh);
    building->work_needed = fresh.work_needed;
    if (!building->undelivered) return building->work_done < MYR_MAX(building->work_needed, 1);
    return building->finished && building->work_needed && building->work_done == building->work_needed &&
           building->undelivered <= defs->kinds[building->queue[0]].squad;
}

static bool stands_where_it_can(myr_sim *sim, const myr_building *building) {
    uint32_t row = myr_sim_row(sim, building->id);
    if (row == MYR_NO_ROW) return false;
    const myr_units *units = &sim->frame.units;
    uint32_t flags = units->flags[row];
    return myr_flags_kind(flags) == building->kind && myr_flags_player(flags) == building->player &&
           !(flags & MYR_UNFINISHED) == building->finished && units->x[row] == building->at.x &&
           units->y[row] == building->at.y && myr_building_has_room(sim, myr_kind_of(sim, row), building->at);
}

static uint32_t count_building_units(const myr_sim *sim) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < sim->frame.units.count; row++)
        count += (myr_kind_of(sim, row)->components & MYR_BUILDING) != 0;
    return count;
}

static bool check_accounts(const myr_frame *frame, myr_error *error) {
    for (uint32_t i = 0; i < frame->player_count; i++) {
        const myr_player *player = &frame->players[i];
        if (player->resources < 0 || player->resources > MYR_MOST_RESOURCES || player->earned < 0 ||
            player->earned > MYR_MOST_RESOURCES)
            return MYR_FAIL(error, "player %u has impossible resources", i);
    }
    return true;
}

bool myr_economy_load(myr_sim *sim, myr_reader *reader, myr_error *error) {
    myr_frame *frame = &sim->frame;
    uint32_t count = myr_read_below(reader, MYR_MAX_BUILDINGS + 1), standing = 0;
    for (uint32_t i = 0; i < count; i++) {
        myr_building building = read_building(reader, frame);
        if (reader->failed || (i && building.id <= frame->buildings[i - 1].id) ||
            !(frame->defs->kinds[building.kind].components & MYR_BUILDING) ||
            !restore_job(frame->defs, &building) ||
            (building.standing && !stands_where_it_can(sim, &building)))
            return MYR_FAIL(error, "building %u is damaged", i);
        frame->buildings[i] = building;
        myr_building_block_ground(sim, &building);
        standing += building.standing;
    }
    frame->building_count = count;
    if (reader->failed || standing != count_building_units(sim))
        return MYR_FAIL(error, "the buildings and the units disagree");
    return check_accounts(frame, error);
}
