#include "server/lobby/admin.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "server/lobby/chat.h"
#include "server/lobby/members.h"
#include "server/lobby/phases.h"
#include "server/lobby/saving.h"
#include "server/lobby/seats.h"
#include "server/lobby/settings.h"
#include "shared/ai/ai.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

typedef struct {
    myr_lobby *lobby;
    myr_member *admin;
    char *argument; // the rest of the line
    myr_error *error;
} command_call;

// Always true, for `return answer(...)`.
MYR_PRINTF(2, 3) static bool answer(const command_call *it, const char *format, ...) {
    char line[MYR_MAX_CHAT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    myr_chat_reply(it->lobby, it->admin, MYR_SERVER_NOTICE, "%s", line);
    return true;
}

// Cuts the first word off the argument.
static const char *take_word(command_call *it) {
    char *word = it->argument;
    char *end = word + strcspn(word, " ");
    it->argument = *end ? myr_text_trim(end + 1) : end;
    *end = 0;
    return word;
}

static bool take_seat(command_call *it, int *seat) {
    int64_t number = 0;
    if (!myr_parse_integer(take_word(it), &number) || number < 0 || number >= MYR_MAX_PLAYERS)
        return MYR_FAIL(it->error, "name a seat from 0 to %d", MYR_MAX_PLAYERS - 1);
    *seat = (int)number;
    return true;
}

// An id comes before a name, so that nobody can hide behind another's id by taking it as a name.
static myr_member *find_member(const command_call *it) {
    int64_t id = 0;
    myr_member *found = NULL;
    if (it->argument[0] == '#' && myr_parse_integer(it->argument + 1, &id) && id > 0 && id <= UINT32_MAX)
        found = myr_members_find(it->lobby, (uint32_t)id);
    MYR_EACH_MEMBER(member, it->lobby) {
        if (!found && myr_names_match(member->name, it->argument)) found = member;
    }
    if (!found)
        myr_error_set(it->error, "nobody here is \"%s\"; give a name or an #id from status", it->argument);
    return found;
}

static bool need_match(const command_call *it) {
    return (it->lobby->match && !it->lobby->match->ended_ns) || MYR_FAIL(it->error, "no match is running");
}

static void describe_member(const command_call *it, const myr_member *member) {
    char place[32] = "spectator";
    if (member->seat != MYR_SPECTATOR)
        snprintf(place, sizeof place, "seat %d, team %u", member->seat, it->lobby->seats[member->seat].team);
    answer(it, "#%u %s: %s, %s, ping %u ms%s%s", member->id, member->name, place,
           myr_address_format(member->connection->address).text,
           myr_peer_get_status(member->connection->link.peer).round_trip_ms,
           member->id == it->lobby->host_id ? ", host" : "", member->is_admin ? ", admin" : "");
}

static bool status(command_call *it) {
    myr_lobby *lobby = it->lobby;
    const myr_runner_status *match = lobby->match ? &lobby->match->status : &(myr_runner_status){0};
    answer(it, "%s%s: %s%s%s, tick %u, %u units, %.1f ms a tick, speed %g, %u clients",
           myr_phase_name(lobby->phase), lobby->paused_by_vote || lobby->paused_by_admin ? " (paused)" : "",
           lobby->settings.scenario, lobby->settings.map[0] ? " on " : "", lobby->settings.map, match->tick,
           match->units, match->tick_microseconds / 1000.0, (double)lobby->speed_percent / MYR_NORMAL_SPEED,
           myr_members_count(lobby));
    MYR_EACH_MEMBER(member, lobby) describe_member(it, member);
    for (int seat = 0; seat < (int)lobby->seat_count; seat++) {
        const myr_seat_state *state = &lobby->seats[seat];
        if (state->bot) answer(it, "seat %d, team %u: a bot", seat, state->team);
        if (state->holder.has_token && !myr_seat_occupant(lobby, seat))
            answer(it, "seat %d, team %u: held for %s, who is away", seat, state->team, state->holder.name);
    }
    return true;
}

static bool kick(command_call *it) {
    myr_member *member = find_member(it);
    if (!member) return false;
    myr_members_expel(it->lobby, member, MYR_DISCONNECT_KICKED);
    return answer(it, "kicked %s", member->name);
}

static bool ban(command_call *it) {
    myr_member *member = find_member(it);
    if (!member) return false;
    myr_address address = member->connection->address;
    bool is_kept = myr_bans_add(it->lobby->bans, address, member->name, it->error);
    if (is_kept)
        answer(it, "banned %s at %s", member->name, myr_address_format(member->connection->address).text);
    myr_members_expel(it->lobby, member, MYR_DISCONNECT_BANNED);
    return is_kept;
}

static bool unban(command_call *it) {
    return myr_bans_remove(it->lobby->bans, it->argument, it->error) &&
           answer(it, "unbanned %s", it->argument);
}

static bool list_bans(command_call *it) {
    const myr_ban *bans = NULL;
    uint32_t count = myr_bans_list(it->lobby->bans, &bans);
    answer(it, "%u banned", count);
    for (uint32_t i = 0; i < count; i++)
        answer(it, "%s %s", myr_address_format(bans[i].address).text, bans[i].name);
    return true;
}

static bool say(command_call *it) {
    return myr_chat_send(it->lobby, NULL, it->argument, false, it->error);
}

static bool pause_match(command_call *it) {
    if (!need_match(it)) return false;
    myr_phases_pause_by_admin(it->lobby, true);
    return answer(it, "paused; resume goes on");
}

static bool resume_match(command_call *it) {
    if (!need_match(it)) return false;
    myr_phases_pause_by_admin(it->lobby, false);
    return (it->lobby->phase == MYR_PHASE_PLAYING || myr_phases_force_start(it->lobby, it->error)) &&
           answer(it, "going on");
}

static bool start(command_call *it) {
    return myr_phases_force_start(it->lobby, it->error) && answer(it, "starting");
}

static bool set_speed(command_call *it) {
    double speed = 0;
    bool is_number = myr_parse_number(it->argument, &speed) && speed > 0 && speed < MYR_FASTEST_SPEED;
    return myr_phases_set_speed(it->lobby, is_number ? (uint32_t)(speed * MYR_NORMAL_SPEED + 0.5) : 0,
                                it->error) &&
           answer(it, "speed %g", speed);
}

static bool free_seat(command_call *it) {
    int seat = 0;
    return take_seat(it, &seat) && myr_members_free_seat(it->lobby, seat, it->error) &&
           answer(it, "seat %d is free", seat);
}

static bool set_bot(command_call *it) {
    int seat = 0;
    if (!take_seat(it, &seat)) return false;
    int level = it->argument[0] ? myr_bot_level_from_name(it->argument) : MYR_NORMAL_BOT;
    if (level < 0) return MYR_FAIL(it->error, "a bot is easy, normal, hard, rush or none");
    return myr_seat_set_bot(it->lobby, seat, (uint32_t)level, it->error) &&
           answer(it, "bot in seat %d: %s", seat, myr_bot_level_name((myr_bot_level)level));
}

static bool save(command_call *it) {
    if (!need_match(it)) return false;
    const myr_match *match = it->lobby->match;
    if (!match->recorder) return MYR_FAIL(it->error, "this match is not being recorded");
    myr_saving_save(it->lobby, it->admin);
    return answer(it, "saving to %s", myr_recorder_path(match->recorder));
}

static bool end(command_call *it) {
    if (!need_match(it)) return false;
    myr_runner_end(it->lobby->match->runner);
    return answer(it, "ending the match");
}

static bool next_map(command_call *it) {
    myr_lobby_settings settings;
    return myr_settings_name_next_map(it->lobby, it->argument, &settings, it->error) &&
           myr_phases_go_on_with(it->lobby, &settings, it->error) &&
           answer(it, "the next map is %s", settings.map);
}

static bool stop(command_call *it) {
    it->lobby->is_stopping = true;
    return answer(it, "stopping");
}

static bool help(command_call *it);

static const struct {
    const char *name, *argument, *about;
    bool (*run)(command_call *it);
} commands[] = {
    {"status", "", "the match, and who is here", status},
    {"say", "TEXT", "chat as the server", say},
    {"kick", "NAME|#ID", "drop a client and free their seat", kick},
    {"ban", "NAME|#ID", "the same, and refuse their address from now on", ban},
    {"unban", "NAME|ADDRESS", "lift a ban", unban},
    {"bans", "", "list the bans", list_bans},
    {"free", "SEAT", "let anyone take a seat", free_seat},
    {"bot", "SEAT [LEVEL]", "give a seat to a bot: easy, normal, hard, rush or none", set_bot},
    {"start", "", "start without waiting for anyone", start},
    {"pause", "", "pause, whatever the players want", pause_match},
    {"resume", "", "go on", resume_match},
    {"speed", "TIMES", "from 0.5 to 4", set_speed},
    {"save", "", "write a full state to the match file", save},
    {"end", "", "end the match undecided", end},
    {"next map", "[NAME]", "end the match, and open the lobby with the next or the named map", next_map},
    {"stop", "", "end the match, tell the clients, and exit", stop},
    {"help", "", "this list", help},
};

static bool help(command_call *it) {
    for (size_t i = 0; i < MYR_COUNT_OF(commands); i++)
        answer(it, "%-8s %-13s %s", commands[i].name, commands[i].argument, commands[i].about);
    return true;
}

// What follows the command's name; NULL if the line is another command's.
static char *argument_after(char *line, const char *name) {
    size_t size = strlen(name);
    return strncasecmp(line, name, size) == 0 && (!line[size] || line[size] == ' ')
               ? myr_text_trim(line + size)
               : NULL;
}

bool myr_admin_run(myr_lobby *lobby, myr_member *admin, const char *line, myr_error *error) {
    char copy[MYR_MAX_CHAT_BYTES];
    myr_text_copy(copy, sizeof copy, line);
    char *text = myr_text_trim(copy);
    if (admin) MYR_INFO("command from %s: %s", admin->name, text);
    for (size_t i = 0; i < MYR_COUNT_OF(commands); i++) {
        command_call it = {lobby, admin, argument_after(text, commands[i].name), error};
        if (!it.argument) continue;
        if (it.argument[0] && !commands[i].argument[0])
            return MYR_FAIL(error, "%s takes no argument", commands[i].name);
        return commands[i].run(&it);
    }
    return MYR_FAIL(error, "\"%s\" is no command; help lists them", text);
}
