#include "server/lobby/moderation.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "server/lobby/chat.h"
#include "server/lobby/members.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

typedef struct {
    myr_member *member; // NULL for someone who has left, and for an address
    const char *name;   // "" for an address
    myr_address address;
} target;

typedef struct {
    target found;
    char *rest; // of the argument
    size_t fit;
} search;

// Names may hold spaces, so the longest that fits is meant. An id comes before any name, so that nobody can
// hide behind another's id by taking it as a name.
static void consider(search *best, char *argument, uint32_t id, target candidate) {
    char number[16];
    snprintf(number, sizeof number, "#%u", id);
    char *rest = myr_admin_command_text_after(argument, number);
    size_t fit = rest ? SIZE_MAX : strlen(candidate.name);
    if (!rest) rest = myr_admin_command_text_after(argument, candidate.name);
    if (rest && fit > best->fit) *best = (search){candidate, rest, fit};
}

// Among those who are here, and then those who left, the latest first.
static bool take_person(myr_admin_command *it, target *person) {
    myr_lobby *lobby = it->lobby;
    search best = {0};
    MYR_EACH_MEMBER(member, lobby) {
        consider(&best, it->argument, member->id,
                 (target){member, member->name, member->connection->address});
    }
    for (const myr_former_member *left = lobby->former; left < lobby->former + lobby->former_count; left++)
        consider(&best, it->argument, left->id, (target){NULL, left->name, left->address});
    if (!best.rest)
        return MYR_FAIL(it->error, "nobody here is \"%s\"; give a name or an #id from status", it->argument);
    *person = best.found;
    it->argument = best.rest;
    return true;
}

static myr_member *take_member(myr_admin_command *it) {
    target person;
    if (!take_person(it, &person)) return NULL;
    if (!person.member) myr_error_set(it->error, "%s has left", person.name);
    return person.member;
}

// An address comes before a name, for the same reason as an id.
static bool take_address_or_person(myr_admin_command *it, target *found) {
    myr_address_text word;
    snprintf(word.text, sizeof word.text, "%.*s", (int)strcspn(it->argument, " "), it->argument);
    *found = (target){.name = ""};
    if (!myr_address_parse(word.text, &found->address)) return take_person(it, found);
    myr_admin_command_take_word(it);
    return true;
}

// Such as 30m. Leaves the target alone if the next word does not begin with a digit.
static bool take_duration(myr_admin_command *it, int64_t *seconds) {
    static const char letters[] = "smhdw";
    static const int64_t unit_seconds[] = {1, 60, 3600, 86400, 604800};
    if (!isdigit((unsigned char)it->argument[0])) return true;
    const char *word = myr_admin_command_take_word(it);
    char *suffix = NULL;
    long long count = strtoll(word, &suffix, 10);
    const char *letter = strlen(suffix) == 1 ? strchr(letters, tolower((unsigned char)*suffix)) : NULL;
    if (!letter || count < 1 || count > MYR_MAX_BAN_DAYS * 86400LL / unit_seconds[letter - letters])
        return MYR_FAIL(it->error, "\"%s\" is no time such as 90s, 30m, 12h, 7d or 2w, up to %d days", word,
                        MYR_MAX_BAN_DAYS);
    *seconds = count * unit_seconds[letter - letters];
    return true;
}

// Such as "until 2030-01-01T12:00:00Z: spam". Empty if there is nothing to add.
static myr_error describe_terms(int64_t until, const char *reason) {
    myr_error terms;
    myr_error_set(&terms, "%s%s%s%s", until ? "until " : "", until ? myr_format_utc(until).text : "",
                  until && *reason ? ": " : "", reason);
    return terms;
}

static bool confirm(const myr_admin_command *it, const char *what, const char *who, const char *terms) {
    MYR_INFO("%s %s%s%s", what, who, *terms ? ", " : "", terms);
    return myr_admin_command_answer(it, "%s %s%s%s", what, who, *terms ? ", " : "", terms);
}

bool myr_moderation_kick(myr_admin_command *it) {
    myr_member *member = take_member(it);
    if (!member) return false;
    myr_members_expel(it->lobby, member, MYR_DISCONNECT_KICKED, it->argument);
    return confirm(it, "kicked", member->name, it->argument);
}

bool myr_moderation_ban(myr_admin_command *it) {
    target banned;
    int64_t seconds = 0;
    if (!take_address_or_person(it, &banned) || !take_duration(it, &seconds)) return false;
    myr_ban ban = {.address = banned.address, .until = seconds ? time(NULL) + seconds : 0};
    myr_text_copy(ban.name, sizeof ban.name, banned.name);
    myr_text_copy(ban.reason, sizeof ban.reason, it->argument);
    myr_error terms = describe_terms(ban.until, ban.reason), who;
    myr_error_set(&who, "%s%s%s", ban.name, *ban.name ? " at " : "", myr_address_format(ban.address).text);
    bool is_kept = myr_bans_add(it->lobby->bans, ban, it->error);
    if (is_kept) confirm(it, "banned", who.text, terms.text);
    MYR_EACH_MEMBER(member, it->lobby) {
        bool is_at_address = myr_addresses_share_site(member->connection->address, ban.address);
        if (member == banned.member || (!*ban.name && is_at_address && !member->is_admin))
            myr_members_expel(it->lobby, member, MYR_DISCONNECT_BANNED, terms.text);
    }
    return is_kept;
}

bool myr_moderation_unban(myr_admin_command *it) {
    return myr_bans_remove(it->lobby->bans, it->argument, it->error) &&
           confirm(it, "unbanned", it->argument, "");
}

bool myr_moderation_list_bans(myr_admin_command *it) {
    const myr_ban *bans = NULL;
    uint32_t count = myr_bans_list(it->lobby->bans, &bans);
    myr_admin_command_answer(it, "%u banned", count);
    for (const myr_ban *ban = bans; ban < bans + count; ban++) {
        myr_error terms = describe_terms(ban->until, ban->reason);
        myr_admin_command_answer(it, "%s %s%s%s", myr_address_format(ban->address).text, ban->name,
                                 *terms.text ? ", " : "", terms.text);
    }
    return true;
}

bool myr_moderation_mute(myr_admin_command *it) {
    myr_member *member = take_member(it);
    int64_t seconds = 0;
    if (!member || !take_duration(it, &seconds)) return false;
    member->muted_until_ns = seconds ? myr_ms_after(it->lobby->now_ns, (uint64_t)seconds * 1000) : UINT64_MAX;
    myr_error terms = describe_terms(seconds ? time(NULL) + seconds : 0, it->argument);
    myr_chat_reply(it->lobby, member, MYR_SERVER_NOTICE, "you are muted%s%s", *terms.text ? ", " : "",
                   terms.text);
    return confirm(it, "muted", member->name, terms.text);
}

bool myr_moderation_unmute(myr_admin_command *it) {
    myr_lobby *lobby = it->lobby;
    target person;
    if (!take_person(it, &person)) return false;
    for (myr_former_member *left = lobby->former; left < lobby->former + lobby->former_count; left++)
        if (myr_addresses_share_site(left->address, person.address)) left->muted_until_ns = 0;
    if (person.member) {
        person.member->muted_until_ns = 0;
        myr_chat_answer(person.member, MYR_SERVER_NOTICE, "you may chat again");
    }
    return confirm(it, "unmuted", person.name, "");
}
