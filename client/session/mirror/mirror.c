#include "client/session/mirror/mirror.h"

#include "client/session/mirror/backdrop.h"
#include "client/session/mirror/inbox.h"
#include "client/session/mirror/playhead.h"
#include "client/session/mirror/timeline.h"
#include "shared/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Seconds between feedbacks: with news, without, and without while some of them get lost.
#define SHORTEST_FEEDBACK_WAIT 0.03
#define LONGEST_FEEDBACK_WAIT 0.2
#define LOSSY_FEEDBACK_WAIT 0.06

struct myr_mirror {
    myr_physics physics;
    uint8_t epoch;
    bool broken, has_news;
    double now, feedback_at;
    myr_view view;

    myr_inbox inbox;
    myr_ledger ledger;
    myr_playhead playhead;
    myr_timeline timeline;
    myr_backdrop backdrop;
    myr_report report;
    bool decoded_any;
    uint32_t decoded_tick;
    myr_traffic traffic;
};

myr_mirror *myr_mirror_create(const myr_mirror_config *config) {
    myr_mirror *mirror = MYR_NEW(myr_mirror);
    myr_physics_init(&mirror->physics, config->defs, config->map_size);
    mirror->epoch = config->epoch;
    mirror->now = mirror->feedback_at = -INFINITY;
    mirror->view = myr_view_fit((myr_view_option){.choice = MYR_VIEW_OVERVIEW}, config->map_size,
                                MYR_BOT_SCREEN_WIDTH, MYR_BOT_SCREEN_HEIGHT);
    mirror->report =
        (myr_report){.player = config->player, .buildings = MYR_RESERVE(myr_building, MYR_MAX_BUILDINGS)};
    myr_ledger_init(&mirror->ledger, &mirror->physics);
    myr_playhead_set_speed(&mirror->playhead, 1);
    myr_timeline_init(&mirror->timeline, &mirror->physics, mirror->report.players);
    myr_backdrop_init(&mirror->backdrop);
    return mirror;
}

void myr_mirror_destroy(myr_mirror *mirror) {
    if (!mirror) return;
    myr_ledger_free(&mirror->ledger);
    myr_timeline_free(&mirror->timeline);
    myr_backdrop_free(&mirror->backdrop);
    myr_release(mirror->report.buildings);
    free(mirror);
}

static bool take_fact(myr_mirror *mirror, myr_fact *fact) {
    myr_coverage coverage = {0};
    if (!myr_fact_apply(fact, mirror->physics.defs->count, &mirror->report, &coverage)) return false;
    if (fact->type == MYR_FACT_COVERAGE) myr_backdrop_cover(&mirror->backdrop, coverage, mirror->now);
    return true;
}

// Summaries and facts show at once. Units and shells wait on the timeline for their ticks.
static bool decode(myr_mirror *mirror, const myr_letter *letter) {
    myr_packet_header header = letter->header;
    uint32_t baseline = header.number - header.unsettled;
    if ((int32_t)(baseline - mirror->ledger.settled) < 0 || header.tick < mirror->decoded_tick) return false;
    while (mirror->ledger.settled != baseline) myr_ledger_settle(&mirror->ledger, true);

    myr_packet packet;
    myr_reader body = {.data = letter->bytes, .size = letter->size, .at = letter->body_at};
    myr_packet_open(&packet, &mirror->ledger, header, body, &mirror->traffic);
    for (myr_record record; myr_packet_get(&packet, &record);) {
        if (record.type == MYR_TILE_RECORD)
            myr_backdrop_add_tile(&mirror->backdrop, &record.tile, mirror->now);
        if (record.type == MYR_FACT_RECORD && !take_fact(mirror, &record.fact)) return false;
    }
    if (packet.coder.failed) return false;

    uint32_t from = header.tick - MYR_MIN(header.span, header.tick);
    if (mirror->decoded_any) from = MYR_MIN(from, mirror->decoded_tick);
    myr_timeline_add(&mirror->timeline, packet.receipt, from, header.tick);
    mirror->decoded_any = true;
    mirror->decoded_tick = header.tick;
    return true;
}

static void decode_what_is_due(myr_mirror *mirror, double shown_tick) {
    double patience = MYR_CLAMP(mirror->playhead.jitter * 1.5, 0, 0.3) + 0.03;
    for (const myr_letter *letter;
         !mirror->broken && (letter = myr_inbox_take(&mirror->inbox, mirror->now - patience, shown_tick));) {
        mirror->broken = !decode(mirror, letter);
        mirror->has_news = true;
    }
}

bool myr_mirror_receive(myr_mirror *mirror, const uint8_t *packet, size_t size, double now) {
    myr_reader reader = myr_reader_over(packet, size);
    myr_packet_header header;
    if (size > MYR_MAX_STATE_BYTES || !myr_packet_read_header(&header, &reader, mirror->inbox.horizon))
        return false;
    if (header.epoch != mirror->epoch % MYR_EPOCHS) return true;
    mirror->now = now;
    if (myr_inbox_add(&mirror->inbox, header, reader, now))
        myr_playhead_hear(&mirror->playhead, header.tick, header.span, now);
    decode_what_is_due(mirror, 0);
    return !mirror->broken;
}

size_t myr_mirror_feedback(myr_mirror *mirror, double now, uint8_t packet[MYR_FEEDBACK_BYTES]) {
    mirror->now = now;
    decode_what_is_due(mirror, 0);
    myr_feedback *feedback = &mirror->inbox.feedback;
    bool lossy = feedback->loss || !mirror->playhead.started;
    double wait = mirror->has_news ? SHORTEST_FEEDBACK_WAIT
                  : lossy          ? LOSSY_FEEDBACK_WAIT
                                   : LONGEST_FEEDBACK_WAIT;
    if (mirror->broken || now - mirror->feedback_at < wait) return 0;
    mirror->feedback_at = now;
    mirror->has_news = false;
    feedback->epoch = mirror->epoch;
    feedback->number++;
    feedback->view = mirror->view;
    myr_writer writer = myr_writer_over(packet, MYR_FEEDBACK_BYTES);
    myr_feedback_write(feedback, &writer);
    return writer.size;
}

void myr_mirror_set_view(myr_mirror *mirror, myr_view view) {
    if (myr_box_is_empty(view.box) || !isfinite(view.px_per_pixel) || view.px_per_pixel < 0) return;
    mirror->has_news |=
        view.whole != mirror->view.whole || memcmp(&view.box, &mirror->view.box, sizeof view.box) != 0;
    mirror->view = view;
}

void myr_mirror_set_speed(myr_mirror *mirror, double speed) {
    myr_playhead_set_speed(&mirror->playhead, speed);
}

bool myr_mirror_has_started(const myr_mirror *mirror) {
    return mirror->playhead.started;
}

double myr_mirror_clock(myr_mirror *mirror, double now) {
    mirror->now = now;
    return myr_playhead_advance(&mirror->playhead, now);
}

void myr_mirror_init_picture(const myr_mirror *mirror, myr_picture *picture) {
    myr_picture_init(
        picture, mirror->physics.defs,
        (myr_units_config){.map_size = mirror->physics.map_size, .capacity = MYR_MAX_HELD_UNITS});
}

void myr_mirror_picture(myr_mirror *mirror, double tick, myr_picture *picture) {
    decode_what_is_due(mirror, tick);
    myr_timeline_show(&mirror->timeline, fmin(tick, UINT32_MAX), picture);
    myr_backdrop_show(&mirror->backdrop, mirror->view, mirror->now, picture);
    myr_building *buildings = picture->report.buildings;
    memcpy(buildings, mirror->report.buildings, mirror->report.building_count * sizeof *buildings);
    picture->report = mirror->report;
    picture->report.buildings = buildings;
}

myr_mirror_stats myr_mirror_statistics(const myr_mirror *mirror) {
    return (myr_mirror_stats){.packets = mirror->inbox.packets,
                              .packets_lost = mirror->inbox.packets_lost,
                              .newest_tick = mirror->playhead.newest_tick,
                              .delay = mirror->playhead.delay,
                              .traffic = mirror->traffic};
}
