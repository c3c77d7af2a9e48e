#include <criterion/criterion.h>
#include <string.h>

#include "shared/base/random.h"
#include "shared/net/disconnect.h"
#include "tests/shared/net/examples.h"

static myr_server_message sent, received;

static bool server_message_reads(const uint8_t *bytes, size_t size) {
    myr_reader reader = myr_reader_over(bytes, size);
    return myr_server_message_read(&received, &reader);
}

static bool survives_the_trip(void) {
    myr_writer bytes = {0};
    myr_server_message_write(&sent, &bytes);
    cr_assert_leq(bytes.size, MYR_MAX_MESSAGE_BYTES);
    bool valid = server_message_reads(bytes.data, bytes.size);
    myr_writer_free(&bytes);
    return valid;
}

static void assert_same_and_free(myr_writer *a, myr_writer *b) {
    cr_assert(a->size == b->size && memcmp(a->data, b->data, a->size) == 0);
    myr_writer_free(a);
    myr_writer_free(b);
}

Test(messages, every_server_message_round_trips_and_no_cut_or_longer_one_reads) {
    for (myr_server_message_type kind = 0; kind < MYR_SERVER_MESSAGE_TYPES; kind++) {
        myr_example_server_message(&sent, kind);
        myr_writer first = {0};
        myr_writer second = {0};
        myr_server_message_write(&sent, &first);
        cr_assert(server_message_reads(first.data, first.size) && received.kind == kind);
        myr_server_message_write(&received, &second);
        if (kind != MYR_SERVER_CONTENT) {
            for (size_t size = 0; size < first.size; size++)
                cr_assert_not(server_message_reads(first.data, size));
            myr_write_u8(&first, 0);
            cr_assert_not(server_message_reads(first.data, first.size--));
        }
        assert_same_and_free(&first, &second);
    }
}

Test(messages, every_client_message_round_trips) {
    for (myr_client_message_type kind = 0; kind < MYR_CLIENT_MESSAGE_TYPES; kind++) {
        myr_client_message message = myr_example_client_message(kind);
        myr_writer first = {0};
        myr_writer second = {0};
        myr_client_message_write(&message, &first);
        myr_client_message read;
        myr_reader reader = myr_reader_over(first.data, first.size);
        cr_assert(myr_client_message_read(&read, &reader) && read.kind == kind);
        myr_client_message_write(&read, &second);
        assert_same_and_free(&first, &second);
    }
}

Test(messages, text_cannot_carry_control_characters) {
    sent = (myr_server_message){.kind = MYR_SERVER_CHAT, .chat = {.from = "a\nb", .text = "\x1b[2J\xff"}};
    cr_assert(survives_the_trip());
    cr_assert_str_eq(received.chat.from, "a?b");
    cr_assert_str_eq(received.chat.text, "?[2J?");
}

Test(messages, values_just_past_their_limits_are_refused) {
    sent = (myr_server_message){.kind = MYR_SERVER_OFFER, .offer = {.size = MYR_MAX_CONTENT_BYTES}};
    cr_assert(survives_the_trip());
    sent.offer.size++;
    cr_assert_not(survives_the_trip());
    myr_example_server_message(&sent, MYR_SERVER_LOBBY);
    sent.lobby.members[0].seat = (int8_t)sent.lobby.seat_count;
    cr_assert_not(survives_the_trip());
    sent = (myr_server_message){.kind = MYR_SERVER_SEAT, .grant = {.seat = MYR_MAX_PLAYERS}};
    cr_assert_not(survives_the_trip());
}

Test(messages, the_largest_result_fits_one_message) {
    sent = (myr_server_message){
        .kind = MYR_SERVER_RESULT,
        .result = {.player_count = MYR_MAX_PLAYERS, .sample_count = MYR_MAX_RESULT_SAMPLES}};
    memset(sent.result.samples, 0xee, sizeof sent.result.samples);
    cr_assert(survives_the_trip());
    cr_assert_arr_eq(received.result.samples, sent.result.samples, sizeof sent.result.samples);
}

Test(message_buffer, messages_survive_any_cutting_of_the_stream) {
    enum { MESSAGES = 300 };
    static uint8_t pattern[MYR_MAX_MESSAGE_BYTES + MESSAGES];
    myr_rng rng = {2};
    for (size_t i = 0; i < sizeof pattern; i++) pattern[i] = (uint8_t)myr_rng_below(&rng, 256);
    myr_message_buffer outbox = {0};
    myr_message_buffer inbox = {0};
    size_t sizes[MESSAGES];
    for (int put = 0, taken = 0; taken < MESSAGES;) {
        if (put < MESSAGES) {
            sizes[put] = put == 7 ? MYR_MAX_MESSAGE_BYTES : 1 + myr_rng_below(&rng, 1000);
            myr_message_buffer_put(&outbox, pattern + put, sizes[put]);
            put++;
        }
        size_t piece = 1 + myr_rng_below(&rng, 1400);
        piece = MYR_MIN(piece, myr_message_buffer_size(&outbox));
        myr_message_buffer_put_bytes(&inbox, myr_message_buffer_take_bytes(&outbox, piece), piece);
        for (myr_reader message; myr_message_buffer_take(&inbox, &message); taken++)
            cr_assert(message.size == sizes[taken] &&
                      memcmp(message.data, pattern + taken, message.size) == 0);
    }
    myr_message_buffer_free(&outbox);
    myr_message_buffer_free(&inbox);
}

Test(message_buffer, a_length_just_past_the_limit_fails_before_its_bytes_come) {
    uint16_t length = MYR_MAX_MESSAGE_BYTES + 1;
    myr_message_buffer inbox = {0};
    myr_message_buffer_put_bytes(&inbox, (uint8_t *)&length, sizeof length);
    cr_assert(!myr_message_buffer_take(&inbox, &(myr_reader){0}) && inbox.failed);
    myr_message_buffer_free(&inbox);
}

Test(parting, every_reason_has_words_and_a_version_names_both_sides) {
    for (myr_disconnect_reason reason = 0; reason <= MYR_DISCONNECT_REASONS; reason++) {
        myr_error words = myr_disconnect_explain(myr_disconnect_code(reason));
        cr_assert(words.text[0] && !strstr(words.text, "(null)"));
    }
    cr_assert(strstr(myr_disconnect_explain(MYR_DISCONNECT_VERSION | 77 << 16).text, "version 77"));
}

Test(result, samples_stay_evenly_spaced_and_end_with_the_last_tick) {
    for (uint32_t ticks = 1; ticks < 300000; ticks = ticks * 3 + 1) {
        myr_result result = {0};
        myr_frame frame = {.player_count = 1};
        for (; frame.tick < ticks; frame.players[0].built = ++frame.tick) myr_result_observe(&result, &frame);
        myr_result_close(&result, &frame);
        uint32_t last = result.sample_count - 1;
        cr_assert(last < MYR_MAX_RESULT_SAMPLES && result.samples[last].tick == ticks);
        cr_assert_geq(result.sample_count, MYR_MIN(ticks / MYR_TICK_HZ, MYR_MAX_RESULT_SAMPLES / 2));
        for (uint32_t i = 0; i < last; i++)
            cr_assert_eq(result.samples[i].stats[0][MYR_STAT_BUILT], i * result.samples[1].tick);
    }
}
