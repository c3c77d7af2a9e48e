#include "shared/base/random.h"
#include "shared/stream/packet.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static myr_defs *defs;
static myr_physics physics;
static myr_baseline sender, receiver;
static myr_undo_step undo[MYR_CODER_UNDO_STEPS];
static uint8_t bytes[MYR_MAX_STATE_BYTES];

static void set_up(void) {
    myr_error error;
    defs = myr_defs_load(NULL, &error);
    cr_assert(defs, "%s", error.text);
    myr_physics_init(&physics, defs, (myr_point){1 << 30, 1 << 30});
    myr_baseline_init(&sender, &physics);
    myr_baseline_init(&receiver, &physics);
}

static void tear_down(void) {
    myr_baseline_free(&sender);
    myr_baseline_free(&receiver);
    free(defs);
}

TestSuite(packet, .init = set_up, .fini = tear_down);

static myr_trajectory any_trajectory(myr_rng *rng, const myr_motion_limits *limits) {
    myr_trajectory trajectory = {0};
    trajectory.at.x = (myr_fixed)myr_rng_below(rng, 1 << 30);
    trajectory.at.y = (myr_fixed)myr_rng_below(rng, 1 << 30);
    trajectory.speed = (myr_fixed)myr_rng_below(rng, (uint32_t)limits->top_speed);
    trajectory.slide = (myr_fixed)myr_rng_below(rng, 2000) - 1000;
    trajectory.heading = (myr_angle)myr_rng_below(rng, MYR_FULL_TURN);
    trajectory.turn = (int8_t)((int)myr_rng_below(rng, 2 * MYR_TURN_STEPS + 1) - MYR_TURN_STEPS);
    trajectory.throttle = (uint8_t)myr_rng_below(rng, MYR_THROTTLES);
    return trajectory;
}

static bool same_trajectory(myr_trajectory a, myr_trajectory b) {
    return a.at.x == b.at.x && a.at.y == b.at.y && a.speed == b.speed && a.slide == b.slide &&
           a.heading == b.heading && a.turn == b.turn && a.throttle == b.throttle && a.tick == b.tick;
}

Test(packet, a_trajectory_ends_in_one_place_however_its_ticks_are_split) {
    myr_rng rng = {1};
    for (int i = 0; i < 500; i++) {
        const myr_motion_limits *limits = &physics.limits[myr_rng_below(&rng, defs->count)];
        myr_trajectory whole = any_trajectory(&rng, limits), split = whole;
        myr_point size = i % 2 ? physics.map_size : whole.at;
        myr_trajectory_advance(&whole, 400, limits, size);
        while (split.tick < 400) {
            uint32_t tick = split.tick + myr_rng_below(&rng, 20);
            myr_trajectory_advance(&split, MYR_MIN(tick, 400), limits, size);
        }
        cr_assert(same_trajectory(whole, split));
    }
}

static myr_packet_record any_change(myr_rng *rng, uint32_t handle) {
    uint32_t kind = handle % defs->count;
    myr_packet_record record = {.type = MYR_UNIT_RECORD,
                                .change = {.handle = handle, .fields = MYR_ALL_FIELDS}};
    myr_unit_state *state = &record.change.state;
    if (myr_baseline_unit(&sender, handle)->id) record.change.fields = myr_rng_below(rng, MYR_LEFT + 1);
    state->id = UINT32_MAX - handle * 7;
    state->flags = myr_unit_flags(kind, handle % 16, handle % 3) | myr_rng_below(rng, 1 << 14) << 16;
    state->health = 1 + myr_rng_below(rng, MYR_MAX_HEALTH);
    state->trajectory = any_trajectory(rng, &physics.limits[kind]);
    for (uint32_t mount = 0; mount < defs->kinds[kind].turret_count; mount++) {
        state->aims[mount].target = myr_rng_below(rng, MYR_MAX_HELD_UNITS);
        state->aims[mount].mode = (uint8_t)myr_rng_below(rng, MYR_AIM_MODES);
    }
    return record;
}

static void open_sent(myr_packet *packet, size_t size) {
    myr_packet_header header;
    myr_reader reader = myr_reader_over(bytes, size);
    cr_assert(myr_packet_read_header(&header, &reader, receiver.settled));
    myr_packet_open(packet, &receiver, header, reader, NULL);
}

static void expect_same(const myr_unit_change *sent, const myr_unit_change *got) {
    cr_assert(sent->handle == got->handle && sent->fields == got->fields);
    if (sent->fields & MYR_LEFT) return;
    cr_assert_eq(sent->state.id, got->state.id);
    if (sent->fields & MYR_MOTION) cr_assert(same_trajectory(sent->state.trajectory, got->state.trajectory));
    if (sent->fields & MYR_HEALTH) cr_assert_eq(sent->state.health, got->state.health);
    if (sent->fields & MYR_FLAGS) cr_assert_eq(sent->state.flags, got->state.flags);
    if (sent->fields & MYR_AIMS) cr_assert_eq(sent->state.aims[0].target, got->state.aims[0].target);
}

Test(packet, changes_round_trip_while_packets_are_lost) {
    myr_rng rng = {1};
    for (uint32_t number = 0; number < 100; number++) {
        myr_packet out, in;
        myr_packet_header header = {
            .number = number, .tick = number * 3, .precision = (uint8_t)(8 + number % 8)};
        myr_packet_begin(&out, &sender, header, bytes, 400, undo);
        for (uint32_t handle = myr_rng_below(&rng, 4);; handle += 1 + myr_rng_below(&rng, 3)) {
            myr_packet_record record = any_change(&rng, handle);
            myr_point wanted = record.change.state.trajectory.at;
            if (!myr_packet_put(&out, &record)) break;
            cr_assert_leq(myr_distance(wanted, record.change.state.trajectory.at),
                          (MYR_PX / 4 << header.precision));
        }
        size_t size = myr_packet_end(&out);
        cr_assert(size > 350 && size <= 400);
        bool arrives = myr_rng_below(&rng, 3);
        if (arrives) {
            uint32_t count = 0;
            open_sent(&in, size);
            for (myr_packet_record record; myr_packet_get(&in, &record);)
                expect_same(&out.sent_packet->changes[count++], &record.change);
            cr_assert(!in.coder.failed && count == out.sent_packet->change_count);
        }
        myr_baseline_settle(&sender, arrives);
        myr_baseline_settle(&receiver, true);
    }
}

static uint32_t count_that_fit(myr_packet_record record) {
    myr_packet packet;
    myr_packet_begin(&packet, &sender, (myr_packet_header){.number = sender.settled}, bytes, sizeof bytes,
                     undo);
    uint32_t count = 0;
    while (myr_packet_put(&packet, &record)) {
        count++;
        if (record.type == MYR_UNIT_RECORD) record.change.handle++;
    }
    myr_packet_end(&packet);
    myr_baseline_settle(&sender, false);
    return count;
}

Test(packet, holds_no_more_records_than_the_limits_allow) {
    cr_expect_eq(count_that_fit((myr_packet_record){MYR_UNIT_RECORD, .change.fields = MYR_LEFT}),
                 MYR_MAX_PACKET_CHANGES);
    cr_expect_eq(count_that_fit((myr_packet_record){.type = MYR_LAUNCH_RECORD}), MYR_MAX_PACKET_LAUNCHES);
    cr_expect_eq(count_that_fit((myr_packet_record){.type = MYR_ITEM_RECORD}), MYR_MAX_PACKET_RECORDS);
    cr_expect_eq(count_that_fit((myr_packet_record){MYR_ITEM_RECORD, .item.count = MYR_MAX_ITEM_VALUES + 1}),
                 0);
}

Test(packet, a_reader_refuses_one_change_past_the_limit) {
    myr_packet packet;
    myr_packet_record record = {MYR_UNIT_RECORD, .change.fields = MYR_LEFT};
    myr_packet_begin(&packet, &sender, (myr_packet_header){0}, bytes, sizeof bytes, undo);
    for (; record.change.handle <= MYR_MAX_PACKET_CHANGES; record.change.handle++) {
        packet.sent_packet->change_count = 0;
        cr_assert(myr_packet_put(&packet, &record));
    }
    open_sent(&packet, myr_packet_end(&packet));
    while (myr_packet_get(&packet, &record)) continue;
    cr_expect(packet.coder.failed);
    cr_expect_eq(packet.sent_packet->change_count, MYR_MAX_PACKET_CHANGES);
}
