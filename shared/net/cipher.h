// The key exchange, and the sealing of every payload after it. docs/protocol.md has the construction.
#pragma once

#include "shared/net/transport.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MYR_KEY_BYTES 32
#define MYR_KEY_TEXT_BYTES (2 * MYR_KEY_BYTES + 1)
#define MYR_SEAL_BYTES 16        // the authentication tag
#define MYR_STATE_NUMBER_BYTES 2 // the low bits of a state packet's counter
#define MYR_REPLAY_WINDOW 1024   // state packets may arrive this far out of order

typedef struct {
    uint8_t public_key[MYR_KEY_BYTES], secret_key[MYR_KEY_BYTES];
} myr_key_pair;

// The only things sent in the clear: each side's first packet, byte for byte.
typedef struct {
    uint8_t ephemeral_key[MYR_KEY_BYTES];
} myr_client_hello;

typedef struct {
    uint8_t static_key[MYR_KEY_BYTES], ephemeral_key[MYR_KEY_BYTES];
} myr_server_hello;

typedef struct {
    uint8_t send_key[MYR_KEY_BYTES], receive_key[MYR_KEY_BYTES];
    uint64_t next_sent[MYR_CHANNEL_COUNT], next_received[MYR_CHANNEL_COUNT];
    uint8_t states_seen[MYR_REPLAY_WINDOW / 8];
} myr_cipher;

myr_key_pair myr_key_pair_generate(void);
myr_key_pair myr_key_pair_from_secret(const uint8_t secret_key[MYR_KEY_BYTES]);

// Both are false if the other side's key is unusable.
bool myr_cipher_accept(myr_cipher *cipher, const myr_key_pair *static_pair, const myr_client_hello *hello,
                       myr_server_hello *answer);
bool myr_cipher_connect(myr_cipher *cipher, const myr_key_pair *ephemeral, const myr_server_hello *answer);

size_t myr_cipher_overhead(myr_channel channel);
// Writes size + myr_cipher_overhead bytes.
void myr_cipher_seal(myr_cipher *cipher, myr_channel channel, const uint8_t *plain, size_t size,
                     uint8_t *sealed);
// Writes size - myr_cipher_overhead bytes. False, with the cipher unchanged, for a forged or replayed packet.
bool myr_cipher_open(myr_cipher *cipher, myr_channel channel, const uint8_t *sealed, size_t size,
                     uint8_t *plain);
