#include "client/session/joining.h"

#include "client/session/connection.h"

#include <sodium.h>
#include <string.h>

#include "shared/base/file.h"
#include "shared/base/log.h"
#include "shared/base/paths.h"
#include "shared/net/key_file.h"

static myr_path pin_path(const myr_session *session) {
    myr_path name = myr_path_format("%s", session->server.text);
    for (char *slash; (slash = strchr(name.text, '/'));) *slash = '_';
    return myr_user_path(MYR_USER_STATE, myr_path_format("servers/%s", name.text).text);
}

// False on a first use.
static bool read_pin(const myr_session *session, uint8_t key[MYR_KEY_BYTES]) {
    myr_path path = pin_path(session);
    if (session->config.no_files || session->config.trust_new_key || !myr_file_exists(path.text))
        return false;
    // A damaged pin must not pass for a first use, so it counts as a key that nobody has.
    myr_error error;
    if (!myr_key_file_read(path.text, key, &error)) {
        MYR_WARNING("%s", error.text);
        memset(key, 0, MYR_KEY_BYTES);
    }
    return true;
}

static bool keys_match(const uint8_t a[MYR_KEY_BYTES], const uint8_t b[MYR_KEY_BYTES]) {
    return memcmp(a, b, MYR_KEY_BYTES) == 0;
}

// A token is no secret to the server that it was last used on.
static bool would_reveal_secret(const myr_session *session, const uint8_t key[MYR_KEY_BYTES]) {
    const myr_join *join = &session->join;
    bool knows_token = session->has_joined && keys_match(key, session->server_key);
    return join->password[0] || join->admin_password[0] || (join->token_use != MYR_NO_TOKEN && !knows_token);
}

// A changed key is always worth a warning, and a reason to stop if an impostor would learn a secret.
static bool check_key(myr_session *session, const uint8_t key[MYR_KEY_BYTES]) {
    if (!session->has_joined && !read_pin(session, session->trusted_key)) {
        memcpy(session->trusted_key, key, MYR_KEY_BYTES);
        session->must_pin_key = !session->config.no_files;
    }
    if (keys_match(key, session->trusted_key)) return true;

    myr_error warning;
    myr_error_set(&warning,
                  "the key of %s has changed: the server was set up anew, or someone is posing as it",
                  session->server.text);
    if (would_reveal_secret(session, key)) {
        myr_session_end(session, MYR_ENDED_KEY_CHANGED,
                        "%s. No secret was sent; to trust the new key, delete %s", warning.text,
                        pin_path(session).text);
        return false;
    }
    MYR_WARNING("%s; to trust the new key, delete %s", warning.text, pin_path(session).text);
    myr_session_add_event(session, MYR_EVENT_NOTICE, warning.text);
    return true;
}

bool myr_session_approve_login(myr_session *session, const myr_request *login) {
    if (keys_match(session->server_key, session->trusted_key)) {
        session->login = *login;
        return true;
    }
    myr_session_add_event(session, MYR_EVENT_DENIED,
                          "the password was not sent, because the server's key has changed; to trust the new "
                          "key, join with --trust-new-key");
    return false;
}

static void load_token(myr_session *session) {
    myr_token remembered;
    if (!session->config.remember_seat || session->seat_file.is_open ||
        !myr_seat_file_open(&session->seat_file, session->server_key, session->server.text, &remembered))
        return;
    if (session->join.token_use != MYR_NO_TOKEN || session->config.spectate) return;
    session->join.token = remembered;
    session->join.token_use = MYR_TOKEN_IF_KNOWN;
}

void myr_session_send_hello(myr_session *session) {
    session->ephemeral_key = myr_key_pair_generate();
    myr_link_send_hello(&session->link, session->ephemeral_key.public_key, sizeof(myr_client_hello));
    session->stage = MYR_STAGE_KEY_EXCHANGE;
}

void myr_session_join(myr_session *session, const myr_server_hello *hello) {
    bool usable = myr_cipher_connect(&session->link.cipher, &session->ephemeral_key, hello);
    sodium_memzero(&session->ephemeral_key, sizeof session->ephemeral_key);
    if (!usable) {
        myr_session_end(session, MYR_ENDED_LOST, "%s sent a key that cannot be used", session->server.text);
        return;
    }
    if (!check_key(session, hello->static_key)) return;
    // A seat file belongs to one key.
    if (!keys_match(session->server_key, hello->static_key)) myr_seat_file_close(&session->seat_file);
    memcpy(session->server_key, hello->static_key, MYR_KEY_BYTES);
    load_token(session);
    myr_session_send(session, &(myr_client_message){.kind = MYR_CLIENT_JOIN, .join = session->join});
    session->stage = MYR_STAGE_JOINING;
}

// Only now has the server shown that it holds the secret half of the key.
static void finish_joining(myr_session *session) {
    myr_error error;
    if (session->must_pin_key && !myr_key_file_write(pin_path(session).text, session->server_key, &error))
        MYR_WARNING("the server's key cannot be pinned: %s", error.text);
    session->must_pin_key = false;
    session->stage = MYR_STAGE_JOINED;
    session->has_joined = true;
    myr_session_add_event(session, MYR_EVENT_JOINED, "");
    if (session->is_admin && session->login.text[0] && myr_session_approve_login(session, &session->login))
        myr_session_send(session,
                         &(myr_client_message){.kind = MYR_CLIENT_REQUEST, .request = session->login});
}

void myr_session_remember_role(myr_session *session) {
    const myr_lobby_member *self = myr_lobby_state_find(&session->lobby, session->status.member_id);
    if (!self) return;
    session->is_admin = self->is_admin;
    if (self->seat != MYR_SPECTATOR) memcpy(session->join.name, self->name, sizeof session->join.name);
}

void myr_session_take_seat(myr_session *session, const myr_seat_grant *grant) {
    session->status.member_id = grant->member_id;
    session->status.seat = grant->seat;
    session->status.token[0] = 0;
    // What a reconnection will ask for.
    session->join.seat = grant->seat == MYR_SPECTATOR ? MYR_SPECTATOR : MYR_ANY_SEAT;
    if (grant->seat != MYR_SPECTATOR) {
        myr_hex_write(session->status.token, &grant->token, sizeof grant->token);
        session->join.token = grant->token;
        session->join.token_use = MYR_TOKEN_IF_KNOWN;
    }
    myr_session_remember_seat(session, session->lobby.phase >= MYR_PHASE_WAITING);
    if (session->stage == MYR_STAGE_JOINING) finish_joining(session);
}

void myr_session_remember_seat(myr_session *session, bool match_is_unfinished) {
    if (session->status.seat != MYR_SPECTATOR)
        myr_seat_file_save(&session->seat_file, &session->join.token, session->server.text,
                           match_is_unfinished);
}
