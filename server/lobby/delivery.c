#include "server/lobby/delivery.h"

#include <stdlib.h>
#include <string.h>

#include "server/lobby/publish.h"
#include "server/lobby/seats.h"

enum {
    CONTENT_PIECE_BYTES = 4096,
    CONTENT_BACKLOG_BYTES = 32768,
    TICK_TIME_MS = 2000,
    SETTLING_MS = 2000, // for the last tick to arrive before the result is sent anyway
    LOADING_SLOWNESS = 3,
};

static void send_offer(myr_lobby *lobby, myr_member *member) {
    const myr_match *match = lobby->match;
    myr_publish_state(lobby, member);
    member->epoch++;
    myr_connection_send(
        member->connection,
        &(myr_server_message){.kind = MYR_SERVER_OFFER,
                              .offer = {member->epoch, (uint32_t)match->content.size, match->content_hash}});
    member->load_state = MYR_LOAD_OFFERED;
    member->content_sent = 0;
    uint64_t transfer_ms = match->content.size * 1000 / member->connection->budget;
    member->load_by_ns = myr_ms_after(lobby->now_ns, lobby->config.options.loading_seconds * 1000ULL +
                                                         LOADING_SLOWNESS * transfer_ms);
}

void myr_delivery_take_content_request(myr_member *member, uint8_t epoch) {
    if (member->load_state == MYR_LOAD_OFFERED && epoch == member->epoch)
        member->load_state = MYR_LOAD_DOWNLOADING;
}

static void send_content(const myr_lobby *lobby, myr_member *member) {
    const myr_writer *content = &lobby->match->content;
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
    return member->load_state == MYR_LOAD_OFFERED || member->load_state == MYR_LOAD_DOWNLOADING;
}

void myr_delivery_take_loaded(myr_lobby *lobby, myr_member *member, uint8_t epoch) {
    if (!is_loading(member) || epoch != member->epoch) return;
    myr_connection *connection = member->connection;
    member->load_state = MYR_LOAD_STREAMING;
    member->loss = (myr_recent_loss){0};
    // Only the last second still counts against the stream.
    connection->side_bytes = myr_meter_read(&connection->meter, lobby->now_ns);
    myr_streaming_add(
        lobby->match->streaming, myr_member_slot(lobby, member),
        &(myr_viewer_config){.player = member->seat,
                             .epoch = epoch,
                             .bytes_per_second = myr_connection_stream_budget(connection),
                             .max_packet_bytes = (uint32_t)myr_link_max_payload(&connection->link),
                             .packet_overhead = MYR_STATE_OVERHEAD});
}

void myr_delivery_withdraw(myr_lobby *lobby, myr_member *member) {
    if (member->load_state == MYR_LOAD_STREAMING)
        myr_streaming_remove(lobby->match->streaming, myr_member_slot(lobby, member));
    member->load_state = MYR_LOAD_NOT_OFFERED;
}

static void update_stream(myr_lobby *lobby, myr_member *member) {
    myr_connection *connection = member->connection;
    if (connection->side_bytes)
        myr_streaming_charge(lobby->match->streaming, myr_member_slot(lobby, member), connection->side_bytes);
    connection->side_bytes = 0;
    if (lobby->now_ns < member->next_tick_time_ns || !lobby->match->status.tick_microseconds ||
        myr_connection_backlog(connection))
        return;
    member->next_tick_time_ns = myr_ms_after(lobby->now_ns, TICK_TIME_MS);
    myr_connection_send(connection,
                        &(myr_server_message){.kind = MYR_SERVER_TICK_TIME,
                                              .tick_microseconds = lobby->match->status.tick_microseconds});
}

static bool has_last_tick(myr_lobby *lobby, const myr_member *member) {
    myr_viewer_progress progress =
        myr_streaming_progress(lobby->match->streaming, myr_member_slot(lobby, member));
    return progress.is_settled && progress.tick == lobby->match->status.tick;
}

static void send_result(myr_lobby *lobby, myr_member *member) {
    bool may_settle = member->load_state == MYR_LOAD_STREAMING &&
                      lobby->now_ns < myr_ms_after(lobby->match->ended_ns, SETTLING_MS);
    if (may_settle && !has_last_tick(lobby, member)) return;
    myr_server_message message = {.kind = MYR_SERVER_RESULT, .result = myr_seats_name_result(lobby)};
    myr_connection_send(member->connection, &message);
    myr_delivery_withdraw(lobby, member);
    member->load_state = MYR_LOAD_RESULT_SENT;
}

static void send_match(myr_lobby *lobby, myr_member *member) {
    if (member->load_state == MYR_LOAD_STREAMING) update_stream(lobby, member);
    if (lobby->match->ended_ns) {
        if (member->load_state != MYR_LOAD_NOT_OFFERED && member->load_state != MYR_LOAD_RESULT_SENT)
            send_result(lobby, member);
    } else if (member->load_state == MYR_LOAD_NOT_OFFERED) {
        send_offer(lobby, member);
    } else if (is_loading(member) && lobby->now_ns > member->load_by_ns) {
        myr_listener_close(lobby->listener, member->connection, MYR_DISCONNECT_SLOW_LOADING);
    } else if (member->load_state == MYR_LOAD_DOWNLOADING) {
        send_content(lobby, member);
    }
}

void myr_delivery_run(myr_lobby *lobby) {
    myr_publish_refresh(lobby);
    MYR_EACH_MEMBER(member, lobby) {
        myr_publish_updates(lobby, member);
        if (lobby->match) send_match(lobby, member);
    }
    if (!lobby->match) return;
    for (myr_state_packet packet; myr_streaming_take(lobby->match->streaming, &packet);)
        myr_connection_send_state(lobby->members[packet.slot].connection, packet.bytes, packet.size,
                                  myr_now_ns());
}

bool myr_delivery_is_done(myr_lobby *lobby) {
    MYR_EACH_MEMBER(member, lobby) {
        if (member->load_state == MYR_LOAD_NOT_OFFERED) continue;
        if (member->load_state != MYR_LOAD_RESULT_SENT || !myr_link_is_drained(&member->connection->link))
            return false;
    }
    return true;
}
