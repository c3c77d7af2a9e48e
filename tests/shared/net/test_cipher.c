#include <criterion/criterion.h>
#include <string.h>
#include <sys/stat.h>

#include "shared/base/random.h"
#include "shared/net/key_file.h"
#include "tests/support/scratch.h"

typedef struct {
    myr_key_pair static_pair, ephemeral;
    myr_cipher server, client;
} pair;

typedef struct {
    uint8_t bytes[64];
    size_t size;
} sealed;

static const uint8_t secret[] = "attack at dawn";

static pair shake_hands(void) {
    pair ends = {.static_pair = myr_key_pair_generate(), .ephemeral = myr_key_pair_generate()};
    myr_server_hello answer;
    cr_assert(myr_cipher_accept(&ends.server, &ends.static_pair,
                                (myr_client_hello *)ends.ephemeral.public_key, &answer));
    cr_assert(myr_cipher_connect(&ends.client, &ends.ephemeral, &answer));
    return ends;
}

static sealed seal(myr_cipher *cipher, myr_channel channel) {
    sealed packet = {.size = sizeof secret + myr_cipher_overhead(channel)};
    myr_cipher_seal(cipher, channel, secret, sizeof secret, packet.bytes);
    return packet;
}

static bool opens(myr_cipher *cipher, myr_channel channel, sealed packet) {
    uint8_t plain[sizeof packet.bytes];
    if (!myr_cipher_open(cipher, channel, packet.bytes, packet.size, plain)) return false;
    cr_assert_arr_eq(plain, secret, sizeof secret);
    return true;
}

Test(cipher, a_packet_opens_once_and_only_in_its_own_direction_and_channel) {
    pair ends = shake_hands();
    for (myr_channel channel = 0; channel < MYR_CHANNEL_COUNT; channel++) {
        sealed packet = seal(&ends.client, channel);
        cr_assert_null(memmem(packet.bytes, packet.size, secret, 6));
        cr_assert_not(opens(&ends.client, channel, packet));
        cr_assert_not(opens(&ends.server, !channel, packet));
        cr_assert(opens(&ends.server, channel, packet));
        cr_assert_not(opens(&ends.server, channel, packet));
        cr_assert(opens(&ends.client, channel, seal(&ends.server, channel)));
    }
}

Test(cipher, any_flipped_bit_or_cut_is_refused_and_changes_nothing) {
    pair ends = shake_hands();
    for (myr_channel channel = 0; channel < MYR_CHANNEL_COUNT; channel++) {
        sealed packet = seal(&ends.server, channel);
        for (size_t bit = 0; bit < 8 * packet.size; bit++) {
            sealed damaged = packet;
            damaged.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
            cr_assert_not(opens(&ends.client, channel, damaged));
            damaged = packet;
            damaged.size = bit / 8;
            cr_assert_not(opens(&ends.client, channel, damaged));
        }
        cr_assert(opens(&ends.client, channel, packet));
    }
}

Test(cipher, state_packets_open_in_any_order_past_the_wrap_of_their_numbers) {
    enum { BATCH = 200 };
    pair ends = shake_hands();
    myr_rng rng = {1};
    for (uint32_t sent = 0; sent < 70000; sent += BATCH) {
        sealed packets[BATCH];
        bool seen[BATCH] = {0};
        for (int i = 0; i < BATCH; i++) packets[i] = seal(&ends.server, MYR_STATE_CHANNEL);
        for (int arrival = 0; arrival < BATCH / 4; arrival++) {
            uint32_t i = myr_rng_below(&rng, BATCH);
            if (opens(&ends.client, MYR_STATE_CHANNEL, packets[i]) == seen[i])
                cr_assert_fail("packet %u", sent + i);
            seen[i] = true;
        }
    }
}

Test(cipher, a_state_packet_just_past_the_replay_window_is_refused) {
    pair ends = shake_hands();
    sealed too_old = seal(&ends.server, MYR_STATE_CHANNEL);
    sealed oldest = seal(&ends.server, MYR_STATE_CHANNEL);
    ends.server.next_sent[MYR_STATE_CHANNEL] = MYR_REPLAY_WINDOW;
    cr_assert(opens(&ends.client, MYR_STATE_CHANNEL, seal(&ends.server, MYR_STATE_CHANNEL)));
    cr_assert_not(opens(&ends.client, MYR_STATE_CHANNEL, too_old));
    cr_assert(opens(&ends.client, MYR_STATE_CHANNEL, oldest));
}

Test(cipher, a_recorded_connection_cannot_be_played_again) {
    pair ends = shake_hands();
    sealed join = seal(&ends.client, MYR_RELIABLE_CHANNEL);
    myr_server_hello answer;
    cr_assert(myr_cipher_accept(&ends.server, &ends.static_pair,
                                (myr_client_hello *)ends.ephemeral.public_key, &answer));
    cr_assert_not(opens(&ends.server, MYR_RELIABLE_CHANNEL, join));
}

Test(cipher, showing_a_servers_public_key_is_not_enough_to_pose_as_it) {
    pair ends = shake_hands();
    myr_key_pair impostor = myr_key_pair_generate();
    memcpy(impostor.public_key, ends.static_pair.public_key, MYR_KEY_BYTES);
    myr_server_hello answer;
    cr_assert(
        myr_cipher_accept(&ends.server, &impostor, (myr_client_hello *)ends.ephemeral.public_key, &answer));
    cr_assert(myr_cipher_connect(&ends.client, &ends.ephemeral, &answer));
    cr_assert_not(opens(&ends.server, MYR_RELIABLE_CHANNEL, seal(&ends.client, MYR_RELIABLE_CHANNEL)));
}

Test(cipher, a_key_of_zeros_is_refused) {
    pair ends = shake_hands();
    myr_server_hello answer = {0};
    cr_assert_not(myr_cipher_connect(&ends.client, &ends.ephemeral, &answer));
    cr_assert_not(myr_cipher_accept(&ends.server, &ends.static_pair, &(myr_client_hello){0}, &answer));
}

Test(key_file, the_sample_opens_and_a_written_key_is_private) {
    uint8_t key[MYR_KEY_BYTES];
    uint8_t again[MYR_KEY_BYTES];
    myr_error error;
    cr_assert(myr_key_file_read(MYR_SOURCE_DIR "/tests/shared/net/samples/version-1.key", key, &error));
    cr_assert_eq(key[31], 31);
    myr_path path = myr_scratch_path("deep/er/server.key");
    cr_assert(myr_key_file_write(path.text, key, &error) && myr_key_file_read(path.text, again, &error));
    cr_assert_arr_eq(key, again, sizeof key);
    struct stat status;
    cr_assert(stat(path.text, &status) == 0 && (status.st_mode & 077) == 0);
}

Test(key_file, a_cut_file_is_named) {
    uint8_t key[MYR_KEY_BYTES];
    myr_error error;
    cr_assert_not(myr_key_file_read(myr_scratch_write("cut.key", "myriad-key 1 0001").text, key, &error));
    cr_assert(strstr(error.text, "cut.key"));
}
