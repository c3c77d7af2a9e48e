#include "server/lobby/chat.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "shared/base/log.h"
#include "shared/base/text.h"

enum { BUDGET_SHARE = 10, BURST_BYTES = 16384, ANSWERS_BACKLOG_BYTES = 16384 };

static bool may_broadcast(myr_lobby *lobby, size_t bytes) {
    myr_rate rate = {lobby->config.options.budget_kbps * 1000.0 / BUDGET_SHARE, BURST_BYTES};
    return myr_token_bucket_spend(&lobby->broadcasts, rate, (double)(bytes + MYR_RELIABLE_OVERHEAD),
                                  lobby->now_ns);
}

// Spectators are a team of their own.
static int team_of(const myr_lobby *lobby, const myr_member *member) {
    return member->seat == MYR_SPECTATOR ? MYR_SPECTATOR : lobby->seats[member->seat].team;
}

bool myr_chat_send(myr_lobby *lobby, const myr_member *from, const char *text, bool team_only,
                   myr_error *error) {
    if (!text[0]) return MYR_FAIL(error, "there is nothing to say");
    myr_server_message message = {.kind = MYR_SERVER_CHAT};
    myr_chat *chat = &message.chat;
    myr_text_copy(chat->from, sizeof chat->from, from ? from->name : MYR_SERVER_NAME);
    myr_text_copy(chat->text, sizeof chat->text, text);
    chat->seat = (int8_t)(from ? from->seat : MYR_SPECTATOR);
    chat->team_only = from && team_only;
    chat->from_server = !from;
    if (from && !may_broadcast(lobby, strlen(chat->from) + strlen(chat->text)))
        return MYR_FAIL(error, "the chat is too busy; try again in a moment");
    if (!chat->team_only) MYR_INFO("chat: %s: %s", chat->from, chat->text);
    MYR_EACH_MEMBER(member, lobby) {
        if (!from || !chat->team_only || team_of(lobby, member) == team_of(lobby, from))
            myr_connection_send(member->connection, &message);
    }
    return true;
}

static void ping_bots(myr_lobby *lobby, int seat, myr_point at) {
    myr_writer order = {0};
    myr_order_write(&(myr_order){.verb = MYR_PING, .point = at}, &order);
    myr_input_queue_add(lobby->match->input_queue, (uint32_t)seat, order.data, order.size);
    myr_writer_free(&order);
}

bool myr_chat_send_mark(myr_lobby *lobby, myr_member *from, const myr_mark *mark, myr_error *error) {
    static const myr_rate marking = {MYR_MAX_MARKS_PER_SECOND, 6 * MYR_MAX_MARKS_PER_SECOND};
    if (!lobby->match) return MYR_FAIL(error, "no match is running");
    if (!myr_token_bucket_spend(&from->marks, marking, 1, lobby->now_ns) ||
        !may_broadcast(lobby, mark->count * sizeof *mark->points))
        return MYR_FAIL(error, "too many marks; try again in a moment");
    myr_server_message message = {.kind = MYR_SERVER_MARK, .mark = *mark};
    message.mark.seat = (int8_t)from->seat;
    MYR_EACH_MEMBER(member, lobby) {
        if (team_of(lobby, member) == team_of(lobby, from)) myr_connection_send(member->connection, &message);
    }
    if (mark->count == 1 && from->seat != MYR_SPECTATOR) ping_bots(lobby, from->seat, mark->points[0]);
    return true;
}

void myr_announce_to_others(myr_lobby *lobby, const myr_member *subject, const char *format, ...) {
    myr_server_message message = {.kind = MYR_SERVER_NOTICE};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    if (!may_broadcast(lobby, strlen(message.text))) return;
    MYR_EACH_MEMBER(member, lobby) {
        if (member != subject) myr_connection_send(member->connection, &message);
    }
}

void myr_chat_answer(myr_member *member, myr_server_message_type kind, const char *text) {
    if (!member->connection || myr_connection_backlog(member->connection) > ANSWERS_BACKLOG_BYTES) return;
    myr_server_message message = {.kind = kind};
    myr_text_copy(message.text, sizeof message.text, text);
    myr_connection_send(member->connection, &message);
}

void myr_chat_reply(myr_lobby *lobby, myr_member *member, myr_server_message_type kind, const char *format,
                    ...) {
    char line[2 * MYR_MAX_CHAT_BYTES]; // a member gets less, cut between characters
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (member)
        myr_chat_answer(member, kind, line);
    else
        myr_write_format(&lobby->console_answers, "%s\n", line);
}

// An error is a row of places and a cause, with ": " between. Of a part that has folders, only the last name
// stays.
void myr_chat_hide_paths(myr_error *error) {
    char *kept = error->text;
    for (const char *part = error->text; *part;) {
        const char *colon = strstr(part, ": "), *end = colon ? colon + 2 : part + strlen(part);
        const char *slash = memrchr(part, '/', (size_t)(end - part));
        if (slash) part = slash + 1;
        memmove(kept, part, (size_t)(end - part));
        kept += end - part;
        part = end;
    }
    *kept = 0;
}
