// Resuming and verifying whole, cut, damaged and altered files.
#include "server/recording/resume.h"
#include "server/recording/verify.h"
#include "shared/base/file.h"
#include "shared/base/limits.h"
#include "shared/base/log.h"
#include "shared/base/random.h"
#include "shared/matchfile/playback.h"
#include "tests/server/recording/fixture/fixture.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#define LAST_TICK 1000
#define SMALL_BRAWL MYR_BRAWL_OF(30)

static const myr_sim_config plain = {0};
static myr_error error;
static myr_file whole;
static uint64_t unbroken_hash;

static void record_a_match(void) {
    myr_scratch();
    myr_log_configure(MYR_LOG_OFF, MYR_LOG_TEXT);
    unbroken_hash = myr_fixture_record(SMALL_BRAWL, "match", LAST_TICK);
    cr_assert(myr_file_read("match", SIZE_MAX / 2, &whole, &error));
}

static void forget_the_match(void) {
    free(whole.data);
}

TestSuite(resume, .init = record_a_match, .fini = forget_the_match);

// Gives the tick that it resumed at.
static uint32_t assert_resumes_to_the_unbroken_end(const char *path, bool append) {
    myr_resumed resumed;
    cr_assert(myr_resume(&resumed, path, &plain, &error), "%s", error.text);
    uint32_t tick = myr_sim_frame(resumed.sim)->tick;
    myr_recorder_config config = {.path = path, .append = true, .may_stall = true};
    myr_recorder *recorder = append ? myr_recorder_start(&config, resumed.sim, &error) : NULL;
    cr_assert(recorder || !append, "%s", error.text);
    myr_fixture_play(resumed.sim, recorder, LAST_TICK);
    cr_assert_eq(myr_sim_hash(resumed.sim), unbroken_hash, "resumed at tick %u", tick);
    cr_assert(myr_recorder_finish(recorder, resumed.sim, &error));
    myr_resumed_free(&resumed);
    return tick;
}

static void assert_is_one_whole_match(const char *path) {
    myr_verification found;
    cr_assert_eq(myr_verify(path, &plain, &found, &error), MYR_VERIFIED, "%s", error.text);
    cr_assert(found.hash == unbroken_hash && found.ticks == LAST_TICK && found.complete && !found.gaps);
}

static void assert_shows_every_tick(const char *path) {
    myr_playback *playback = myr_playback_open(path, &error);
    cr_assert(playback, "%s", error.text);
    for (uint32_t tick = 0; tick <= LAST_TICK; tick++)
        if (!myr_playback_seek(playback, tick, &error)) cr_assert_fail("%s", error.text);
    myr_playback_close(playback);
}

static uint64_t checkpoint_offset(uint32_t index) {
    myr_matchfile *file = myr_matchfile_open("match", &error);
    uint64_t offset = file->checkpoints[index].offset;
    myr_matchfile_close(file);
    return offset;
}

static void write_flipped(const char *path, size_t at, int bit, size_t size) {
    whole.data[at] = (char)(whole.data[at] ^ 1 << bit);
    myr_scratch_write_bytes(path, whole.data, size);
    whole.data[at] = (char)(whole.data[at] ^ 1 << bit);
}

Test(resume, a_whole_file_verifies_and_resumes_at_its_end) {
    assert_is_one_whole_match("match");
    cr_assert_eq(assert_resumes_to_the_unbroken_end("match", true), LAST_TICK);
    assert_is_one_whole_match("match");
}

Test(resume, the_figures_for_the_result_reach_back_to_the_start) {
    myr_resumed resumed;
    cr_assert(myr_resume(&resumed, "match", &plain, &error), "%s", error.text);
    const myr_result_sample *samples = resumed.history.samples;
    cr_assert(resumed.history.sample_count == 2 && samples[0].tick == 0 && samples[1].tick == 900);
    cr_assert_eq(samples[0].stats[0][MYR_STAT_UNITS] + samples[0].stats[1][MYR_STAT_UNITS], 30);
    cr_assert(!samples[0].stats[0][MYR_STAT_LOST] && samples[1].stats[0][MYR_STAT_LOST]);
    myr_resumed_free(&resumed);
}

Test(resume, a_file_opens_wherever_it_is_cut) {
    uint32_t kept = 0;
    for (size_t size = 1; size < whole.size; size += size < 80 || whole.size - size < 200 ? 1 : 149) {
        myr_scratch_write_bytes("cut", whole.data, size);
        myr_matchfile *file = myr_matchfile_open("cut", &error);
        cr_assert(file && !file->complete && file->last_tick >= kept, "cut at %zu: %s", size, error.text);
        kept = file->last_tick;
        myr_matchfile_close(file);
    }
    cr_assert_eq(kept, LAST_TICK);
}

Test(resume, a_cut_file_goes_on_to_one_whole_match) {
    myr_rng rng = {1};
    for (int round = 0; round < 6; round++) {
        myr_scratch_write_bytes("cut", whole.data, whole.size / 4 + myr_rng_below(&rng, whole.size * 3 / 4));
        myr_verification found;
        cr_assert_eq(myr_verify("cut", &plain, &found, &error), MYR_VERIFIED, "%s", error.text);
        cr_assert_not(found.complete);
        cr_assert_eq(assert_resumes_to_the_unbroken_end("cut", true), found.ticks);
        assert_is_one_whole_match("cut");
        assert_shows_every_tick("cut");
    }
}

Test(resume, a_file_without_a_full_state_is_refused) {
    myr_scratch_write_bytes("cut", whole.data, checkpoint_offset(0) + 50);
    myr_resumed resumed;
    cr_assert_not(myr_resume(&resumed, "cut", &plain, &error));
    cr_assert(strstr(error.text, "cut: ") && strstr(error.text, "first full state"), "%s", error.text);
}

Test(resume, every_flipped_bit_is_noticed_and_placed) {
    myr_rng rng = {2};
    for (size_t round = 0; round < 150; round++) {
        size_t at = round < 40 ? whole.size - 1 - round : myr_rng_below(&rng, whole.size);
        write_flipped("flipped", at, (int)myr_rng_below(&rng, 8), whole.size);
        myr_verification found;
        cr_assert_neq(myr_verify("flipped", &plain, &found, &error), MYR_VERIFIED, "byte %zu", at);
        const char *place = strstr(error.text, "at byte ");
        cr_assert(at < MYR_PREAMBLE_BYTES || (place && strtoul(place + 8, NULL, 10) <= at), "%s", error.text);
    }
}

Test(resume, goes_round_a_damaged_full_state) {
    size_t before_the_last = checkpoint_offset(2);
    for (size_t into = 10; into <= 200; into += 190) { // its header, then its payload
        write_flipped("flipped", checkpoint_offset(1) + into, 0, before_the_last);
        cr_assert_eq(assert_resumes_to_the_unbroken_end("flipped", false), LAST_TICK);
    }
}

Test(resume, stops_before_damaged_orders_and_plays_on_from_there) {
    size_t size = checkpoint_offset(1);
    write_flipped("flipped", size / 2, 0, size);
    uint32_t tick = assert_resumes_to_the_unbroken_end("flipped", true);
    cr_assert(tick > 0 && tick < 900);
    assert_shows_every_tick("flipped");
}

static void misplace_an_order(void *context, myr_record_header *header, myr_parts *parts) {
    (void)context;
    myr_writer *orders = &parts->of[MYR_PART_ORDERS];
    if (header->type == MYR_BLOCK_RECORD && header->from_tick == 300) orders->data[0]--;
}

Test(resume, verify_names_the_first_tick_that_differs) {
    myr_fixture_copy_edited("match", "altered", misplace_an_order, NULL);
    myr_verification found;
    cr_assert_eq(myr_verify("altered", &plain, &found, &error), MYR_NOT_VERIFIED);
    cr_assert(strstr(error.text, "tick 301 differs"), "%s", error.text);
}

static void change_the_rules(void *context, myr_record_header *header, myr_parts *parts) {
    (void)context;
    if (header->type == MYR_CHECKPOINT_RECORD) parts->of[MYR_PART_RULES].data[0] = 0;
}

Test(resume, under_other_rules_it_starts_from_the_last_full_state) {
    myr_scratch_write_bytes("cut", whole.data, checkpoint_offset(2));
    myr_fixture_copy_edited("cut", "old", change_the_rules, NULL);
    myr_verification found;
    cr_assert_eq(myr_verify("old", &plain, &found, &error), MYR_NOT_VERIFIED);
    cr_assert(strstr(error.text, "the rules differ"), "%s", error.text);
    cr_assert_eq(assert_resumes_to_the_unbroken_end("old", true), 900);
    assert_shows_every_tick("old");
}

Test(resume, a_later_format_is_refused_by_name) {
    write_flipped("later", strlen(MYR_MATCHFILE_MAGIC), 1, whole.size);
    cr_assert_null(myr_matchfile_open("later", &error));
    cr_assert(strstr(error.text, "version 3"), "%s", error.text);
}

Test(resume, a_long_damaged_tail_is_refused) {
    myr_matchfile *file = myr_matchfile_open("match", &error);
    uint64_t ends[MYR_MAX_DAMAGED_TAIL + 1], offset = MYR_PREAMBLE_BYTES;
    for (int head_and_state = 0; head_and_state < 2; head_and_state++)
        myr_matchfile_read(file, &offset, 0, &error);
    for (size_t index = 0; index < MYR_COUNT_OF(ends); index++) {
        cr_assert_eq(myr_matchfile_read(file, &offset, 0, &error), MYR_RECORD_READ);
        ends[index] = offset;
        whole.data[offset - 1] ^= 1;
    }
    myr_matchfile_close(file);
    file = myr_matchfile_open(myr_scratch_write_bytes("at", whole.data, ends[MYR_MAX_DAMAGED_TAIL - 1]).text,
                              &error);
    cr_assert(file && file->last_tick == 0);
    myr_matchfile_close(file);
    cr_assert_null(myr_matchfile_open(
        myr_scratch_write_bytes("past", whole.data, ends[MYR_MAX_DAMAGED_TAIL]).text, &error));
}

Test(resume_bots, a_skirmish_goes_on_as_it_would_have) {
    myr_scratch();
    myr_fixture unbroken =
        myr_fixture_start((myr_setup_options){.scenario = "skirmish", .bots = 2, .seed = 3}, "match");
    myr_fixture_play(unbroken.sim, unbroken.recorder, LAST_TICK);
    unbroken_hash = myr_fixture_finish(&unbroken);
    cr_assert(myr_file_read("match", SIZE_MAX / 2, &whole, &error));
    myr_scratch_write_bytes("cut", whole.data, checkpoint_offset(2) - 1);
    cr_assert_eq(assert_resumes_to_the_unbroken_end("cut", true), 990);
    assert_is_one_whole_match("cut");
    free(whole.data);
}
