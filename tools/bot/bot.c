#include "tools/bot/bot.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "tools/bot/autoplay.h"
#include "tools/bot/stdio_session.h"

enum { ROUND_MS = 10 };
#define MATCH_LOST "the connection was lost, and the match was gone when it came back"

typedef struct {
    const myr_bot_config *config;
    myr_session *session;
    myr_observer observer;
    myr_autoplay autoplay;
    myr_stdio_session *stdio_session; // NULL unless a program plays
    uint32_t matches_over;
    bool leaving, match_is_lost;
} bot;

static void get_ready(myr_session *session) {
    myr_lobby_state lobby;
    myr_session_get_lobby(session, &lobby);
    const myr_lobby_member *self = myr_lobby_state_find(&lobby, myr_session_get_status(session).member_id);
    if (lobby.phase == MYR_PHASE_LOBBY && self && self->seat != MYR_SPECTATOR && !self->ready)
        myr_session_request(session, &(myr_request){.type = MYR_REQUEST_READY, .number = 1});
}

static void print_result(const bot *self) {
    myr_result result;
    const char *dump_path = self->config->dump_path;
    if (!myr_session_get_result(self->session, &result) || (dump_path && !strcmp(dump_path, "-"))) return;
    if (!result.outcome.decided)
        printf("undecided");
    else if (result.outcome.winning_team < 0)
        printf("a draw");
    else
        printf("team %d won", result.outcome.winning_team);
    printf(" at tick %u; units left:", result.last_tick);
    for (uint32_t seat = 0; result.sample_count && seat < result.player_count; seat++)
        printf(" %u", result.samples[result.sample_count - 1].stats[seat][MYR_STAT_UNITS]);
    myr_session_status status = myr_session_get_status(self->session);
    printf("; received %.0f kB, at most %.1f kB/s; a server tick took %.2f ms\n",
           (double)status.bytes_received / 1000, status.peak_kilobytes_per_second, status.server_tick_ms);
    fflush(stdout);
}

static void react_alone(bot *self, const myr_session_event *event) {
    switch (event->kind) {
    case MYR_EVENT_JOINED: MYR_INFO("joined %s", self->config->session.address); break;
    case MYR_EVENT_LOBBY: get_ready(self->session); break;
    case MYR_EVENT_MATCH: myr_autoplay_begin(&self->autoplay, self->observer.match); break;
    case MYR_EVENT_CHAT: MYR_INFO("%s says: %s", event->from, event->text); break;
    case MYR_EVENT_MARK:
        if (self->autoplay.ai && event->mark.count == 1)
            myr_ai_hear_ping(self->autoplay.ai, event->mark.points[0]);
        break;
    case MYR_EVENT_NOTICE: MYR_INFO("%s", event->text); break;
    case MYR_EVENT_DENIED: MYR_DEBUG("denied: %s", event->text); break;
    case MYR_EVENT_RESULT: print_result(self); break;
    case MYR_EVENT_ENDED: break;
    }
}

// A match may end, or its server start afresh, while the connection is down. No result will come then.
static void check_match_after_joining(bot *self) {
    myr_lobby_state lobby;
    myr_session_get_lobby(self->session, &lobby);
    myr_result result;
    if (!self->observer.match || self->observer.over || lobby.phase >= MYR_PHASE_WAITING ||
        myr_session_get_result(self->session, &result))
        return;
    self->leaving = self->match_is_lost = self->stdio_session || self->config->matches;
    myr_observer_finish(&self->observer);
    if (self->stdio_session)
        myr_stdio_session_print_event(self->stdio_session,
                                      &(myr_session_event){.kind = MYR_EVENT_ENDED, .text = MATCH_LOST});
}

static void react(bot *self, const myr_session_event *event) {
    if (event->kind == MYR_EVENT_JOINED) check_match_after_joining(self);
    if (self->match_is_lost) return;
    if (event->kind == MYR_EVENT_MATCH) {
        myr_autoplay_free(&self->autoplay); // it borrows the last match's map
        myr_observer_begin(&self->observer);
    }
    if (event->kind == MYR_EVENT_RESULT || event->kind == MYR_EVENT_ENDED) {
        myr_observer_finish(&self->observer);
        self->leaving = event->kind == MYR_EVENT_ENDED || ++self->matches_over == self->config->matches;
    }
    if (self->stdio_session)
        myr_stdio_session_print_event(self->stdio_session, event);
    else
        react_alone(self, event);
}

// While a `wait` lasts, nothing is read or written that would show it, and in a pause it lasts for ever.
static bool program_has_gone(void) {
    return poll(&(struct pollfd){.fd = STDOUT_FILENO}, 1, 0) > 0;
}

static void play(bot *self) {
    while (!*self->config->interrupted) {
        myr_session_event event;
        while (!self->leaving && myr_session_next_event(self->session, &event)) react(self, &event);
        if (self->leaving) {
            if (self->stdio_session) myr_stdio_session_drain(self->stdio_session);
            return;
        }
        myr_observer_advance(&self->observer);
        if (self->stdio_session) {
            if (!myr_stdio_session_serve(self->stdio_session, ROUND_MS) || program_has_gone()) return;
        } else {
            myr_autoplay_advance(&self->autoplay, &self->observer);
            myr_sleep_ms(ROUND_MS);
        }
    }
}

static bool ended_well(const bot *self, myr_error *error) {
    if (self->match_is_lost) return MYR_FAIL(error, MATCH_LOST);
    myr_session_status status = myr_session_get_status(self->session);
    bool played_all = self->config->matches && self->matches_over == self->config->matches;
    if (played_all || status.ending == MYR_NOT_ENDED || status.ending == MYR_ENDED_BY_SERVER) return true;
    const char *advice = status.ending == MYR_ENDED_KEY_CHANGED ? " (--trust-new-key accepts it)" : "";
    return MYR_FAIL(error, "%s%s", status.reason.text, advice);
}

static int join_and_play(const myr_bot_config *config, myr_dump *dump, myr_error *error) {
    // On its own thread the connection lives on while a slow program leaves our output unread.
    myr_session_config joining = config->session;
    joining.own_thread = true;
    bot self = {.config = config, .session = myr_session_open(&joining, error)};
    if (!self.session) return MYR_EXIT_BAD_INPUT;
    self.observer = (myr_observer){
        .session = self.session, .view = config->view, .dump = dump, .serves_program = config->stdio};
    self.autoplay = (myr_autoplay){.level = config->level, .seed = config->seed};
    if (config->stdio) self.stdio_session = myr_stdio_session_create(&self.observer);

    play(&self);
    myr_observer_finish(&self.observer);
    int status = ended_well(&self, error) ? MYR_EXIT_DONE : MYR_EXIT_FAILED;

    myr_stdio_session_destroy(self.stdio_session);
    myr_autoplay_free(&self.autoplay);
    myr_observer_free(&self.observer);
    myr_session_close(self.session);
    return status;
}

int myr_bot_run(const myr_bot_config *config, myr_error *error) {
    myr_dump *dump = config->dump_path ? myr_dump_open(config->dump_path, config->dump_every, error) : NULL;
    if (config->dump_path && !dump) return MYR_EXIT_BAD_INPUT;
    int status = join_and_play(config, dump, error);
    return myr_dump_close(dump, error) ? status : MYR_EXIT_FAILED;
}
