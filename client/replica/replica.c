#include "client/replica/replica.h"

#include "client/replica/crowd_layers.h"
#include "client/replica/playout_clock.h"
#include "client/replica/reorder_buffer.h"
#include "client/replica/timeline.h"
#include "shared/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Seconds between feedbacks: with news, without, and without while some of them get lost.
#define SHORTEST_FEEDBACK_WAIT 0.03
#define LONGEST_FEEDBACK_WAIT 0.2
#define LOSSY_FEEDBACK_WAIT 0.06

struct myr_replica {
    myr_physics physics;
    uint8_t epoch;
    bool broken, has_changes;
    double now, feedback_at;
    myr_view view;

    myr_reorder_buffer reorder_buffer;
    myr_baseline baseline;
    myr_playout_clock playout_clock;
    myr_timeline timeline;
    myr_crowd_layers crowd_layers;
    myr_player_state player_state;
    bool decoded_any;
    uint32_t decoded_tick;
    myr_traffic traffic;
};

myr_replica *myr_replica_create(const myr_replica_config *config) {
    myr_replica *replica = MYR_NEW(myr_replica);
    myr_physics_init(&replica->physics, config->defs, config->map_size);
    replica->epoch = config->epoch;
    replica->now = replica->feedback_at = -INFINITY;
    replica->view = myr_view_fit((myr_view_option){.choice = MYR_VIEW_OVERVIEW}, config->map_size,
                                 MYR_BOT_SCREEN_WIDTH, MYR_BOT_SCREEN_HEIGHT);
    replica->player_state = (myr_player_state){.player = config->player,
                                               .buildings = MYR_RESERVE(myr_building, MYR_MAX_BUILDINGS)};
    myr_baseline_init(&replica->baseline, &replica->physics);
    myr_playout_clock_set_speed(&replica->playout_clock, 1);
    myr_timeline_init(&replica->timeline, &replica->physics, replica->player_state.players);
    myr_crowd_layers_init(&replica->crowd_layers);
    return replica;
}

void myr_replica_destroy(myr_replica *replica) {
    if (!replica) return;
    myr_baseline_free(&replica->baseline);
    myr_timeline_free(&replica->timeline);
    myr_crowd_layers_free(&replica->crowd_layers);
    myr_release(replica->player_state.buildings);
    free(replica);
}

static bool take_item(myr_replica *replica, myr_state_item *item) {
    myr_coverage coverage = {0};
    if (!myr_item_apply(item, replica->physics.defs->count, &replica->player_state, &coverage)) return false;
    if (item->type == MYR_ITEM_COVERAGE)
        myr_crowd_layers_cover(&replica->crowd_layers, coverage, replica->now);
    return true;
}

// Summaries and items show at once. Units and shells wait on the timeline for their ticks.
static bool decode(myr_replica *replica, const myr_buffered_packet *entry) {
    myr_packet_header header = entry->header;
    uint32_t baseline = header.number - header.unsettled;
    if ((int32_t)(baseline - replica->baseline.settled) < 0 || header.tick < replica->decoded_tick)
        return false;
    while (replica->baseline.settled != baseline) myr_baseline_settle(&replica->baseline, true);

    myr_packet packet;
    myr_reader body = {.data = entry->bytes, .size = entry->size, .at = entry->body_at};
    myr_packet_open(&packet, &replica->baseline, header, body, &replica->traffic);
    for (myr_packet_record record; myr_packet_get(&packet, &record);) {
        if (record.type == MYR_TILE_RECORD)
            myr_crowd_layers_add_tile(&replica->crowd_layers, &record.tile, replica->now);
        if (record.type == MYR_ITEM_RECORD && !take_item(replica, &record.item)) return false;
    }
    if (packet.coder.failed) return false;

    uint32_t from = header.tick - MYR_MIN(header.span, header.tick);
    if (replica->decoded_any) from = MYR_MIN(from, replica->decoded_tick);
    myr_timeline_add(&replica->timeline, packet.sent_packet, from, header.tick);
    replica->decoded_any = true;
    replica->decoded_tick = header.tick;
    return true;
}

static void decode_what_is_due(myr_replica *replica, double shown_tick) {
    double max_wait = MYR_CLAMP(replica->playout_clock.jitter * 1.5, 0, 0.3) + 0.03;
    for (const myr_buffered_packet *entry;
         !replica->broken &&
         (entry = myr_reorder_buffer_take(&replica->reorder_buffer, replica->now - max_wait, shown_tick));) {
        replica->broken = !decode(replica, entry);
        replica->has_changes = true;
    }
}

bool myr_replica_receive(myr_replica *replica, const uint8_t *packet, size_t size, double now) {
    myr_reader reader = myr_reader_over(packet, size);
    myr_packet_header header;
    if (size > MYR_MAX_STATE_BYTES ||
        !myr_packet_read_header(&header, &reader, replica->reorder_buffer.next_undecided))
        return false;
    if (header.epoch != replica->epoch % MYR_EPOCHS) return true;
    replica->now = now;
    if (myr_reorder_buffer_add(&replica->reorder_buffer, header, reader, now))
        myr_playout_clock_note_arrival(&replica->playout_clock, header.tick, header.span, now);
    decode_what_is_due(replica, 0);
    return !replica->broken;
}

size_t myr_replica_feedback(myr_replica *replica, double now, uint8_t packet[MYR_FEEDBACK_BYTES]) {
    replica->now = now;
    decode_what_is_due(replica, 0);
    myr_feedback *feedback = &replica->reorder_buffer.feedback;
    bool lossy = feedback->loss || !replica->playout_clock.started;
    double wait = replica->has_changes ? SHORTEST_FEEDBACK_WAIT
                  : lossy              ? LOSSY_FEEDBACK_WAIT
                                       : LONGEST_FEEDBACK_WAIT;
    if (replica->broken || now - replica->feedback_at < wait) return 0;
    replica->feedback_at = now;
    replica->has_changes = false;
    feedback->epoch = replica->epoch;
    feedback->number++;
    feedback->view = replica->view;
    myr_writer writer = myr_writer_over(packet, MYR_FEEDBACK_BYTES);
    myr_feedback_write(feedback, &writer);
    return writer.size;
}

void myr_replica_set_view(myr_replica *replica, myr_view view) {
    if (myr_box_is_empty(view.box) || !isfinite(view.px_per_pixel) || view.px_per_pixel < 0) return;
    replica->has_changes |=
        view.whole != replica->view.whole || memcmp(&view.box, &replica->view.box, sizeof view.box) != 0;
    replica->view = view;
}

void myr_replica_set_speed(myr_replica *replica, double speed) {
    myr_playout_clock_set_speed(&replica->playout_clock, speed);
}

bool myr_replica_has_started(const myr_replica *replica) {
    return replica->playout_clock.started;
}

double myr_replica_clock(myr_replica *replica, double now) {
    replica->now = now;
    return myr_playout_clock_advance(&replica->playout_clock, now);
}

void myr_replica_init_picture(const myr_replica *replica, myr_picture *picture) {
    myr_picture_init(picture, replica->physics.defs,
                     (myr_units_config){.map_size = replica->physics.map_size,
                                        .capacity = MYR_MAX_HELD_UNITS,
                                        .slot_count = 1});
}

void myr_replica_picture(myr_replica *replica, double tick, myr_picture *picture) {
    decode_what_is_due(replica, tick);
    myr_timeline_show(&replica->timeline, fmin(tick, UINT32_MAX), picture);
    myr_crowd_layers_show(&replica->crowd_layers, replica->view, replica->now, picture);
    myr_building *buildings = picture->player_state.buildings;
    memcpy(buildings, replica->player_state.buildings,
           replica->player_state.building_count * sizeof *buildings);
    picture->player_state = replica->player_state;
    picture->player_state.buildings = buildings;
}

void myr_replica_show_orders(const myr_replica *replica, myr_picture *picture, uint8_t *verb_of_slot) {
    myr_interpolator_show_orders(&replica->timeline.interpolator, &picture->units, verb_of_slot);
}

myr_replica_stats myr_replica_statistics(const myr_replica *replica) {
    return (myr_replica_stats){.packets = replica->reorder_buffer.packets,
                               .packets_lost = replica->reorder_buffer.packets_lost,
                               .newest_tick = replica->playout_clock.newest_tick,
                               .delay = replica->playout_clock.delay,
                               .traffic = replica->traffic};
}
