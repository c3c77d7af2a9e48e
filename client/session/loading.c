#include "client/session/loading.h"

#include "client/session/connection.h"
#include "client/session/joining.h"

#include <stdlib.h>

#include "client/session/content_cache.h"
#include "shared/base/memory.h"

myr_session_match *myr_session_take_match(myr_session *session) {
    pthread_mutex_lock(&session->lock);
    myr_held_match *held = session->match;
    if (held) held->references++;
    pthread_mutex_unlock(&session->lock);
    return (myr_session_match *)held;
}

void myr_session_release_match(myr_session_match *match) {
    myr_held_match *held = (myr_held_match *)match;
    if (!held || --held->references > 0) return;
    myr_map_destroy(held->map);
    free(held->defs);
    free(held);
}

void myr_session_update_speed(myr_session *session) {
    if (!session->streaming) return;
    const myr_lobby_state *lobby = &session->lobby;
    bool runs = lobby->phase == MYR_PHASE_PLAYING && !lobby->paused;
    myr_replica_set_speed(session->replica, runs ? (double)lobby->speed_percent / MYR_NORMAL_SPEED : 0);
}

static void drop_replica(myr_session *session) {
    if (session->replica) myr_replica_destroy(session->replica);
    session->replica = NULL;
}

static void start_streaming(myr_session *session) {
    const myr_session_match *match = &session->match->shown;
    drop_replica(session);
    session->replica = myr_replica_create(&(myr_replica_config){.defs = match->defs,
                                                                .map_size = match->map->size,
                                                                .player = match->seat,
                                                                .epoch = session->offer.epoch});
    session->streaming = true;
    session->status.loaded_bytes = session->status.bytes_to_load;
    myr_session_update_speed(session);
    myr_session_send(session,
                     &(myr_client_message){.kind = MYR_CLIENT_LOADED, .epoch = session->offer.epoch});
}

static bool load(myr_session *session, const void *content, size_t size) {
    myr_defs *defs = NULL;
    myr_map *map = NULL;
    myr_reader reader = myr_reader_over(content, size);
    myr_error error;
    if (!myr_content_read(&defs, &map, &reader, &error)) {
        myr_session_end(session, MYR_ENDED_LOST, "the match on %s cannot be loaded: %s", session->server.text,
                        error.text);
        return false;
    }
    drop_replica(session);
    myr_session_release_match((myr_session_match *)session->match);
    session->match = MYR_NEW(myr_held_match);
    *session->match = (myr_held_match){.shown = {.map = map,
                                                 .defs = defs,
                                                 .seat = session->status.seat,
                                                 .number = ++session->status.match_number},
                                       .map = map,
                                       .defs = defs,
                                       .hash = session->offer.hash,
                                       .references = 1};
    session->has_result = false;
    start_streaming(session);
    myr_session_add_event(session, MYR_EVENT_MATCH, "");
    return true;
}

static bool is_the_match_held(const myr_session *session) {
    return session->match && !session->match_is_over && session->match->shown.seat == session->status.seat &&
           myr_content_hashes_match(session->match->hash, session->offer.hash);
}

void myr_session_take_offer(myr_session *session, const myr_match_offer *offer) {
    myr_session_stop_streaming(session);
    session->offer = *offer;
    session->status.loaded_bytes = 0;
    session->status.bytes_to_load = offer->size;
    myr_session_remember_seat(session, true);
    bool is_held = is_the_match_held(session);
    session->match_is_over = false;

    myr_file kept;
    if (is_held) {
        start_streaming(session);
    } else if (!session->config.no_files && myr_content_cache_find(offer->hash, &kept)) {
        load(session, kept.data, kept.size);
        free(kept.data);
    } else {
        session->downloading = true;
        myr_session_send(session,
                         &(myr_client_message){.kind = MYR_CLIENT_WANT_CONTENT, .epoch = offer->epoch});
    }
}

static void finish_download(myr_session *session) {
    myr_writer content = session->download;
    session->download = (myr_writer){0};
    session->downloading = false;
    myr_content_hash hash = myr_content_hash_of(content.data, content.size);
    if (content.size != session->offer.size || !myr_content_hashes_match(hash, session->offer.hash))
        myr_session_end(session, MYR_ENDED_LOST, "%s sent another map than it offered", session->server.text);
    else if (load(session, content.data, content.size) && !session->config.no_files)
        myr_content_cache_keep(hash, content.data, content.size);
    myr_writer_free(&content);
}

void myr_session_take_content(myr_session *session, myr_blob content) {
    if (!session->downloading) return;
    myr_write_bytes(&session->download, content.data, content.size);
    session->status.loaded_bytes = session->download.size;
    if (session->download.size >= session->offer.size) finish_download(session);
}
