// The stream of reliable messages, past the encryption, into a real session. It is never pumped, so it sends
// nothing.
#include <stdlib.h>

#include "client/session/server_messages.h"
#include "shared/base/text.h"
#include "tests/fuzz/fuzz.h"
#include "tests/shared/net/examples.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    myr_session *session =
        myr_session_open(&(myr_session_config){.address = "127.0.0.1", .no_files = true}, &(myr_error){0});
    MYR_ASSERT(session);
    session->stage = MYR_STAGE_JOINING;
    myr_message_buffer_put_bytes(&session->link.inbox, data, size);
    myr_session_read_inbox(session);

    myr_session_status status = myr_session_get_status(session);
    MYR_ASSERT(status.seat >= MYR_SPECTATOR && status.seat < MYR_MAX_PLAYERS);
    for (myr_session_event event; myr_session_next_event(session, &event);)
        MYR_ASSERT(myr_text_is_clean(event.text));
    myr_session_abandon(session);
    return 0;
}

void myr_fuzz_make_seeds(void) {
    myr_defs *defs = myr_defs_load(NULL, &(myr_error){0});
    myr_map *map = myr_map_open_ground(4096, 4096);
    myr_writer content = {0};
    myr_content_write(defs, map, &content);
    myr_message_buffer seed = {0};
    static myr_server_message message;
    for (myr_server_message_type kind = 0; kind < MYR_SERVER_MESSAGE_TYPES; kind++) {
        myr_example_server_message(&message, kind);
        if (kind == MYR_SERVER_OFFER)
            message.offer =
                (myr_match_offer){1, (uint32_t)content.size, myr_content_hash_of(content.data, content.size)};
        if (kind == MYR_SERVER_CONTENT) message.content = (myr_blob){content.data, content.size};
        myr_server_message_post(&message, &seed);
        if (kind == MYR_SERVER_DENIED || kind == MYR_SERVER_RESULT)
            myr_fuzz_seed(seed.bytes.data, seed.bytes.size);
    }
    myr_message_buffer_free(&seed);
    myr_writer_free(&content);
    myr_map_destroy(map);
    free(defs);
}
