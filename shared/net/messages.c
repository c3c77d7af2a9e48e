#include "shared/net/messages.h"

#include "shared/net/coding.h"

static myr_blob read_rest(myr_reader *reader) {
    size_t size = myr_reader_left(reader);
    return (myr_blob){myr_read_span(reader, size), size};
}

static void post(const myr_writer *writer, myr_message_buffer *outbox) {
    MYR_ASSERT(!writer->failed);
    myr_message_buffer_put(outbox, writer->data, writer->size);
}

static bool was_read_whole(const myr_reader *reader) {
    return !reader->failed && myr_reader_left(reader) == 0;
}

// Passwords fill their whole field, so that the packet's size does not give their length away.
static void write_join(const myr_join *join, myr_writer *writer) {
    myr_write_text(writer, join->name);
    myr_write_bytes(writer, join->password, sizeof join->password);
    myr_write_bytes(writer, join->admin_password, sizeof join->admin_password);
    myr_write_seat(writer, join->seat);
    myr_write_u8(writer, (uint8_t)join->token_use);
    myr_write_bytes(writer, &join->token, sizeof join->token);
}

static void read_password(char password[MYR_MAX_PASSWORD_BYTES], myr_reader *reader) {
    myr_read_bytes(reader, password, MYR_MAX_PASSWORD_BYTES);
    if (password[MYR_MAX_PASSWORD_BYTES - 1]) reader->failed = true;
}

static void read_join(myr_join *join, myr_reader *reader) {
    *join = (myr_join){0};
    myr_read_clean_text(reader, join->name, sizeof join->name);
    read_password(join->password, reader);
    read_password(join->admin_password, reader);
    join->seat = myr_read_wanted_seat(reader);
    join->token_use = myr_read_below(reader, MYR_TOKEN_USE_COUNT);
    myr_read_bytes(reader, &join->token, sizeof join->token);
}

void myr_client_message_write(const myr_client_message *message, myr_writer *writer) {
    myr_write_u8(writer, (uint8_t)message->kind);
    switch (message->kind) {
    case MYR_CLIENT_JOIN: write_join(&message->join, writer); break;
    case MYR_CLIENT_REQUEST: myr_request_write(&message->request, writer); break;
    case MYR_CLIENT_ORDER: myr_write_bytes(writer, message->order.data, message->order.size); break;
    case MYR_CLIENT_WANT_CONTENT:
    case MYR_CLIENT_LOADED: myr_write_u8(writer, message->epoch); break;
    case MYR_CLIENT_MESSAGE_TYPES: break;
    }
}

void myr_client_message_post(const myr_client_message *message, myr_message_buffer *outbox) {
    uint8_t bytes[MYR_MAX_MESSAGE_BYTES];
    myr_writer writer = myr_writer_over(bytes, sizeof bytes);
    myr_client_message_write(message, &writer);
    post(&writer, outbox);
}

bool myr_client_message_read(myr_client_message *message, myr_reader *reader) {
    message->kind = myr_read_below(reader, MYR_CLIENT_MESSAGE_TYPES);
    switch (message->kind) {
    case MYR_CLIENT_JOIN: read_join(&message->join, reader); break;
    case MYR_CLIENT_REQUEST: myr_request_read(&message->request, reader); break;
    case MYR_CLIENT_ORDER: message->order = read_rest(reader); break;
    case MYR_CLIENT_WANT_CONTENT:
    case MYR_CLIENT_LOADED: message->epoch = myr_read_u8(reader); break;
    case MYR_CLIENT_MESSAGE_TYPES: break;
    }
    return was_read_whole(reader);
}

static void write_grant(const myr_seat_grant *grant, myr_writer *writer) {
    myr_write_varint(writer, grant->member_id);
    myr_write_seat(writer, grant->seat);
    if (grant->seat != MYR_SPECTATOR) myr_write_bytes(writer, &grant->token, sizeof grant->token);
}

static void read_grant(myr_seat_grant *grant, myr_reader *reader) {
    *grant = (myr_seat_grant){0};
    grant->member_id = myr_read_count(reader);
    grant->seat = myr_read_seat(reader);
    if (grant->seat != MYR_SPECTATOR) myr_read_bytes(reader, &grant->token, sizeof grant->token);
}

static void write_chat(const myr_chat *chat, myr_writer *writer) {
    myr_write_text(writer, chat->from);
    myr_write_text(writer, chat->text);
    myr_write_seat(writer, chat->seat);
    myr_write_u8(writer, chat->team_only);
    myr_write_u8(writer, chat->from_server);
}

static void read_chat(myr_chat *chat, myr_reader *reader) {
    myr_read_clean_text(reader, chat->from, sizeof chat->from);
    myr_read_clean_text(reader, chat->text, sizeof chat->text);
    chat->seat = myr_read_seat(reader);
    chat->team_only = myr_read_flag(reader);
    chat->from_server = myr_read_flag(reader);
}

static void write_offer(const myr_match_offer *offer, myr_writer *writer) {
    myr_write_u8(writer, offer->epoch);
    myr_write_varint(writer, offer->size);
    myr_write_bytes(writer, &offer->hash, sizeof offer->hash);
}

static void read_offer(myr_match_offer *offer, myr_reader *reader) {
    offer->epoch = myr_read_u8(reader);
    offer->size = myr_read_below(reader, MYR_MAX_CONTENT_BYTES + 1);
    myr_read_bytes(reader, &offer->hash, sizeof offer->hash);
}

void myr_server_message_write(const myr_server_message *message, myr_writer *writer) {
    myr_write_u8(writer, (uint8_t)message->kind);
    switch (message->kind) {
    case MYR_SERVER_SEAT: write_grant(&message->grant, writer); break;
    case MYR_SERVER_LOBBY: myr_lobby_state_write(&message->lobby, writer); break;
    case MYR_SERVER_CHOICES: myr_choices_page_write(&message->choices, writer); break;
    case MYR_SERVER_PICTURE:
        myr_write_varint(writer, message->picture.scenario);
        myr_thumbnail_write(&message->picture.thumbnail, writer);
        break;
    case MYR_SERVER_CHAT: write_chat(&message->chat, writer); break;
    case MYR_SERVER_MARK: myr_mark_write(&message->mark, writer); break;
    case MYR_SERVER_NOTICE:
    case MYR_SERVER_FAREWELL:
    case MYR_SERVER_DENIED: myr_write_text(writer, message->text); break;
    case MYR_SERVER_OFFER: write_offer(&message->offer, writer); break;
    case MYR_SERVER_CONTENT: myr_write_bytes(writer, message->content.data, message->content.size); break;
    case MYR_SERVER_TICK_TIME: myr_write_varint(writer, message->tick_microseconds); break;
    case MYR_SERVER_RESULT: myr_result_write(&message->result, writer); break;
    case MYR_SERVER_MESSAGE_TYPES: break;
    }
}

void myr_server_message_post(const myr_server_message *message, myr_message_buffer *outbox) {
    uint8_t bytes[MYR_MAX_MESSAGE_BYTES];
    myr_writer writer = myr_writer_over(bytes, sizeof bytes);
    myr_server_message_write(message, &writer);
    post(&writer, outbox);
}

bool myr_server_message_read(myr_server_message *message, myr_reader *reader) {
    message->kind = myr_read_below(reader, MYR_SERVER_MESSAGE_TYPES);
    switch (message->kind) {
    case MYR_SERVER_SEAT: read_grant(&message->grant, reader); break;
    case MYR_SERVER_LOBBY: myr_lobby_state_read(&message->lobby, reader); break;
    case MYR_SERVER_CHOICES: myr_choices_page_read(&message->choices, reader); break;
    case MYR_SERVER_PICTURE:
        message->picture.scenario = myr_read_below(reader, MYR_MAX_LOBBY_PICTURES);
        myr_thumbnail_read(&message->picture.thumbnail, reader);
        break;
    case MYR_SERVER_CHAT: read_chat(&message->chat, reader); break;
    case MYR_SERVER_MARK: myr_mark_read(&message->mark, reader); break;
    case MYR_SERVER_NOTICE:
    case MYR_SERVER_FAREWELL:
    case MYR_SERVER_DENIED: myr_read_clean_text(reader, message->text, sizeof message->text); break;
    case MYR_SERVER_OFFER: read_offer(&message->offer, reader); break;
    case MYR_SERVER_CONTENT: message->content = read_rest(reader); break;
    case MYR_SERVER_TICK_TIME: message->tick_microseconds = myr_read_count(reader); break;
    case MYR_SERVER_RESULT: myr_result_read(&message->result, reader); break;
    case MYR_SERVER_MESSAGE_TYPES: break;
    }
    return was_read_whole(reader);
}
