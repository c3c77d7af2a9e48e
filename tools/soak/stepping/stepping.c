#include "tools/soak/stepping/stepping.h"

#include "server/match/match.h"
#include "shared/base/memory.h"
#include "tools/lines/describe.h"
#include "tools/lines/line_reader.h"
#include "tools/lines/replies.h"
#include "tools/soak/signals.h"
#include "tools/soak/stepping/stepped_lobby.h"

#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum { INPUT_WAIT_MS = 200, TICKS_BETWEEN_LOOKS = 64 };

typedef struct {
    const myr_soak_options *options;
    myr_stepped_lobby lobby;
    myr_stepped_match *match;
    myr_line_reader input;
    myr_bot_line line;

    uint32_t matches_with_files;
    bool failed; // for good: the run ends after this line
    myr_error failure;
} stepper;

// Keeps the first failure.
static bool fail(stepper *self, const myr_error *error) {
    if (!self->failed) self->failure = *error;
    self->failed = true;
    return false;
}

// A match's files begin with its first tick, so that a program which starts with `reset` leaves no empty
// ones.
static bool open_files(stepper *self, myr_error *error) {
    if (self->match->has_files) return true;
    if (!myr_stepped_match_open_files(self->match, self->matches_with_files + 1, &self->lobby.names, error))
        return false;
    self->matches_with_files++;
    return true;
}

static void end_match(stepper *self) {
    myr_error error;
    if (!myr_stepped_match_end(self->match, &error)) fail(self, &error);
}

static void announce_result_if_over(stepper *self) {
    if (self->match->has_ended || !myr_stepped_match_is_over(self->match)) return;
    myr_error error;
    if (!open_files(self, &error)) fail(self, &error); // it may have been over from the start
    end_match(self);
    myr_print_event("result", myr_stepped_describe_result(&self->lobby, self->match));
}

static void announce_match(stepper *self) {
    myr_print_event("lobby", myr_stepped_describe_lobby(&self->lobby, self->match));
    myr_print_seat_event("match", self->lobby.seat, "");
    announce_result_if_over(self);
}

static myr_stepped_match *open_match(const myr_stepped_lobby *lobby, myr_error *error) {
    myr_setup_options setup = myr_stepped_lobby_setup(lobby);
    myr_stepped_match *match = myr_stepped_match_open(lobby->options, &setup, error);
    if (!match || myr_stepped_has_seat(match, lobby->seat, error)) return match;
    myr_error_prefix(error, "--seat");
    myr_stepped_match_close(match);
    return NULL;
}

// The old match goes only once the new one stands.
static json_t *reset(stepper *self, int64_t seed) {
    if (seed >= 0 && self->options->server.match.resume_path)
        return myr_reply_error("seed: with --resume, every match goes on from that file");
    myr_stepped_lobby lobby = self->lobby;
    if (seed >= 0) lobby.settings.seed = (uint64_t)seed;
    myr_error error;
    myr_stepped_match *next = open_match(&lobby, &error);
    if (!next) return myr_reply_error(error.text);
    end_match(self);
    myr_stepped_match_close(self->match);
    self->match = next;
    self->lobby = lobby;
    announce_match(self);
    return json_pack("{s:b, s:I}", "ok", true, "tick", (json_int_t)next->frame->tick);
}

static bool program_has_gone(void) {
    struct pollfd output = {.fd = STDOUT_FILENO};
    return ferror(stdout) || poll(&output, 1, 0) > 0;
}

static json_t *run_ticks(stepper *self, uint32_t ticks) {
    myr_stepped_match *match = self->match;
    myr_error error;
    if (ticks && !match->has_ended && !open_files(self, &error)) return myr_reply_error(error.text);
    for (uint32_t done = 1; done <= ticks && !match->has_ended && !self->failed; done++) {
        if (myr_soak_was_signalled() || (done % TICKS_BETWEEN_LOOKS == 0 && program_has_gone()))
            return myr_reply_error("the wait was interrupted");
        if (!myr_stepped_match_tick(match, &error)) fail(self, &error);
        announce_result_if_over(self);
    }
    return self->failed ? myr_reply_error(self->failure.text)
                        : myr_reply_to_wait(match->frame->tick, match->has_ended);
}

static json_t *describe_status(stepper *self, int seat) {
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, myr_sim_hash(self->match->sim));
    json_t *status = myr_describe_status(seat, "", myr_stepped_member(seat), 0, 0);
    json_object_update_new(
        status,
        json_pack("{s:I, s:s, s:o?}", "tick", (json_int_t)self->match->frame->tick, "hash", hash, "record",
                  *self->match->recording.text ? myr_json_from_text(self->match->recording.text) : NULL));
    return status;
}

// NULL if the answer has been printed.
static json_t *answer_query(stepper *self, const myr_bot_line *line) {
    myr_stepped_match *match = self->match;
    myr_bot_observation observation;
    switch (line->query) {
    case MYR_QUERY_STATUS: return describe_status(self, line->seat);
    case MYR_QUERY_LOBBY: return myr_stepped_describe_lobby(&self->lobby, match);
    case MYR_QUERY_CHOICES: return myr_stepped_describe_choices();
    case MYR_QUERY_RESULT:
        return match->has_ended ? myr_stepped_describe_result(&self->lobby, match)
                                : myr_reply_error("no match is over");
    case MYR_QUERY_VIEW: return myr_reply_ok(); // a view saves bandwidth, and here all is seen for nothing
    case MYR_QUERY_RESET: return reset(self, line->seed);
    case MYR_QUERY_MAP: return myr_describe_map(match->frame->map);
    case MYR_QUERY_DEFS: return myr_describe_defs(match->frame->defs);
    case MYR_QUERY_WAIT: return run_ticks(self, line->ticks);
    default:
        observation = myr_seat_observer_observe(match->observer, line->seat, myr_query_reads(line->query));
        return myr_reply_from_observation(&observation, line);
    }
}

static bool take_order(stepper *self, const myr_bot_line *line, myr_error *error) {
    if (line->seat == MYR_SPECTATOR) return MYR_FAIL(error, "a spectator gives no orders");
    if (self->match->has_ended) return MYR_FAIL(error, "the match is over");
    return myr_stepped_match_order(self->match, (uint32_t)line->seat, line->order, error);
}

static json_t *answer(stepper *self, const char *text, size_t size) {
    const myr_frame *frame = self->match->frame;
    myr_line_context context = {frame->defs, frame->map, self->lobby.seat, self->lobby.settings};
    myr_bot_line *line = &self->line;
    myr_error error;
    bool good = myr_bot_line_parse(text, size, &context, line, &error) &&
                (myr_stepped_has_seat(self->match, line->seat, &error) || MYR_FAIL_IN(&error, "as"));
    if (good && line->type == MYR_LINE_QUERY) return answer_query(self, line);
    good = good &&
           (line->type == MYR_LINE_ORDER
                ? take_order(self, line, &error)
                : myr_stepped_lobby_request(&self->lobby, self->match, line->seat, &line->request, &error));
    return good ? myr_reply_ok() : myr_reply_error(error.text);
}

static void serve(stepper *self) {
    myr_print_seat_event("joined", self->lobby.seat, "");
    announce_match(self);
    while (!self->failed && !myr_soak_was_signalled() && !ferror(stdout)) {
        size_t size;
        const char *text = myr_line_reader_next(&self->input, &size);
        if (!text && self->input.ended) return;
        json_t *reply = text ? answer(self, text, size) : NULL;
        if (reply) myr_json_print(reply);
        if (!text) myr_line_reader_fill(&self->input, INPUT_WAIT_MS);
    }
}

static bool begin(stepper *self, myr_error *error) {
    const myr_match_options *options = &self->options->server.match;
    myr_stepped_lobby_init(&self->lobby, self->options);
    if (!myr_match_check_files(options, error) || !(self->match = open_match(&self->lobby, error)))
        return false;
    myr_soak_warn_if_over(self->options, self->match->frame);
    if (options->resume_path) myr_stepped_lobby_follow_resumed(&self->lobby, self->match);
    return true;
}

static void finish(stepper *self) {
    myr_error error;
    // The files that were asked for are written even if no tick has run.
    if (!self->matches_with_files && !self->match->has_ended && !open_files(self, &error)) fail(self, &error);
    end_match(self);
    myr_error_set(&error, "interrupted at tick %" PRIu32, self->match->frame->tick);
    if (myr_soak_was_signalled() && !myr_stepped_match_is_over(self->match)) fail(self, &error);
    if (self->failed) myr_print_text_event("ended", "reason", self->failure.text);
}

int myr_soak_step(const myr_soak_options *options, myr_error *error) {
    stepper *self = MYR_NEW(stepper);
    self->options = options;
    self->input.descriptor = STDIN_FILENO;
    int status = MYR_EXIT_BAD_INPUT;
    if (begin(self, error)) {
        serve(self);
        finish(self);
        *error = self->failure;
        status = self->failed ? MYR_EXIT_FAILED : MYR_EXIT_DONE;
    }
    myr_stepped_match_close(self->match);
    myr_line_reader_free(&self->input);
    free(self);
    return status;
}
