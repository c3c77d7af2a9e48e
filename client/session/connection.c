#include "client/session/connection.h"

#include "shared/base/clock.h"

#include <stdarg.h>
#include <stdio.h>

enum { UPLOAD_BYTES_PER_SECOND = 400000 };

void myr_session_stop_streaming(myr_session *session) {
    session->streaming = session->downloading = false;
    myr_writer_free(&session->download);
}

void myr_session_send(myr_session *session, const myr_client_message *message) {
    myr_client_message_post(message, &session->link.outbox);
}

void myr_session_flush(myr_session *session) {
    if (!session->link.peer) return;
    myr_link_send_outbox(&session->link, SIZE_MAX, UPLOAD_BYTES_PER_SECOND);
    session->transport->ops->flush(session->transport);
}

void myr_session_close_connection(myr_session *session) {
    if (session->link.peer)
        myr_peer_disconnect(session->link.peer, myr_disconnect_code(MYR_DISCONNECT_SILENCE), true);
    myr_link_free(&session->link);
    myr_session_stop_streaming(session);
}

void myr_session_end(myr_session *session, myr_end_reason ending, const char *format, ...) {
    if (session->stage == MYR_STAGE_ENDED) return;
    myr_error *reason = &session->status.reason;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason->text, sizeof reason->text, format, arguments);
    va_end(arguments);
    myr_session_close_connection(session);
    session->stage = MYR_STAGE_ENDED;
    session->status.ending = ending;
    myr_session_add_event(session, MYR_EVENT_ENDED, reason->text);
}

double myr_session_now(void) {
    return (double)myr_now_ns() / MYR_NS_PER_SECOND;
}
