#include "server/lobby/publish.h"

#include "server/lobby/choices.h"
#include "shared/base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    LOBBY_BUDGET_SHARE = 10,           // updates take at most one part in this many of the budget
    MOST_BACKLOG_BYTES = 65536,        // a client that is further behind gets them later
    MOST_CHOICES_BACKLOG_BYTES = 4096, // so that a long list does not hold up the rest
};

static int compare_ids(const void *a, const void *b) {
    return ((const myr_lobby_member *)a)->id < ((const myr_lobby_member *)b)->id ? -1 : 1;
}

static void describe_members(myr_lobby *lobby, myr_lobby_state *state) {
    MYR_EACH_MEMBER(member, lobby) {
        myr_lobby_member *shown = &state->members[state->member_count++];
        *shown = (myr_lobby_member){.id = member->id,
                                    .seat = (int8_t)member->seat,
                                    .ready = member->ready,
                                    .loaded = member->load_state >= MYR_LOAD_STREAMING,
                                    .wants_pause = member->wants_pause,
                                    .is_host = member->id == lobby->host_id,
                                    .is_admin = member->is_admin};
        memcpy(shown->name, member->name, sizeof shown->name);
        if (member->seat != MYR_SPECTATOR) state->seats[member->seat].connected = true;
    }
    qsort(state->members, state->member_count, sizeof *state->members, compare_ids);
}

static uint8_t countdown_seconds(const myr_lobby *lobby) {
    if (lobby->phase != MYR_PHASE_COUNTDOWN || lobby->now_ns >= lobby->countdown_ends_ns) return 0;
    return (uint8_t)((lobby->countdown_ends_ns - lobby->now_ns - 1) / MYR_NS_PER_SECOND + 1);
}

static const char *description_of_game(const myr_lobby *lobby) {
    const myr_catalog_entry *entry =
        lobby->settings.map[0] ? myr_catalog_find(&lobby->catalog.maps, lobby->settings.map) : NULL;
    if (!entry) entry = myr_catalog_find(&lobby->catalog.scenarios, lobby->settings.scenario);
    return entry ? entry->description : "";
}

static void describe_lobby(myr_lobby *lobby, myr_lobby_state *state) {
    *state = (myr_lobby_state){.phase = (uint8_t)lobby->phase,
                               .countdown_seconds = countdown_seconds(lobby),
                               .paused = lobby->paused_by_vote || lobby->paused_by_admin,
                               .speed_percent = (uint16_t)lobby->speed_percent,
                               .is_locked = lobby->config.options.is_locked,
                               .settings = lobby->settings,
                               .mode_options = lobby->mode_options,
                               .seat_count = lobby->seat_count};
    const char *name = lobby->config.options.name;
    myr_text_clean(state->server_name, sizeof state->server_name, name ? name : "");
    if (!lobby->match)
        myr_text_clean(state->description, sizeof state->description, description_of_game(lobby));
    for (uint32_t seat = 0; seat < lobby->seat_count; seat++) {
        const myr_seat_state *held = &lobby->seats[seat];
        state->seats[seat] = (myr_lobby_seat){.team = held->team,
                                              .bot = held->bot,
                                              .held = held->holder.has_token,
                                              .closed = held->closed,
                                              .has_army = held->has_army,
                                              .role = held->role};
        if (held->holder.has_token) memcpy(state->seats[seat].name, held->holder.name, MYR_MAX_NAME_BYTES);
    }
    describe_members(lobby, state);
}

// The lobby is coded anew and compared, so nothing that changes it has to remember to say so.
void myr_publish_refresh(myr_lobby *lobby) {
    myr_server_message message;
    message.kind = MYR_SERVER_LOBBY;
    describe_lobby(lobby, &message.lobby);
    uint8_t bytes[MYR_MAX_MESSAGE_BYTES];
    myr_writer coded = myr_writer_over(bytes, sizeof bytes);
    myr_server_message_write(&message, &coded);
    myr_writer *shown = &lobby->coded_state;
    if (coded.size == shown->size && memcmp(coded.data, shown->data, coded.size) == 0) return;
    shown->size = 0;
    myr_write_bytes(shown, coded.data, coded.size);
    lobby->lobby_version++;
}

void myr_publish_state(const myr_lobby *lobby, myr_member *member) {
    if (member->lobby_version == lobby->lobby_version) return;
    const myr_writer *shown = &lobby->coded_state;
    myr_message_buffer_put(&member->connection->link.outbox, shown->data, shown->size);
    member->lobby_version = lobby->lobby_version;
    uint64_t cost = shown->size + MYR_RELIABLE_OVERHEAD;
    member->next_lobby_ns =
        lobby->now_ns + cost * LOBBY_BUDGET_SHARE * MYR_NS_PER_SECOND / member->connection->budget;
}

void myr_publish_seat(myr_lobby *lobby, myr_member *member) {
    myr_publish_refresh(lobby);
    myr_publish_state(lobby, member);
    myr_connection_send(member->connection,
                        &(myr_server_message){.kind = MYR_SERVER_SEAT,
                                              .grant = {member->id, (int8_t)member->seat, member->token}});
}

void myr_publish_updates(myr_lobby *lobby, myr_member *member) {
    if (myr_connection_backlog(member->connection) > MOST_BACKLOG_BYTES) return;
    if (member->id == lobby->host_id && !lobby->match &&
        myr_connection_backlog(member->connection) <= MOST_CHOICES_BACKLOG_BYTES)
        myr_choices_send(lobby, member);
    if (lobby->now_ns >= member->next_lobby_ns) myr_publish_state(lobby, member);
}
