#include "server/match/delivery.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/match/lobby/settings.h"
#include "server/match/phases.h"

enum {
    CONTENT_PIECE_BYTES = 4096,
    CONTENT_BACKLOG_BYTES = 32768,
    LOBBY_BUDGET_SHARE = 10, // news of the lobby takes at most one part in this many of the budget
    PULSE_MS = 2000,
    SETTLING_MS = 2000, // for the last tick to arrive before the result is sent anyway
    LOADING_SLOWNESS = 3,
};

static int compare_ids(const void *a, const void *b) {
    return ((const myr_lobby_member *)a)->id < ((const myr_lobby_member *)b)->id ? -1 : 1;
}

static void show_members(myr_server *server, myr_lobby_state *lobby) {
    MYR_EACH_MEMBER(member, server) {
        myr_lobby_member *shown = &lobby->members[lobby->member_count++];
        *shown = (myr_lobby_member){.id = member->id,
                                    .seat = (int8_t)member->seat,
                                    .ready = member->ready,
                                    .loaded = member->following >= MYR_FOLLOWING,
                                    .wants_pause = member->wants_pause,
                                    .is_host = member->id == server->host_id,
                                    .is_admin = member->is_admin};
        memcpy(shown->name, member->name, sizeof shown->name);
        if (member->seat != MYR_SPECTATOR) lobby->seats[member->seat].connected = true;
    }
    qsort(lobby->members, lobby->member_count, sizeof *lobby->members, compare_ids);
}

static void show_lobby(myr_server *server, myr_lobby_state *lobby) {
    *lobby = (myr_lobby_state){.phase = (uint8_t)server->phase,
                               .countdown_seconds = myr_phases_countdown_seconds(server),
                               .paused = server->paused_by_vote || server->paused_by_admin,
                               .speed_percent = (uint16_t)server->speed_percent,
                               .settings = server->settings,
                               .seat_count = server->seat_count};
    for (uint32_t seat = 0; seat < server->seat_count; seat++) {
        const myr_seat_state *state = &server->seats[seat];
        lobby->seats[seat] = (myr_lobby_seat){
            .team = state->team, .bot = state->bot, .held = state->holder.has_token, .closed = state->closed};
        memcpy(lobby->seats[seat].name, state->holder.name, MYR_MAX_NAME_BYTES);
    }
    show_members(server, lobby);
}

// The lobby is coded anew and compared, so nothing that changes it has to remember to say so.
static void refresh_lobby(myr_server *server) {
    myr_server_message message;
    message.kind = MYR_SERVER_LOBBY;
    show_lobby(server, &message.lobby);
    uint8_t bytes[MYR_MAX_MESSAGE_BYTES];
    myr_writer coded = myr_writer_over(bytes, sizeof bytes);
    myr_server_message_write(&message, &coded);
    myr_writer *shown = &server->shown_lobby;
    if (coded.size == shown->size && memcmp(coded.data, shown->data, coded.size) == 0) return;
    shown->size = 0;
    myr_write_bytes(shown, coded.data, coded.size);
    server->lobby_version++;
}

static void send_lobby(const myr_server *server, myr_member *member) {
    if (member->lobby_version == server->lobby_version) return;
    const myr_writer *shown = &server->shown_lobby;
    myr_message_buffer_put(&member->connection->link.outbox, shown->data, shown->size);
    member->lobby_version = server->lobby_version;
    uint64_t cost = shown->size + MYR_RELIABLE_OVERHEAD;
    member->next_lobby_ns =
        server->now_ns + cost * LOBBY_BUDGET_SHARE * MYR_NS_PER_SECOND / member->connection->budget;
}

void myr_delivery_tell_place(myr_server *server, myr_member *member) {
    refresh_lobby(server);
    send_lobby(server, member);
    myr_connection_send(member->connection,
                        &(myr_server_message){.kind = MYR_SERVER_SEAT,
                                              .grant = {member->id, (int8_t)member->seat, member->token}});
}

static void send_lobby_news(myr_server *server, myr_member *member) {
    if (myr_connection_backlog(member->connection) > 2 * CONTENT_BACKLOG_BYTES) return;
    if (member->id == server->host_id && !server->match && !member->has_choices) {
        myr_connection_send(
            member->connection,
            &(myr_server_message){.kind = MYR_SERVER_CHOICES, .choices = *myr_settings_choices(server)});
        member->has_choices = true;
    }
    if (server->now_ns >= member->next_lobby_ns) send_lobby(server, member);
}

static void send_offer(myr_server *server, myr_member *member) {
    const myr_match *match = server->match;
    send_lobby(server, member);
    member->epoch++;
    myr_connection_send(
        member->connection,
        &(myr_server_message){.kind = MYR_SERVER_OFFER,
                              .offer = {member->epoch, (uint32_t)match->content.size, match->content_hash}});
    member->following = MYR_OFFERED;
    member->content_sent = 0;
    uint64_t transfer_ms = match->content.size * 1000 / member->connection->budget;
    member->load_by_ns = myr_ms_after(server->now_ns, server->config.loading_seconds * 1000ULL +
                                                          LOADING_SLOWNESS * transfer_ms);
}

void myr_delivery_take_wish(myr_member *member, uint8_t epoch) {
    if (member->following == MYR_OFFERED && epoch == member->epoch) member->following = MYR_DOWNLOADING;
}

static void send_content(const myr_server *server, myr_member *member) {
    const myr_writer *content = &server->match->content;
    size_t backlog = MYR_MIN((size_t)CONTENT_BACKLOG_BYTES, member->connection->budget / 4);
    while (member->content_sent < content->size && myr_connection_backlog(member->connection) < backlog) {
        myr_blob piece = {content->data + member->content_sent,
                          MYR_MIN(content->size - member->content_sent, (size_t)CONTENT_PIECE_BYTES)};
        myr_connection_send(member->connection,
                            &(myr_server_message){.kind = MYR_SERVER_CONTENT, .content = piece});
        member->content_sent += piece.size;
    }
}

static bool is_loading(const myr_member *member) {
    return member->following == MYR_OFFERED || member->following == MYR_DOWNLOADING;
}

void myr_delivery_take_loaded(myr_server *server, myr_member *member, uint8_t epoch) {
    if (!is_loading(member) || epoch != member->epoch) return;
    myr_connection *connection = member->connection;
    member->following = MYR_FOLLOWING;
    // Only the last second still counts against the stream.
    connection->side_bytes = myr_meter_read(&connection->meter, server->now_ns);
    myr_streaming_add(
        server->match->streaming, myr_member_slot(server, member),
        &(myr_viewer_config){.player = member->seat,
                             .epoch = epoch,
                             .bytes_per_second = myr_connection_stream_budget(connection),
                             .max_packet_bytes = (uint32_t)myr_link_max_payload(&connection->link),
                             .packet_overhead = MYR_STATE_OVERHEAD});
}

void myr_delivery_withdraw(myr_server *server, myr_member *member) {
    if (member->following == MYR_FOLLOWING)
        myr_streaming_remove(server->match->streaming, myr_member_slot(server, member));
    member->following = MYR_NOT_OFFERED;
}

static void serve_follower(myr_server *server, myr_member *member) {
    myr_connection *connection = member->connection;
    if (connection->side_bytes)
        myr_streaming_charge(server->match->streaming, myr_member_slot(server, member),
                             connection->side_bytes);
    connection->side_bytes = 0;
    if (server->now_ns < member->next_pulse_ns || !server->match_status.tick_microseconds ||
        myr_connection_backlog(connection))
        return;
    member->next_pulse_ns = myr_ms_after(server->now_ns, PULSE_MS);
    myr_connection_send(connection,
                        &(myr_server_message){.kind = MYR_SERVER_TICK_TIME,
                                              .tick_microseconds = server->match_status.tick_microseconds});
}

static bool has_last_tick(myr_server *server, const myr_member *member) {
    myr_viewer_progress progress =
        myr_streaming_progress(server->match->streaming, myr_member_slot(server, member));
    return progress.is_settled && progress.tick == server->match_status.tick;
}

static void name_players(const myr_server *server, myr_result *result) {
    for (uint32_t seat = 0; seat < result->player_count; seat++) {
        const myr_seat_state *state = &server->seats[seat];
        char *name = result->players[seat].name;
        const char *title = myr_seat_title(state->holder.name, state->bot);
        if (title)
            snprintf(name, MYR_MAX_NAME_BYTES, "%s", title);
        else if (!state->closed)
            snprintf(name, MYR_MAX_NAME_BYTES, "Seat %u", seat);
    }
}

static void send_result(myr_server *server, myr_member *member) {
    bool may_settle = member->following == MYR_FOLLOWING &&
                      server->now_ns < myr_ms_after(server->match_ended_ns, SETTLING_MS);
    if (may_settle && !has_last_tick(server, member)) return;
    myr_server_message message = {.kind = MYR_SERVER_RESULT,
                                  .result = *myr_runner_result(server->match->runner)};
    name_players(server, &message.result);
    myr_connection_send(member->connection, &message);
    myr_delivery_withdraw(server, member);
    member->following = MYR_TOLD_RESULT;
}

static void send_match(myr_server *server, myr_member *member) {
    if (member->following == MYR_FOLLOWING) serve_follower(server, member);
    if (server->match_ended_ns) {
        if (member->following != MYR_NOT_OFFERED && member->following != MYR_TOLD_RESULT)
            send_result(server, member);
    } else if (member->following == MYR_NOT_OFFERED) {
        send_offer(server, member);
    } else if (is_loading(member) && server->now_ns > member->load_by_ns) {
        myr_listener_close(server->listener, member->connection, MYR_DISCONNECT_SLOW_LOADING);
    } else if (member->following == MYR_DOWNLOADING) {
        send_content(server, member);
    }
}

void myr_delivery_run(myr_server *server) {
    refresh_lobby(server);
    MYR_EACH_MEMBER(member, server) {
        send_lobby_news(server, member);
        if (server->match) send_match(server, member);
    }
    if (!server->match) return;
    for (myr_state_packet packet; myr_streaming_take(server->match->streaming, &packet);)
        myr_connection_send_state(server->members[packet.slot].connection, packet.bytes, packet.size,
                                  myr_now_ns());
}

bool myr_delivery_is_done(myr_server *server) {
    MYR_EACH_MEMBER(member, server) {
        if (member->following == MYR_NOT_OFFERED) continue;
        if (member->following != MYR_TOLD_RESULT || !myr_link_is_drained(&member->connection->link))
            return false;
    }
    return true;
}
