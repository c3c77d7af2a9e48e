#include "tools/soak/stepping/stepped_match.h"

#include "server/match/build_refusals.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"
#include "tools/lines/replies.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_REFUSALS_IN_A_TICK = 1024 };

static void note_build_ending(void *context, const myr_frame *frame, myr_placement wanted,
                              myr_build_ending why) {
    myr_stepped_match *match = context;
    myr_refusal refusal;
    if (!frame->players[wanted.player].bot && myr_build_has_failed(frame, wanted, why, &refusal))
        myr_queue_push(match->refusals, &refusal);
}

static void note_refusal(void *context, const myr_frame *frame, const myr_order *order,
                         myr_order_refusal why) {
    myr_stepped_match *match = context;
    myr_refusal refusal = myr_refusal_of_order(frame, order, why);
    if (!frame->players[order->player].bot) myr_queue_push(match->refusals, &refusal);
}

static void print_refusal(const myr_refusal *refusal) {
    myr_print_event("denied", json_pack("{s:i, s:o}", "seat", refusal->player, "reason",
                                        myr_json_from_text(refusal->text)));
}

static int compare_refusals(const void *left, const void *right) {
    const myr_refusal *a = left, *b = right;
    return a->player != b->player ? a->player - b->player : strcmp(a->text, b->text);
}

// Sorted, since workers add them in any order, and once for all the builders of one site.
static void print_refusals(myr_stepped_match *match) {
    size_t count = myr_queue_count(match->refusals);
    if (!count) return;
    myr_refusal *refusals = MYR_NEW_ARRAY(myr_refusal, count);
    for (size_t i = 0; i < count; i++) myr_queue_pop(match->refusals, &refusals[i]);
    qsort(refusals, count, sizeof *refusals, compare_refusals);
    for (size_t i = 0; i < count; i++)
        if (!i || compare_refusals(&refusals[i - 1], &refusals[i])) print_refusal(&refusals[i]);
    free(refusals);
}

// Those that were given in a pause, just before the file ended.
static void restore_waiting_orders(myr_stepped_match *match) {
    myr_reader waiting =
        myr_reader_over(match->resumed.waiting_orders.data, match->resumed.waiting_orders.size);
    while (myr_reader_left(&waiting)) {
        myr_order order;
        myr_id ids[MYR_MAX_ORDER_IDS];
        if (myr_order_read(&order, ids, &waiting) &&
            myr_order_buffer_add(&match->orders, order.player, &order, &(myr_error){0}))
            continue;
        MYR_WARNING("%s: the orders that waited at its end make no sense, and some are left out",
                    match->options->server.match.resume_path);
        return;
    }
}

static bool load(myr_stepped_match *match, const myr_setup_options *setup, myr_error *error) {
    const myr_match_options *options = &match->options->server.match;
    myr_sim_config config = options->sim;
    config.on_build_ended = note_build_ending;
    config.on_order_refused = note_refusal;
    config.observer_context = match;
    if (options->resume_path) {
        if (!myr_resume(&match->resumed, options->resume_path, &config, error)) return false;
        match->sim = match->resumed.sim;
        myr_text_copy(match->title, sizeof match->title, match->resumed.title);
        restore_waiting_orders(match);
        return true;
    }
    match->scenario = myr_setup_load(setup, error);
    if (!match->scenario) return false;
    match->sim = myr_sim_create(match->scenario, &config);
    myr_text_clean(match->title, sizeof match->title, myr_path_name(myr_soak_scenario_name(setup)));
    return true;
}

myr_stepped_match *myr_stepped_match_open(const myr_soak_options *options, const myr_setup_options *setup,
                                          myr_error *error) {
    myr_stepped_match *match = MYR_NEW(myr_stepped_match);
    match->options = options;
    match->refusals = myr_queue_create(MOST_REFUSALS_IN_A_TICK, sizeof(myr_refusal));
    if (!load(match, setup, error)) {
        myr_queue_destroy(match->refusals);
        free(match);
        return NULL;
    }
    for (myr_refusal old; myr_queue_pop(match->refusals, &old);) continue; // from the ticks that resuming ran
    match->frame = myr_sim_frame(match->sim);
    match->observer = myr_seat_observer_create(match->frame);
    return match;
}

void myr_stepped_match_close(myr_stepped_match *match) {
    if (!match) return;
    MYR_ASSERT(!match->recorder && !match->dump);
    myr_queue_destroy(match->refusals);
    myr_order_buffer_free(&match->orders);
    myr_seat_observer_destroy(match->observer);
    if (match->scenario) {
        myr_sim_destroy(match->sim);
        myr_setup_free(match->scenario);
    } else {
        myr_resumed_free(&match->resumed);
    }
    free(match);
}

static myr_path path_for(const char *path, uint32_t number) {
    return number > 1 ? myr_path_numbered(path, number) : myr_path_format("%s", path);
}

bool myr_stepped_match_open_files(myr_stepped_match *match, uint32_t number, const myr_recorded_seats *seats,
                                  myr_error *error) {
    const myr_match_options *options = &match->options->server.match;
    if (options->dump_path && !match->dump &&
        !(match->dump = myr_dump_open(path_for(options->dump_path, number).text, options->dump_every, error)))
        return false;
    if (options->record_path) {
        myr_path path = path_for(options->record_path, number);
        myr_recorder_config config = {
            .path = path.text, .may_stall = true, .title = match->title, .seats = seats};
        match->recorder = myr_recorder_start(&config, match->sim, error);
        if (!match->recorder) return false;
        match->recording = path;
    }
    return match->has_files = true;
}

static const char *find_tag(const void *sim, myr_id unit) {
    return myr_sim_tag(sim, unit);
}

static bool check(myr_stepped_match *match, myr_error *error) {
    if (match->frame->script_failed) return MYR_FAIL(error, "%s", myr_sim_script_failure(match->sim));
    return myr_sim_check(match->sim, error) == 0 || MYR_FAIL_IN(error, "violation");
}

bool myr_stepped_match_order(myr_stepped_match *match, uint32_t seat, myr_order order, myr_error *error) {
    myr_refusal refusal;
    order.player = (uint8_t)seat;
    if (order.verb != MYR_BUILD || !myr_build_is_refused(match->frame, &order, &refusal))
        return myr_order_buffer_add(&match->orders, seat, &order, error);
    print_refusal(&refusal);
    return true;
}

static void print_notices(const myr_sim *sim) {
    const myr_notice *notices = NULL;
    for (uint32_t i = 0, count = myr_sim_notices(sim, &notices); i < count; i++) {
        json_t *details = json_pack("{s:o}", "text", myr_json_from_text(notices[i].text));
        if (notices[i].player != MYR_NOBODY)
            json_object_set_new(details, "seat", json_integer(notices[i].player));
        myr_print_event("notice", details);
    }
}

bool myr_stepped_match_tick(myr_stepped_match *match, myr_error *error) {
    uint32_t count, check_every = match->options->check_every;
    const myr_order *orders = myr_order_buffer_take(&match->orders, &count);
    myr_sim_tick(match->sim, orders, count, NULL);
    myr_recorder_tick(match->recorder, match->sim, orders, count);
    myr_seat_observer_follow_tick(match->observer);
    print_refusals(match);
    print_notices(match->sim);
    if (myr_dump_is_due(match->dump, match->frame->tick))
        myr_dump_frame(match->dump, match->frame, find_tag, match->sim);
    return !check_every || match->frame->tick % check_every || check(match, error);
}

bool myr_stepped_match_is_over(const myr_stepped_match *match) {
    return myr_soak_is_over(match->options, match->frame);
}

bool myr_stepped_match_end(myr_stepped_match *match, myr_error *error) {
    if (match->has_ended) return true;
    match->has_ended = true;
    myr_dump_frame(match->dump, match->frame, find_tag, match->sim);
    bool recorded = myr_recorder_finish(match->recorder, match->sim, error);
    bool dumped = myr_dump_close(match->dump, error);
    match->recorder = NULL;
    match->dump = NULL;
    return check(match, error) && recorded && dumped;
}
