#include "client/session/state.h"

#include "shared/base/text.h"

myr_session_event *myr_session_add_event(myr_session *session, myr_session_event_kind kind,
                                         const char *text) {
    if (session->events_added - session->events_taken == MYR_SESSION_EVENTS) session->events_taken++;
    myr_session_event *event = &session->events[session->events_added++ % MYR_SESSION_EVENTS];
    *event = (myr_session_event){.kind = kind, .seat = MYR_SPECTATOR};
    myr_text_copy(event->text, sizeof event->text, text);
    return event;
}

bool myr_session_next_event(myr_session *session, myr_session_event *event) {
    pthread_mutex_lock(&session->lock);
    bool any = session->events_taken < session->events_added;
    if (any) *event = session->events[session->events_taken++ % MYR_SESSION_EVENTS];
    pthread_mutex_unlock(&session->lock);
    return any;
}
