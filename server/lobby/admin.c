#include "server/lobby/admin.h"

#include <stdio.h>
#include <string.h>

#include "server/lobby/chat.h"
#include "server/lobby/members.h"
#include "server/lobby/moderation.h"
#include "server/lobby/named_save.h"
#include "server/lobby/phases.h"
#include "server/lobby/rotation.h"
#include "server/lobby/saving.h"
#include "server/lobby/seats.h"
#include "server/lobby/settings.h"
#include "shared/ai/ai.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

static bool take_seat(myr_admin_command *it, int *seat) {
    int64_t number = 0;
    if (!myr_parse_integer(myr_admin_command_take_word(it), &number) || number < 0 ||
        number >= MYR_MAX_PLAYERS)
        return MYR_FAIL(it->error, "name a seat from 0 to %d", MYR_MAX_PLAYERS - 1);
    *seat = (int)number;
    return true;
}

static bool need_match(const myr_admin_command *it) {
    return (it->lobby->match && !it->lobby->match->ended_ns) || MYR_FAIL(it->error, "no match is running");
}

static void describe_member(const myr_admin_command *it, const myr_member *member) {
    char place[32] = "spectator";
    if (member->seat != MYR_SPECTATOR)
        snprintf(place, sizeof place, "seat %d, team %u", member->seat, it->lobby->seats[member->seat].team);
    myr_admin_command_answer(it, "#%u %s: %s, %s, ping %u ms%s%s%s", member->id, member->name, place,
                             myr_address_format(member->connection->address).text,
                             myr_peer_get_status(member->connection->link.peer).round_trip_ms,
                             member->id == it->lobby->host_id ? ", host" : "",
                             member->is_admin ? ", admin" : "",
                             it->lobby->now_ns < member->muted_until_ns ? ", muted" : "");
}

static bool status(myr_admin_command *it) {
    myr_lobby *lobby = it->lobby;
    const myr_runner_status *match = lobby->match ? &lobby->match->status : &(myr_runner_status){0};
    myr_admin_command_answer(
        it, "%s%s: %s%s%s, tick %u, %u units, %.1f ms a tick, speed %g, %u clients",
        myr_phase_name(lobby->phase), lobby->paused_by_vote || lobby->paused_by_admin ? " (paused)" : "",
        lobby->settings.scenario, lobby->settings.map[0] ? " on " : "", lobby->settings.map, match->tick,
        match->units, match->tick_microseconds / 1000.0, (double)lobby->speed_percent / MYR_NORMAL_SPEED,
        myr_members_count(lobby));
    MYR_EACH_MEMBER(member, lobby) describe_member(it, member);
    for (int seat = 0; seat < (int)lobby->seat_count; seat++) {
        const myr_seat_state *state = &lobby->seats[seat];
        if (state->bot) myr_admin_command_answer(it, "seat %d, team %u: a bot", seat, state->team);
        if (state->holder.has_token && !myr_seat_occupant(lobby, seat))
            myr_admin_command_answer(it, "seat %d, team %u: held for %s, who is away", seat, state->team,
                                     state->holder.name);
    }
    return true;
}

static bool say(myr_admin_command *it) {
    return myr_chat_send(it->lobby, NULL, it->argument, false, it->error);
}

static bool pause_match(myr_admin_command *it) {
    if (!need_match(it)) return false;
    myr_phases_pause_by_admin(it->lobby, true);
    return myr_admin_command_answer(it, "paused; resume goes on");
}

static bool resume_match(myr_admin_command *it) {
    if (!need_match(it)) return false;
    myr_phases_pause_by_admin(it->lobby, false);
    return (it->lobby->phase == MYR_PHASE_PLAYING || myr_phases_force_start(it->lobby, it->error)) &&
           myr_admin_command_answer(it, "going on");
}

static bool start(myr_admin_command *it) {
    return myr_phases_force_start(it->lobby, it->error) && myr_admin_command_answer(it, "starting");
}

static bool set_speed(myr_admin_command *it) {
    double speed = 0;
    bool is_number = myr_parse_number(it->argument, &speed) && speed > 0 && speed < MYR_FASTEST_SPEED;
    return myr_phases_set_speed(it->lobby, is_number ? (uint32_t)(speed * MYR_NORMAL_SPEED + 0.5) : 0,
                                it->error) &&
           myr_admin_command_answer(it, "speed %g", speed);
}

static bool free_seat(myr_admin_command *it) {
    int seat = 0;
    return take_seat(it, &seat) && myr_members_free_seat(it->lobby, seat, it->error) &&
           myr_admin_command_answer(it, "seat %d is free", seat);
}

static bool set_bot(myr_admin_command *it) {
    int seat = 0;
    if (!take_seat(it, &seat)) return false;
    int level = it->argument[0] ? myr_bot_level_from_name(it->argument) : MYR_NORMAL_BOT;
    if (level < 0) return MYR_FAIL(it->error, "a bot is easy, normal, hard, rush or none");
    return myr_seat_set_bot(it->lobby, seat, (uint32_t)level, it->error) &&
           myr_admin_command_answer(it, "bot in seat %d: %s", seat, myr_bot_level_name((myr_bot_level)level));
}

static bool save(myr_admin_command *it) {
    if (!need_match(it)) return false;
    const myr_match *match = it->lobby->match;
    if (!match->recorder) return MYR_FAIL(it->error, "this match is not being recorded");
    if (*it->argument) return myr_named_save_begin(it->lobby, it->admin, it->argument, it->error);
    myr_saving_save(it->lobby, it->admin);
    const char *path = myr_recorder_path(match->recorder);
    return myr_admin_command_answer(it, "saving to %s", it->admin ? myr_path_name(path) : path);
}

static bool end(myr_admin_command *it) {
    if (!need_match(it)) return false;
    myr_runner_end(it->lobby->match->runner);
    return myr_admin_command_answer(it, "ending the match");
}

static bool next_map(myr_admin_command *it) {
    myr_lobby_settings settings = it->lobby->settings;
    bool rotates = !it->argument[0] && it->lobby->rotation.count;
    if (rotates) myr_rotation_advance(it->lobby, &settings);
    return (rotates || myr_settings_name_next_map(it->lobby, it->argument, &settings, it->error)) &&
           myr_phases_go_on_with(it->lobby, &settings, it->error) &&
           myr_admin_command_answer(it, "the next map is %s",
                                    settings.map[0] ? settings.map : settings.scenario);
}

static bool stop(myr_admin_command *it) {
    it->lobby->is_stopping = true;
    return myr_admin_command_answer(it, "stopping");
}

static bool help(myr_admin_command *it);

static const struct {
    const char *name, *argument, *about;
    bool (*run)(myr_admin_command *it);
} commands[] = {
    {"status", "", "the match, and who is here", status},
    {"say", "TEXT", "chat as the server", say},
    {"kick", "WHO [REASON]", "drop a client, by name or #id, and free their seat", myr_moderation_kick},
    {"ban", "WHO [TIME] [REASON]",
     "the same, and refuse their address, for 30m, 7d or for good. WHO may have left, or be an address",
     myr_moderation_ban},
    {"unban", "NAME|ADDRESS", "lift a ban", myr_moderation_unban},
    {"bans", "", "list the bans", myr_moderation_list_bans},
    {"mute", "WHO [TIME] [REASON]", "refuse their chat", myr_moderation_mute},
    {"unmute", "WHO", "allow it again", myr_moderation_unmute},
    {"free", "SEAT", "let anyone take a seat", free_seat},
    {"bot", "SEAT [LEVEL]", "give a seat to a bot: easy, normal, hard, rush or none", set_bot},
    {"start", "", "start without waiting for anyone", start},
    {"pause", "", "pause, whatever the players want", pause_match},
    {"resume", "", "go on", resume_match},
    {"speed", "TIMES", "from 0.5 to 4", set_speed},
    {"save", "[NAME]", "write a full state to the match file, and with a name keep a copy", save},
    {"end", "", "end the match undecided", end},
    {"next map", "[NAME]", "end the match, and open the lobby with the next or the named map", next_map},
    {"stop", "", "end the match, tell the clients, and exit", stop},
    {"help", "", "this list", help},
};

static bool help(myr_admin_command *it) {
    for (size_t i = 0; i < MYR_COUNT_OF(commands); i++)
        myr_admin_command_answer(it, "%-8s %-19s %s", commands[i].name, commands[i].argument,
                                 commands[i].about);
    return true;
}

bool myr_admin_run(myr_lobby *lobby, myr_member *admin, const char *line, myr_error *error) {
    char copy[MYR_MAX_CHAT_BYTES];
    myr_text_copy(copy, sizeof copy, line);
    char *text = myr_text_trim(copy);
    if (admin) MYR_INFO("command from %s: %s", admin->name, text);
    for (size_t i = 0; i < MYR_COUNT_OF(commands); i++) {
        myr_admin_command it = {lobby, admin, myr_admin_command_text_after(text, commands[i].name), error};
        if (!it.argument) continue;
        if (it.argument[0] && !commands[i].argument[0])
            return MYR_FAIL(error, "%s takes no argument", commands[i].name);
        return commands[i].run(&it);
    }
    return MYR_FAIL(error, "\"%s\" is no command; help lists them", text);
}
