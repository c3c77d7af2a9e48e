#include "server/lobby/phases.h"

#include <string.h>

#include "server/lobby/chat.h"
#include "server/lobby/choices.h"
#include "server/lobby/delivery.h"
#include "server/lobby/desertion.h"
#include "server/lobby/members.h"
#include "server/lobby/recovery.h"
#include "server/lobby/reporting.h"
#include "server/lobby/rotation.h"
#include "server/lobby/saving.h"
#include "server/lobby/seats.h"
#include "server/lobby/settings.h"
#include "server/ops/results.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

enum { COUNTDOWN_MS = 3000, RESULT_MS = 3500, DISCONNECT_MS = 700 };

static void describe_new_match(myr_lobby *lobby) {
    const myr_scenario *scenario = lobby->match->scenario;
    lobby->played = (myr_played){.seed = scenario->seed, .has_seed = true};
    myr_text_copy(lobby->played.map, sizeof lobby->played.map,
                  lobby->settings.map[0] ? lobby->settings.map : scenario->map->name);
    myr_report_map(lobby, scenario);
}

// A server that restarts itself finds the file that --record names taken by its last run.
static bool must_record_as_named(const myr_lobby *lobby) {
    return lobby->matches_opened == 0 && !lobby->config.options.recovers;
}

static bool open_match(myr_lobby *lobby, const myr_match_options *options, const myr_setup_options *setup,
                       myr_awaited awaited, myr_error *error) {
    lobby->match = myr_match_open(&(myr_match_config){.options = options,
                                                      .setup = setup,
                                                      .title = lobby->settings.scenario,
                                                      .is_first = !setup || must_record_as_named(lobby),
                                                      .metrics = lobby->config.metrics,
                                                      .wake = lobby->config.wake},
                                  error);
    if (!lobby->match) return false;
    lobby->matches_opened++;
    lobby->opened_ns = myr_now_ns();
    lobby->phase = MYR_PHASE_WAITING;
    lobby->awaited = awaited;
    lobby->start_is_forced = false;
    lobby->last_drop_ns = 0;
    myr_seats_follow_match(lobby);
    if (setup) describe_new_match(lobby);
    myr_recovery_note_match(lobby);
    return true;
}

static bool resume(myr_lobby *lobby, const myr_match_options *options, myr_error *error) {
    myr_recovery_recall(lobby, options->resume_path);
    if (!open_match(lobby, options, NULL,
                    lobby->config.options.skip_lobby ? MYR_AWAIT_COUNT : MYR_AWAIT_RETURN, error))
        return false;
    myr_text_clean(lobby->settings.scenario, sizeof lobby->settings.scenario, lobby->match->resumed.title);
    myr_text_copy(lobby->settings.map, sizeof lobby->settings.map, lobby->played.map);
    if (lobby->played.has_seed) lobby->settings.seed = lobby->played.seed;
    lobby->next_settings = lobby->first_settings;
    lobby->next_settings.seed = lobby->settings.seed;
    if (lobby->rotation.count) myr_rotation_advance(lobby, &lobby->next_settings);
    lobby->has_next_settings = true;
    return true;
}

static bool recover(myr_lobby *lobby) {
    const myr_match_options *options = myr_recovery_begin(lobby);
    myr_error error;
    if (!options || resume(lobby, options, &error)) return options;
    MYR_ERROR("the last match cannot be recovered: %s", error.text);
    myr_recovery_forget(lobby);
    return false;
}

static bool is_file_name(const char *name) {
    return name && strpbrk(name, "/.");
}

// Listing the shipped files takes a moment, which is put off unless a name depends on it.
static bool read_configuration(myr_lobby *lobby, myr_error *error) {
    const myr_lobby_config *config = &lobby->config;
    bool has_own_files = is_file_name(config->setup.scenario) || is_file_name(config->setup.map);
    bool needs_choices = config->options.library || (has_own_files && !config->options.skip_lobby);
    if (needs_choices && !myr_choices_load(lobby, error)) return false;
    myr_settings_read_first(lobby);
    if (!myr_rotation_load(lobby, error)) return false;
    lobby->settings = lobby->first_settings;
    lobby->speed_percent = config->options.speed_percent;
    lobby->stops_after_match = config->options.skip_lobby || config->match->has_last_tick;
    return !config->options.results_path || myr_results_check(config->options.results_path, error) ||
           MYR_FAIL_IN(error, "--results");
}

bool myr_phases_begin(myr_lobby *lobby, myr_error *error) {
    const myr_lobby_config *config = &lobby->config;
    if (!read_configuration(lobby, error)) return false;
    if (recover(lobby)) return true;
    if (config->match->resume_path) return resume(lobby, config->match, error);
    if (config->options.skip_lobby)
        return open_match(lobby, config->match, &config->setup, MYR_AWAIT_COUNT, error);
    return (!must_record_as_named(lobby) || myr_match_check_files(config->match, error)) &&
           myr_settings_restore_first(lobby, error);
}

bool myr_phases_force_start(myr_lobby *lobby, myr_error *error) {
    if (lobby->phase == MYR_PHASE_PLAYING) return MYR_FAIL(error, "the match has already begun");
    if (!lobby->match && !myr_settings_can_start(lobby, error)) return false;
    lobby->start_is_forced = true;
    return true;
}

bool myr_phases_go_on_with(myr_lobby *lobby, const myr_lobby_settings *settings, myr_error *error) {
    if (!lobby->match) return myr_settings_change(lobby, settings, error);
    if (lobby->config.match->has_last_tick || lobby->plays_one_match)
        return MYR_FAIL(error, "this server plays only one match");
    lobby->stops_after_match = false;
    lobby->next_settings = *settings;
    lobby->has_next_settings = true;
    myr_runner_end(lobby->match->runner);
    return true;
}

static bool is_start_wanted(myr_lobby *lobby) {
    uint32_t players = 0;
    uint32_t ready = 0;
    MYR_EACH_MEMBER(member, lobby) {
        players += member->seat != MYR_SPECTATOR;
        ready += member->seat != MYR_SPECTATOR && member->ready;
    }
    myr_error obstacle;
    if (!lobby->start_is_forced && (!players || ready < players)) return false;
    if (myr_settings_can_start(lobby, &obstacle)) return true;
    lobby->start_is_forced = false;
    return false;
}

static void start_from_lobby(myr_lobby *lobby) {
    myr_setup_options setup = myr_settings_for_match(lobby);
    myr_error error;
    MYR_EACH_MEMBER(member, lobby) {
        member->ready = false;
        member->wanted_speed_percent = 0;
    }
    if (open_match(lobby, lobby->config.match, &setup, MYR_AWAIT_LOADING, &error)) {
        myr_match_launch(lobby->match);
        uint64_t flushes_before = lobby->flushes_asked;
        myr_saving_flush(lobby);
        MYR_EACH_MEMBER(member, lobby) myr_saving_hold_answers(lobby, member, flushes_before);
        return;
    }
    MYR_ERROR("the match cannot start: %s", error.text);
    myr_chat_hide_paths(&error);
    MYR_ANNOUNCE(lobby, "the match cannot start: %s", error.text);
    lobby->phase = MYR_PHASE_LOBBY;
    lobby->start_is_forced = false;
}

static void reset_if_empty(myr_lobby *lobby) {
    if (!lobby->needs_reset || myr_members_count(lobby)) return;
    lobby->needs_reset = lobby->start_is_forced = false;
    myr_error error;
    if (!myr_settings_restore_first(lobby, &error)) MYR_ERROR("the lobby cannot be reset: %s", error.text);
}

static void advance_lobby(myr_lobby *lobby) {
    reset_if_empty(lobby);
    if (!is_start_wanted(lobby)) {
        lobby->phase = MYR_PHASE_LOBBY;
        return;
    }
    if (lobby->phase == MYR_PHASE_LOBBY) {
        // Somebody alone needs no warning.
        lobby->phase = MYR_PHASE_COUNTDOWN;
        lobby->countdown_ends_ns =
            myr_ms_after(lobby->now_ns, myr_members_count(lobby) > 1 ? COUNTDOWN_MS : 0);
    }
    if (lobby->now_ns >= lobby->countdown_ends_ns) start_from_lobby(lobby);
}

// A match with seats for people does not go on unseen, even if nobody had taken one.
static bool are_players_back(myr_lobby *lobby, uint32_t streaming) {
    for (int seat = 0; seat < (int)lobby->seat_count; seat++) {
        const myr_seat_state *state = &lobby->seats[seat];
        if (state->closed || state->bot || myr_seat_is_defeated(lobby, seat)) continue;
        const myr_member *occupant = myr_seat_occupant(lobby, seat);
        if (!streaming ||
            (state->holder.has_token && !(occupant && occupant->load_state == MYR_LOAD_STREAMING)))
            return false;
    }
    return true;
}

static bool is_wait_over(myr_lobby *lobby) {
    uint32_t streaming = 0;
    uint32_t players_loading = 0;
    MYR_EACH_MEMBER(member, lobby) {
        streaming += member->load_state == MYR_LOAD_STREAMING;
        players_loading += member->load_state != MYR_LOAD_STREAMING && member->seat != MYR_SPECTATOR;
    }
    switch (lobby->awaited) {
    case MYR_AWAIT_COUNT: return streaming >= lobby->config.options.wait_for;
    case MYR_AWAIT_LOADING: return !players_loading && (streaming || !myr_members_count(lobby));
    default: return are_players_back(lobby, streaming) || myr_recovery_has_waited_enough(lobby);
    }
}

static bool is_still_playing(const myr_lobby *lobby, const myr_member *member) {
    return member->seat != MYR_SPECTATOR && !myr_seat_is_defeated(lobby, member->seat);
}

// With nobody playing, the host may pause the bots.
bool myr_phases_has_vote(myr_lobby *lobby, const myr_member *member) {
    if (is_still_playing(lobby, member)) return true;
    MYR_EACH_MEMBER(other, lobby) {
        if (is_still_playing(lobby, other)) return false;
    }
    return member->id == lobby->host_id;
}

static void settle_vote(myr_lobby *lobby, bool paused) {
    lobby->paused_by_vote = paused;
    MYR_EACH_MEMBER(member, lobby) member->wants_pause = paused;
}

static void announce_pause(myr_lobby *lobby, bool paused) {
    MYR_INFO(paused ? "paused at tick %u" : "going on from tick %u", lobby->match->status.tick);
    MYR_ANNOUNCE(lobby, paused ? "the match is paused" : "the match goes on");
}

void myr_phases_pause_by_admin(myr_lobby *lobby, bool paused) {
    if (paused != (lobby->paused_by_admin || lobby->paused_by_vote)) announce_pause(lobby, paused);
    lobby->paused_by_admin = paused;
    settle_vote(lobby, false);
}

// A pause lasts while more than half want it, so one of two players can neither force nor prolong it. With
// nobody left to vote, it stays as it is.
static void count_pause_votes(myr_lobby *lobby) {
    uint32_t voters = 0;
    uint32_t in_favour = 0;
    MYR_EACH_MEMBER(member, lobby) {
        if (!myr_phases_has_vote(lobby, member)) continue;
        voters++;
        in_favour += member->wants_pause;
    }
    bool paused = 2 * in_favour > voters;
    if (!voters || paused == lobby->paused_by_vote || lobby->paused_by_admin) return;
    settle_vote(lobby, paused);
    announce_pause(lobby, paused);
}

static void control_match(myr_lobby *lobby) {
    myr_runner *runner = lobby->match->runner;
    if (lobby->phase == MYR_PHASE_WAITING && (lobby->start_is_forced || is_wait_over(lobby))) {
        lobby->phase = MYR_PHASE_PLAYING;
        lobby->start_is_forced = false;
        MYR_INFO("playing %s from tick %u, with %u units", lobby->settings.scenario,
                 lobby->match->status.tick, lobby->match->status.units);
    }
    count_pause_votes(lobby);
    bool runs = lobby->phase == MYR_PHASE_PLAYING && !lobby->paused_by_vote && !lobby->paused_by_admin;
    myr_runner_set_speed(runner, runs ? lobby->speed_percent : 0);
    if (lobby->is_stopping || myr_match_is_deserted(lobby)) myr_runner_end(runner);
}

static void pass_notices_on(myr_lobby *lobby) {
    for (myr_notice notice; myr_runner_take_notice(lobby->match->runner, &notice);) {
        myr_member *player = notice.player == MYR_NOBODY ? NULL : myr_seat_occupant(lobby, notice.player);
        if (notice.player == MYR_NOBODY) MYR_ANNOUNCE(lobby, "%s", notice.text);
        if (player) myr_chat_answer(player, MYR_SERVER_NOTICE, notice.text);
    }
}

// A server that was started for this one match has failed with it. Any other goes back to its lobby.
static void report_script_failure(myr_lobby *lobby) {
    const char *failure = myr_runner_script_failure(lobby->match->runner);
    MYR_ANNOUNCE(lobby, "the script has failed: %s", failure);
    if (lobby->stops_after_match) {
        lobby->failed = true;
        myr_error_set(&lobby->failure, "%s", failure);
    } else {
        MYR_ERROR("%s", failure);
    }
}

static void note_end(myr_lobby *lobby) {
    lobby->match->ended_ns = lobby->now_ns;
    if (lobby->match->status.hook_stopped_it) lobby->is_stopping = true;
    if (lobby->match->status.script_failed) report_script_failure(lobby);
    if (lobby->match->status.end_is_unwritten)
        MYR_ANNOUNCE(lobby, "the end of the match could not be written to its file");
    myr_metrics_add(lobby->config.metrics, MYR_METRIC_MATCHES, 1);
    myr_report_result(lobby);
}

static void return_to_lobby(myr_lobby *lobby) {
    lobby->phase = MYR_PHASE_LOBBY;
    lobby->paused_by_admin = lobby->start_is_forced = false;
    settle_vote(lobby, false);
    for (int seat = 0; seat < (int)lobby->seat_count; seat++) {
        if (myr_seat_occupant(lobby, seat)) continue;
        if (lobby->seats[seat].holder.has_token) lobby->seats[seat].bot = MYR_NO_BOT;
        myr_seat_release(lobby, seat);
    }
    myr_lobby_settings settings = lobby->has_next_settings ? lobby->next_settings : lobby->settings;
    if (lobby->rotation.count && !lobby->has_next_settings) myr_rotation_advance(lobby, &settings);
    settings.seed++; // so that a rematch is another match
    lobby->needs_reset &= !lobby->has_next_settings;
    lobby->has_next_settings = false;
    myr_error error;
    if (myr_settings_change(lobby, &settings, &error)) return;
    // A file may have been changed or removed since the server started.
    for (uint32_t tries = lobby->rotation.count; tries > 0; tries--) {
        myr_rotation_advance(lobby, &settings);
        if (myr_settings_change(lobby, &settings, &error)) return;
    }
    if (!myr_settings_change(lobby, &lobby->first_settings, &error)) MYR_ERROR("%s", error.text);
}

static void close_match(myr_lobby *lobby) {
    MYR_EACH_MEMBER(member, lobby) myr_delivery_withdraw(lobby, member);
    uint32_t last_tick = lobby->match->status.tick;
    myr_match_closing closing = myr_match_close(lobby->match, &lobby->failure);
    lobby->match = NULL;
    myr_recovery_forget(lobby);
    lobby->failed |= closing != MYR_FILES_FINISHED;
    myr_saving_end(lobby, last_tick, closing == MYR_RECORDING_UNFINISHED ? &lobby->failure : NULL);
    // A full disk is no reason to send the players away. The exit status tells of it in the end.
    if (closing == MYR_DUMP_UNFINISHED || lobby->stops_after_match || lobby->plays_one_match)
        lobby->is_stopping = true;
    if (lobby->is_stopping) return;
    if (closing == MYR_RECORDING_UNFINISHED) MYR_ERROR("%s", lobby->failure.text);
    return_to_lobby(lobby);
}

static void advance_match(myr_lobby *lobby) {
    lobby->match->status = myr_runner_get_status(lobby->match->runner);
    pass_notices_on(lobby);
    if (!lobby->match->status.is_over) {
        control_match(lobby);
        return;
    }
    if (!lobby->match->ended_ns) note_end(lobby);
    if (myr_delivery_is_done(lobby) || lobby->now_ns >= myr_ms_after(lobby->match->ended_ns, RESULT_MS))
        close_match(lobby);
}

static bool disconnect_clients(myr_lobby *lobby) {
    if (!lobby->listener) return false;
    if (!lobby->disconnect_by_ns) lobby->disconnect_by_ns = myr_ms_after(myr_now_ns(), DISCONNECT_MS);
    myr_listener_close_all(lobby->listener, MYR_DISCONNECT_STOPPING);
    return !myr_listener_is_quiet(lobby->listener) && lobby->now_ns < lobby->disconnect_by_ns;
}

bool myr_phases_advance(myr_lobby *lobby) {
    if (!lobby->is_stopping && myr_server_is_deserted(lobby)) {
        MYR_INFO("stopping, since nobody is using this server");
        lobby->is_stopping = true;
    }
    if (lobby->match) advance_match(lobby);
    if (lobby->match) return true;
    if (lobby->is_stopping) return disconnect_clients(lobby);
    advance_lobby(lobby);
    return true;
}

static bool check_speed(uint32_t percent, myr_error *error) {
    return (percent >= MYR_SLOWEST_SPEED && percent <= MYR_FASTEST_SPEED) ||
           MYR_FAIL(error, "the speed goes from 0.5 to 4");
}

bool myr_phases_set_speed(myr_lobby *lobby, uint32_t percent, myr_error *error) {
    if (!check_speed(percent, error)) return false;
    if (lobby->match && percent != lobby->speed_percent)
        MYR_ANNOUNCE(lobby, "the speed is now %g", (double)percent / MYR_NORMAL_SPEED);
    lobby->speed_percent = percent;
    MYR_EACH_MEMBER(member, lobby) member->wanted_speed_percent = 0;
    return true;
}

bool myr_phases_ask_for_speed(myr_lobby *lobby, myr_member *member, uint32_t percent, myr_error *error) {
    if (!check_speed(percent, error)) return false;
    member->wanted_speed_percent = percent;
    if (percent == lobby->speed_percent) return true;
    bool is_agreed = true;
    MYR_EACH_MEMBER(other, lobby) {
        if (myr_phases_has_vote(lobby, other) && other->wanted_speed_percent != percent) is_agreed = false;
    }
    if (is_agreed) return myr_phases_set_speed(lobby, percent, error);
    MYR_ANNOUNCE(lobby, "%s asks for speed %g; it changes when every player has asked for it", member->name,
                 (double)percent / MYR_NORMAL_SPEED);
    return true;
}
