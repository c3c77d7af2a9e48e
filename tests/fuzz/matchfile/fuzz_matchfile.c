// An input is either a match file as it is, or edits to one part of a good file. The edited file gets sound
// checksums and compression, so that those edits reach the readers of the block, the orders and the full
// state.
#include "client/replay/replay.h"
#include "server/recording/resume.h"
#include "shared/base/log.h"
#include "shared/base/paths.h"
#include "shared/matchfile/playback.h"
#include "tests/fuzz/fuzz.h"
#include "tests/server/recording/fixture/fixture.h"

#include <stdlib.h>
#include <unistd.h>

#define ORIGINALS 2
#define TICKS_AFTER_RESUMING 3

// original (1 byte), record (1), part (1), then that part's new content.
typedef struct {
    const uint8_t *data;
    size_t size;
    uint8_t record;
} part_edit;
enum { ORIGINAL_AT, RECORD_AT, PART_AT, CONTENT_AT };

static myr_path originals[ORIGINALS], edited;

static myr_path unused_path(const char *name) {
    myr_path path = myr_path_format("%s", myr_fuzz_file(name, "", 0));
    unlink(path.text);
    return path;
}

static void remove_originals(void) {
    for (int original = 0; original < ORIGINALS; original++) unlink(originals[original].text);
}

static void seed_each_part(void *context, myr_record_header *header, myr_parts *parts) {
    uint8_t *place = context;
    // A second block, and a second match's picture, would add seeds that are much like the first.
    bool is_repeat = header->type == MYR_BLOCK_RECORD && place[RECORD_AT] > 2;
    uint8_t part_count = is_repeat ? 0 : place[ORIGINAL_AT] ? MYR_PART_ORDERS : MYR_PART_COUNT;
    for (place[PART_AT] = 0; place[PART_AT] < part_count; place[PART_AT]++) {
        const myr_writer *part = &parts->of[place[PART_AT]];
        if (!part->size) continue;
        myr_writer seed = {0};
        myr_write_bytes(&seed, place, CONTENT_AT);
        myr_write_bytes(&seed, part->data, part->size);
        myr_fuzz_seed(seed.data, seed.size);
        myr_writer_free(&seed);
    }
    place[RECORD_AT]++;
}

// Records a checkpoint in mid-battle and two blocks, and ends as a crash would, so that resuming needs them
// all.
static void record_original(myr_setup_options setup, uint32_t first_tick, const char *path) {
    myr_error error;
    myr_fixture match = myr_fixture_start(setup, NULL);
    myr_fixture_play(match.sim, NULL, first_tick);
    match.recorder = myr_recorder_start(&(myr_recorder_config){.path = path}, match.sim, &error);
    MYR_ASSERT(match.recorder);
    myr_fixture_play(match.sim, match.recorder, first_tick + 2 * MYR_BLOCK_TICKS);
    myr_fixture_finish(&match);
    myr_matchfile *file = myr_matchfile_open(path, &error);
    MYR_ASSERT(file && truncate(path, (off_t)file->checkpoints[1].offset) == 0);
    myr_matchfile_close(file);
}

void myr_fuzz_make_seeds(void) {
    myr_log_configure(MYR_LOG_OFF, MYR_LOG_TEXT);
    originals[0] = unused_path("brawl");
    originals[1] = unused_path("skirmish");
    edited = unused_path("edited");
    atexit(remove_originals);
    record_original(MYR_BRAWL_OF(12), 150, originals[0].text);
    record_original((myr_setup_options){.scenario = "skirmish", .bots = 2, .seed = 1}, 900,
                    originals[1].text);
    for (uint8_t original = 0; original < ORIGINALS; original++) {
        uint8_t place[CONTENT_AT] = {original};
        myr_fixture_copy_edited(originals[original].text, edited.text, seed_each_part, place);
        unlink(edited.text);
    }
    myr_fuzz_seed_file(originals[0].text);
}

static void watch(const char *path) {
    myr_error error;
    myr_replay *replay = myr_replay_open(path, &error);
    if (!replay) return;
    myr_picture picture;
    myr_replay_init_picture(replay, &picture);
    myr_view view = {.whole = true};
    for (int frame = 0; frame < 4; frame++) {
        myr_replay_set_viewpoint(replay, frame - 1);
        myr_replay_advance(replay, 0.24);
        myr_replay_fill_picture(replay, &view, &picture);
    }
    myr_picture_free(&picture);
    myr_replay_close(replay);
}

static void dump(const char *path) {
    myr_error error;
    myr_playback *playback = myr_playback_open(path, &error);
    if (!playback) return;
    myr_dump *nowhere = myr_dump_open("/dev/null", 0, &error);
    myr_playback_dump(playback, playback->file->last_tick, nowhere, &error);
    myr_dump_close(nowhere, &error);
    myr_playback_close(playback);
}

static void resume(const char *path) {
    myr_error error;
    myr_resumed resumed;
    if (!myr_resume(&resumed, path, &(myr_sim_config){0}, &error)) return;
    for (int tick = 0; tick < TICKS_AFTER_RESUMING; tick++) myr_sim_tick(resumed.sim, NULL, 0, NULL);
    myr_resumed_free(&resumed);
}

static void replace_part(void *context, myr_record_header *header, myr_parts *parts) {
    (void)header;
    part_edit *edit = context;
    if (edit->record++ != edit->data[RECORD_AT]) return;
    myr_writer *part = &parts->of[edit->data[PART_AT]];
    part->size = 0;
    myr_write_bytes(part, edit->data + CONTENT_AT, edit->size - CONTENT_AT);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bool is_edit = size >= CONTENT_AT && data[ORIGINAL_AT] < ORIGINALS && data[PART_AT] < MYR_PART_COUNT;
    const char *path = is_edit ? edited.text : myr_fuzz_file("input", data, size);
    if (is_edit)
        myr_fixture_copy_edited(originals[data[ORIGINAL_AT]].text, path, replace_part,
                                &(part_edit){data, size, 0});
    // Each reader gets only the edits that it would see: making a simulation is slow.
    myr_part_set part = is_edit ? MYR_PART_BIT(data[PART_AT]) : MYR_ALL_PARTS;
    myr_part_set played = MYR_PART_BIT(MYR_PART_RULES) | MYR_PART_BIT(MYR_PART_STATE) |
                          MYR_PART_BIT(MYR_PART_ORDERS) | MYR_PART_BIT(MYR_PART_HASHES);
    if (part & ~played) watch(path);
    if (part & ~played) dump(path);
    if (part & (played | MYR_PART_BIT(MYR_PART_MAP) | MYR_PART_BIT(MYR_PART_DEFS))) resume(path);
    unlink(path);
    return 0;
}
