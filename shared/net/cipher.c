#include "shared/net/cipher.h"

#include <sodium.h>
#include <string.h>

#include "shared/base/bytes.h"
#include "shared/base/error.h"

_Static_assert(MYR_KEY_BYTES == crypto_kx_PUBLICKEYBYTES, "a key's size");
_Static_assert(MYR_SEAL_BYTES == crypto_aead_chacha20poly1305_ietf_ABYTES, "a tag's size");

// One direction's results of the two exchanges: with the server's static key, and with its ephemeral one.
typedef struct {
    uint8_t static_pair[crypto_kx_SESSIONKEYBYTES], ephemeral[crypto_kx_SESSIONKEYBYTES];
} session_keys;

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} nonce;

myr_key_pair myr_key_pair_generate(void) {
    MYR_REQUIRE(sodium_init() >= 0);
    myr_key_pair pair;
    crypto_kx_keypair(pair.public_key, pair.secret_key);
    return pair;
}

myr_key_pair myr_key_pair_from_secret(const uint8_t secret_key[MYR_KEY_BYTES]) {
    MYR_REQUIRE(sodium_init() >= 0);
    myr_key_pair pair;
    memcpy(pair.secret_key, secret_key, MYR_KEY_BYTES);
    crypto_scalarmult_base(pair.public_key, pair.secret_key);
    return pair;
}

// The static half proves who the server is. The ephemeral half makes a recorded connection useless, both for
// playing it again and to someone who later steals the static key.
static void derive_keys(myr_cipher *cipher, session_keys *received, session_keys *sent) {
    *cipher = (myr_cipher){0};
    crypto_generichash(cipher->receive_key, MYR_KEY_BYTES, received->ephemeral, sizeof received->ephemeral,
                       received->static_pair, sizeof received->static_pair);
    crypto_generichash(cipher->send_key, MYR_KEY_BYTES, sent->ephemeral, sizeof sent->ephemeral,
                       sent->static_pair, sizeof sent->static_pair);
    sodium_memzero(received, sizeof *received);
    sodium_memzero(sent, sizeof *sent);
}

bool myr_cipher_accept(myr_cipher *cipher, const myr_key_pair *static_pair, const myr_client_hello *hello,
                       myr_server_hello *answer) {
    myr_key_pair ephemeral = myr_key_pair_generate();
    memcpy(answer->static_key, static_pair->public_key, MYR_KEY_BYTES);
    memcpy(answer->ephemeral_key, ephemeral.public_key, MYR_KEY_BYTES);
    session_keys received;
    session_keys sent;
    bool usable =
        crypto_kx_server_session_keys(received.static_pair, sent.static_pair, static_pair->public_key,
                                      static_pair->secret_key, hello->ephemeral_key) == 0 &&
        crypto_kx_server_session_keys(received.ephemeral, sent.ephemeral, ephemeral.public_key,
                                      ephemeral.secret_key, hello->ephemeral_key) == 0;
    sodium_memzero(&ephemeral, sizeof ephemeral);
    if (usable) derive_keys(cipher, &received, &sent);
    return usable;
}

bool myr_cipher_connect(myr_cipher *cipher, const myr_key_pair *ephemeral, const myr_server_hello *answer) {
    session_keys received;
    session_keys sent;
    bool usable = crypto_kx_client_session_keys(received.static_pair, sent.static_pair, ephemeral->public_key,
                                                ephemeral->secret_key, answer->static_key) == 0 &&
                  crypto_kx_client_session_keys(received.ephemeral, sent.ephemeral, ephemeral->public_key,
                                                ephemeral->secret_key, answer->ephemeral_key) == 0;
    if (usable) derive_keys(cipher, &received, &sent);
    return usable;
}

static nonce nonce_for(myr_channel channel, uint64_t counter) {
    nonce made;
    myr_writer writer = myr_writer_over(made.bytes, sizeof made.bytes);
    myr_write_u32(&writer, channel);
    myr_write_u64(&writer, counter);
    return made;
}

// The reliable channel keeps its order, so both sides count and no number is sent.
static size_t number_bytes(myr_channel channel) {
    return channel == MYR_STATE_CHANNEL ? MYR_STATE_NUMBER_BYTES : 0;
}

size_t myr_cipher_overhead(myr_channel channel) {
    return number_bytes(channel) + MYR_SEAL_BYTES;
}

void myr_cipher_seal(myr_cipher *cipher, myr_channel channel, const uint8_t *plain, size_t size,
                     uint8_t *sealed) {
    uint64_t counter = cipher->next_sent[channel]++;
    for (size_t i = 0; i < number_bytes(channel); i++) *sealed++ = (uint8_t)(counter >> 8 * i);
    nonce once = nonce_for(channel, counter);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, plain, size, NULL, 0, NULL, once.bytes,
                                              cipher->send_key);
}

// The counter with these low bits that is nearest to the expected one. A wrong guess fails to open.
static uint64_t widen_counter(uint64_t expected, const uint8_t *number) {
    uint16_t low = (uint16_t)(number[0] | number[1] << 8);
    return expected + (uint64_t)(int16_t)(low - (uint16_t)expected);
}

static uint8_t *seen_byte(myr_cipher *cipher, uint64_t counter) {
    return &cipher->states_seen[counter % MYR_REPLAY_WINDOW / 8];
}

static uint8_t seen_bit(uint64_t counter) {
    return (uint8_t)(1U << counter % 8);
}

static bool state_is_new(myr_cipher *cipher, uint64_t counter) {
    uint64_t next = cipher->next_received[MYR_STATE_CHANNEL];
    if (counter >= next) return true;
    return next - counter <= MYR_REPLAY_WINDOW && !(*seen_byte(cipher, counter) & seen_bit(counter));
}

static void mark_state_seen(myr_cipher *cipher, uint64_t counter) {
    uint64_t *next = &cipher->next_received[MYR_STATE_CHANNEL];
    for (; *next <= counter; ++*next) *seen_byte(cipher, *next) &= (uint8_t)~seen_bit(*next);
    *seen_byte(cipher, counter) |= seen_bit(counter);
}

bool myr_cipher_open(myr_cipher *cipher, myr_channel channel, const uint8_t *sealed, size_t size,
                     uint8_t *plain) {
    if (size < myr_cipher_overhead(channel)) return false;
    uint64_t counter = cipher->next_received[channel];
    if (channel == MYR_STATE_CHANNEL) {
        counter = widen_counter(counter, sealed);
        if (!state_is_new(cipher, counter)) return false;
    }
    nonce once = nonce_for(channel, counter);
    size_t skipped = number_bytes(channel);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, sealed + skipped, size - skipped, NULL,
                                                  0, once.bytes, cipher->receive_key) != 0)
        return false;
    if (channel == MYR_STATE_CHANNEL)
        mark_state_seen(cipher, counter);
    else
        cipher->next_received[channel]++;
    return true;
}
