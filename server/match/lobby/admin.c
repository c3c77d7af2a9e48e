#include "server/match/lobby/admin.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "server/match/lobby/chat.h"
#include "server/match/lobby/members.h"
#include "server/match/lobby/requests.h"
#include "server/match/lobby/seats.h"
#include "server/match/lobby/settings.h"
#include "server/match/phases.h"
#include "shared/ai/ai.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

typedef struct {
    myr_server *server;
    myr_member *admin;
    char *argument; // the rest of the line
    myr_error *error;
} call;

// Always true, for `return answer(...)`.
MYR_PRINTF(2, 3) static bool answer(const call *it, const char *format, ...) {
    char line[MYR_MAX_CHAT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (it->admin) {
        myr_chat_answer(it->admin, MYR_SERVER_NOTICE, line);
    } else {
        puts(line);
        fflush(stdout);
    }
    return true;
}

// Cuts the first word off the argument.
static const char *take_word(call *it) {
    char *word = it->argument;
    char *end = word + strcspn(word, " ");
    it->argument = *end ? myr_text_trim(end + 1) : end;
    *end = 0;
    return word;
}

static bool take_seat(call *it, int *seat) {
    int64_t number = 0;
    if (!myr_parse_integer(take_word(it), &number) || number < 0 || number >= MYR_MAX_PLAYERS)
        return MYR_FAIL(it->error, "name a seat from 0 to %d", MYR_MAX_PLAYERS - 1);
    *seat = (int)number;
    return true;
}

// An id comes before a name, so that nobody can hide behind another's id by taking it as a name.
static myr_member *find_member(const call *it) {
    int64_t id = 0;
    myr_member *found = NULL;
    if (it->argument[0] == '#' && myr_parse_integer(it->argument + 1, &id) && id > 0 && id <= UINT32_MAX)
        found = myr_members_find(it->server, (uint32_t)id);
    MYR_EACH_MEMBER(member, it->server) {
        if (!found && myr_names_match(member->name, it->argument)) found = member;
    }
    if (!found)
        myr_error_set(it->error, "nobody here is \"%s\"; give a name or an #id from status", it->argument);
    return found;
}

static bool need_match(const call *it) {
    return (it->server->match && !it->server->match_ended_ns) || MYR_FAIL(it->error, "no match is running");
}

static void describe_member(const call *it, const myr_member *member) {
    char place[32] = "spectator";
    if (member->seat != MYR_SPECTATOR)
        snprintf(place, sizeof place, "seat %d, team %u", member->seat, it->server->seats[member->seat].team);
    answer(it, "#%u %s: %s, %s, ping %u ms%s%s", member->id, member->name, place,
           myr_address_format(member->connection->address).text,
           myr_peer_get_status(member->connection->link.peer).round_trip_ms,
           member->id == it->server->host_id ? ", host" : "", member->is_admin ? ", admin" : "");
}

static bool status(call *it) {
    myr_server *server = it->server;
    const myr_runner_status *match = &server->match_status;
    answer(it, "%s%s: %s%s%s, tick %u, %u units, %.1f ms a tick, speed %g, %u clients",
           myr_phase_name(server->phase),
           server->paused_by_vote || server->paused_by_admin ? " (paused)" : "", server->settings.scenario,
           server->settings.map[0] ? " on " : "", server->settings.map, match->tick, match->units,
           match->tick_microseconds / 1000.0, (double)server->speed_percent / MYR_NORMAL_SPEED,
           myr_members_count(server));
    MYR_EACH_MEMBER(member, server) describe_member(it, member);
    for (int seat = 0; seat < (int)server->seat_count; seat++) {
        const myr_seat_state *state = &server->seats[seat];
        if (state->bot) answer(it, "seat %d, team %u: a bot", seat, state->team);
        if (state->holder.has_token && !myr_seat_occupant(server, seat))
            answer(it, "seat %d, team %u: held for %s, who is away", seat, state->team, state->holder.name);
    }
    return true;
}

static bool kick(call *it) {
    myr_member *member = find_member(it);
    if (!member) return false;
    myr_members_expel(it->server, member, MYR_DISCONNECT_KICKED);
    return answer(it, "kicked %s", member->name);
}

static bool ban(call *it) {
    myr_member *member = find_member(it);
    if (!member) return false;
    myr_address address = member->connection->address;
    bool is_kept = myr_bans_add(it->server->bans, address, member->name, it->error);
    if (is_kept)
        answer(it, "banned %s at %s", member->name, myr_address_format(member->connection->address).text);
    myr_members_expel(it->server, member, MYR_DISCONNECT_BANNED);
    return is_kept;
}

static bool unban(call *it) {
    return myr_bans_remove(it->server->bans, it->argument, it->error) &&
           answer(it, "unbanned %s", it->argument);
}

static bool list_bans(call *it) {
    const myr_ban *bans = NULL;
    uint32_t count = myr_bans_list(it->server->bans, &bans);
    answer(it, "%u banned", count);
    for (uint32_t i = 0; i < count; i++)
        answer(it, "%s %s", myr_address_format(bans[i].address).text, bans[i].name);
    return true;
}

static bool say(call *it) {
    return myr_chat_say(it->server, NULL, it->argument, false, it->error);
}

static bool pause_match(call *it) {
    if (!need_match(it)) return false;
    myr_phases_pause_by_admin(it->server, true);
    return answer(it, "paused; resume goes on");
}

static bool resume_match(call *it) {
    if (!need_match(it)) return false;
    myr_phases_pause_by_admin(it->server, false);
    return (it->server->phase == MYR_PHASE_PLAYING || myr_phases_force_start(it->server, it->error)) &&
           answer(it, "going on");
}

static bool start(call *it) {
    return myr_phases_force_start(it->server, it->error) && answer(it, "starting");
}

static bool set_speed(call *it) {
    double speed = 0;
    bool is_number = myr_parse_number(it->argument, &speed) && speed > 0 && speed < MYR_FASTEST_SPEED;
    return myr_requests_set_speed(it->server, is_number ? (uint32_t)(speed * MYR_NORMAL_SPEED + 0.5) : 0,
                                  it->error) &&
           answer(it, "speed %g", speed);
}

static bool free_seat(call *it) {
    int seat = 0;
    return take_seat(it, &seat) && myr_requests_free_seat(it->server, seat, it->error) &&
           answer(it, "seat %d is free", seat);
}

static bool set_bot(call *it) {
    int seat = 0;
    if (!take_seat(it, &seat)) return false;
    int level = it->argument[0] ? myr_bot_level_from_name(it->argument) : MYR_NORMAL_BOT;
    if (level < 0) return MYR_FAIL(it->error, "a bot is easy, normal, hard, rush or none");
    return myr_seat_set_bot(it->server, seat, (uint32_t)level, it->error) &&
           answer(it, "bot in seat %d: %s", seat, myr_bot_level_name((myr_bot_level)level));
}

static bool save(call *it) {
    if (!need_match(it)) return false;
    const myr_match *match = it->server->match;
    if (!match->recorder) return MYR_FAIL(it->error, "this match is not being recorded");
    myr_runner_save(match->runner);
    return answer(it, "saving to %s", myr_recorder_path(match->recorder));
}

static bool end(call *it) {
    if (!need_match(it)) return false;
    myr_runner_end(it->server->match->runner);
    return answer(it, "ending the match");
}

static bool next_map(call *it) {
    myr_lobby_settings settings;
    return myr_settings_name_next_map(it->server, it->argument, &settings, it->error) &&
           myr_phases_go_on_with(it->server, &settings, it->error) &&
           answer(it, "the next map is %s", settings.map);
}

static bool stop(call *it) {
    myr_server_stop(it->server);
    return answer(it, "stopping");
}

static bool help(call *it);

static const struct {
    const char *name, *argument, *about;
    bool (*run)(call *it);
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

static bool help(call *it) {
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

bool myr_admin_run(myr_server *server, myr_member *admin, const char *line, myr_error *error) {
    char copy[MYR_MAX_CHAT_BYTES];
    myr_text_copy(copy, sizeof copy, line);
    char *text = myr_text_trim(copy);
    if (admin) MYR_INFO("command from %s: %s", admin->name, text);
    for (size_t i = 0; i < MYR_COUNT_OF(commands); i++) {
        call it = {server, admin, argument_after(text, commands[i].name), error};
        if (!it.argument) continue;
        if (it.argument[0] && !commands[i].argument[0])
            return MYR_FAIL(error, "%s takes no argument", commands[i].name);
        return commands[i].run(&it);
    }
    return MYR_FAIL(error, "\"%s\" is no command; help lists them", text);
}
