#include "server/match/phases.h"

#include "server/match/delivery.h"
#include "server/match/lobby/chat.h"
#include "server/match/lobby/members.h"
#include "server/match/lobby/seats.h"
#include "server/match/lobby/settings.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

enum { COUNTDOWN_MS = 3000, RESULT_MS = 3500, GOODBYE_MS = 700 };

static bool open_match(myr_server *server, const myr_setup_options *setup, myr_awaited awaited,
                       myr_error *error) {
    server->match = myr_match_open(&(myr_match_config){.server = &server->config,
                                                       .setup = setup,
                                                       .title = server->settings.scenario,
                                                       .is_first = server->matches_opened == 0,
                                                       .metrics = server->metrics,
                                                       .wake = &server->wake},
                                   error);
    if (!server->match) return false;
    server->matches_opened++;
    server->phase = MYR_PHASE_WAITING;
    server->awaited = awaited;
    server->start_is_forced = false;
    server->last_drop_ns = 0;
    myr_seats_follow_match(server);
    return true;
}

bool myr_phases_begin(myr_server *server, myr_error *error) {
    const myr_server_config *config = &server->config;
    myr_settings_init(server);
    server->speed_percent = config->speed_percent;
    server->stops_after_match = config->skip_lobby || config->has_last_tick;
    if (!config->resume_path) {
        if (config->skip_lobby) return open_match(server, &config->setup, MYR_AWAIT_COUNT, error);
        return myr_match_check_files(config, error) && myr_settings_reset(server, error);
    }
    if (!open_match(server, NULL, config->skip_lobby ? MYR_AWAIT_COUNT : MYR_AWAIT_RETURN, error))
        return false;
    myr_text_clean(server->settings.scenario, sizeof server->settings.scenario, server->match->resumed.title);
    server->next_settings = server->first_settings;
    server->has_next_settings = true;
    return true;
}

bool myr_phases_force_start(myr_server *server, myr_error *error) {
    if (server->phase == MYR_PHASE_PLAYING) return MYR_FAIL(error, "the match has already begun");
    if (!server->match && !myr_settings_can_start(server, error)) return false;
    server->start_is_forced = true;
    return true;
}

bool myr_phases_go_on_with(myr_server *server, const myr_lobby_settings *settings, myr_error *error) {
    if (!server->match) return myr_settings_change(server, settings, error);
    if (server->config.has_last_tick || server->agones)
        return MYR_FAIL(error, "this server plays only one match");
    server->stops_after_match = false;
    server->next_settings = *settings;
    server->has_next_settings = true;
    myr_runner_end(server->match->runner);
    return true;
}

uint8_t myr_phases_countdown_seconds(const myr_server *server) {
    if (server->phase != MYR_PHASE_COUNTDOWN || server->now_ns >= server->countdown_ends_ns) return 0;
    return (uint8_t)((server->countdown_ends_ns - server->now_ns - 1) / MYR_NS_PER_SECOND + 1);
}

static bool is_start_wanted(myr_server *server) {
    uint32_t players = 0;
    uint32_t ready = 0;
    MYR_EACH_MEMBER(member, server) {
        players += member->seat != MYR_SPECTATOR;
        ready += member->seat != MYR_SPECTATOR && member->ready;
    }
    myr_error obstacle;
    if (!server->start_is_forced && (!players || ready < players)) return false;
    if (myr_settings_can_start(server, &obstacle)) return true;
    server->start_is_forced = false;
    return false;
}

static void start_from_lobby(myr_server *server) {
    myr_setup_options setup = myr_settings_for_match(server);
    myr_error error;
    MYR_EACH_MEMBER(member, server) member->ready = false;
    if (open_match(server, &setup, MYR_AWAIT_LOADING, &error)) {
        myr_match_launch(server->match);
        return;
    }
    MYR_ERROR("the match cannot start: %s", error.text);
    MYR_ANNOUNCE(server, "the match cannot start: %s", error.text);
    server->phase = MYR_PHASE_LOBBY;
    server->start_is_forced = false;
}

static void reset_if_empty(myr_server *server) {
    if (!server->needs_reset || myr_members_count(server)) return;
    server->needs_reset = server->start_is_forced = false;
    myr_error error;
    if (!myr_settings_reset(server, &error)) MYR_ERROR("the lobby cannot be reset: %s", error.text);
}

static void advance_lobby(myr_server *server) {
    reset_if_empty(server);
    if (!is_start_wanted(server)) {
        server->phase = MYR_PHASE_LOBBY;
        return;
    }
    if (server->phase == MYR_PHASE_LOBBY) {
        // Somebody alone needs no warning.
        server->phase = MYR_PHASE_COUNTDOWN;
        server->countdown_ends_ns =
            myr_ms_after(server->now_ns, myr_members_count(server) > 1 ? COUNTDOWN_MS : 0);
    }
    if (server->now_ns >= server->countdown_ends_ns) start_from_lobby(server);
}

// A match with seats for people does not go on unseen, even if nobody had taken one.
static bool are_players_back(myr_server *server, uint32_t following) {
    for (int seat = 0; seat < (int)server->seat_count; seat++) {
        const myr_seat_state *state = &server->seats[seat];
        if (state->closed || state->bot || myr_seat_is_defeated(server, seat)) continue;
        const myr_member *occupant = myr_seat_occupant(server, seat);
        if (!following || (state->holder.has_token && !(occupant && occupant->following == MYR_FOLLOWING)))
            return false;
    }
    return true;
}

static bool is_wait_over(myr_server *server) {
    uint32_t following = 0;
    uint32_t players_loading = 0;
    MYR_EACH_MEMBER(member, server) {
        following += member->following == MYR_FOLLOWING;
        players_loading += member->following != MYR_FOLLOWING && member->seat != MYR_SPECTATOR;
    }
    switch (server->awaited) {
    case MYR_AWAIT_COUNT: return following >= server->config.wait_for;
    case MYR_AWAIT_LOADING: return !players_loading && (following || !myr_members_count(server));
    default: return are_players_back(server, following);
    }
}

static bool is_still_playing(const myr_server *server, const myr_member *member) {
    return member->seat != MYR_SPECTATOR && !myr_seat_is_defeated(server, member->seat);
}

// With nobody playing, the host may pause the bots.
bool myr_phases_has_vote(myr_server *server, const myr_member *member) {
    if (is_still_playing(server, member)) return true;
    MYR_EACH_MEMBER(other, server) {
        if (is_still_playing(server, other)) return false;
    }
    return member->id == server->host_id;
}

static void settle_vote(myr_server *server, bool paused) {
    server->paused_by_vote = paused;
    MYR_EACH_MEMBER(member, server) member->wants_pause = paused;
}

static void announce_pause(myr_server *server, bool paused) {
    if (paused) myr_runner_save(server->match->runner);
    MYR_INFO(paused ? "paused at tick %u" : "going on from tick %u", server->match_status.tick);
    MYR_ANNOUNCE(server, paused ? "the match is paused" : "the match goes on");
}

void myr_phases_pause_by_admin(myr_server *server, bool paused) {
    if (paused != (server->paused_by_admin || server->paused_by_vote)) announce_pause(server, paused);
    server->paused_by_admin = paused;
    settle_vote(server, false);
}

// A pause lasts while more than half want it, so one of two players can neither force nor prolong it.
static void count_pause_votes(myr_server *server) {
    uint32_t voters = 0;
    uint32_t in_favour = 0;
    MYR_EACH_MEMBER(member, server) {
        if (!myr_phases_has_vote(server, member)) continue;
        voters++;
        in_favour += member->wants_pause;
    }
    bool paused = 2 * in_favour > voters;
    if (paused == server->paused_by_vote || server->paused_by_admin) return;
    settle_vote(server, paused);
    announce_pause(server, paused);
}

// Only a match that people were in, and that a lobby follows.
static bool is_deserted(myr_server *server) {
    if (server->config.skip_lobby || server->config.has_last_tick || server->phase != MYR_PHASE_PLAYING ||
        server->paused_by_admin || !server->needs_reset || myr_members_count(server))
        return false;
    return !server->last_drop_ns ||
           server->now_ns >= myr_ms_after(server->last_drop_ns, server->config.reset_seconds * 1000ULL);
}

static void steer_match(myr_server *server) {
    myr_runner *runner = server->match->runner;
    if (server->phase == MYR_PHASE_WAITING && (server->start_is_forced || is_wait_over(server))) {
        server->phase = MYR_PHASE_PLAYING;
        server->start_is_forced = false;
        MYR_INFO("playing %s from tick %u, with %u units", server->settings.scenario,
                 server->match_status.tick, server->match_status.units);
    }
    count_pause_votes(server);
    bool runs = server->phase == MYR_PHASE_PLAYING && !server->paused_by_vote && !server->paused_by_admin;
    myr_runner_set_speed(runner, runs ? server->speed_percent : 0);
    if (server->stop_is_asked || is_deserted(server)) myr_runner_end(runner);
}

static void note_end(myr_server *server) {
    server->match_ended_ns = server->now_ns;
    if (server->match_status.hook_stopped_it) server->stop_is_asked = true;
    myr_metrics_add(server->metrics, MYR_METRIC_MATCHES, 1);
    const myr_result *result = myr_runner_result(server->match->runner);
    if (!result->outcome.decided)
        MYR_INFO("the match ended undecided at tick %u", result->last_tick);
    else if (result->outcome.winning_team < 0)
        MYR_INFO("the match was drawn at tick %u", result->outcome.tick);
    else
        MYR_INFO("team %d won at tick %u", result->outcome.winning_team, result->outcome.tick);
}

static void return_to_lobby(myr_server *server) {
    server->phase = MYR_PHASE_LOBBY;
    server->paused_by_admin = server->start_is_forced = false;
    settle_vote(server, false);
    for (int seat = 0; seat < (int)server->seat_count; seat++) {
        if (!server->seats[seat].holder.has_token || myr_seat_occupant(server, seat)) continue;
        myr_seat_release(server, seat);
        server->seats[seat].bot = MYR_NO_BOT;
    }
    myr_lobby_settings settings = server->has_next_settings ? server->next_settings : server->settings;
    settings.seed++; // so that a rematch is another match
    server->needs_reset &= !server->has_next_settings;
    server->has_next_settings = false;
    myr_error error;
    if (myr_settings_change(server, &settings, &error)) return;
    MYR_WARNING("%s", error.text);
    if (!myr_settings_change(server, &server->first_settings, &error)) MYR_ERROR("%s", error.text);
}

static void close_match(myr_server *server) {
    MYR_EACH_MEMBER(member, server) myr_delivery_withdraw(server, member);
    server->failed = !myr_match_close(server->match, &server->failure);
    server->match = NULL;
    server->match_status = (myr_runner_status){0};
    server->match_ended_ns = 0;
    if (server->failed || server->stops_after_match || server->agones) server->stop_is_asked = true;
    if (!server->stop_is_asked) return_to_lobby(server);
}

static void advance_match(myr_server *server) {
    server->match_status = myr_runner_get_status(server->match->runner);
    if (!server->match_status.is_over) {
        steer_match(server);
        return;
    }
    if (!server->match_ended_ns) note_end(server);
    if (myr_delivery_is_done(server) || server->now_ns >= myr_ms_after(server->match_ended_ns, RESULT_MS))
        close_match(server);
}

static bool say_goodbye(myr_server *server) {
    if (!server->listener) return false;
    if (!server->goodbye_ends_ns) server->goodbye_ends_ns = myr_ms_after(myr_now_ns(), GOODBYE_MS);
    myr_listener_close_all(server->listener, MYR_DISCONNECT_STOPPING);
    return !myr_listener_is_quiet(server->listener) && server->now_ns < server->goodbye_ends_ns;
}

bool myr_phases_advance(myr_server *server) {
    if (server->match) advance_match(server);
    if (server->match) return true;
    if (server->stop_is_asked) return say_goodbye(server);
    advance_lobby(server);
    return true;
}
