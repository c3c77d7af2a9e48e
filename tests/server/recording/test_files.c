// Where recordings go, and what they say of the people in them.
#include "server/recording/resume.h"
#include "shared/base/file.h"
#include "shared/base/log.h"
#include "shared/matchfile/match_folder.h"
#include "shared/matchfile/reader.h"
#include "tests/server/recording/fixture/fixture.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utime.h>

static myr_error error;
static myr_fixture match;

static void start(void) {
    myr_scratch();
    myr_log_configure(MYR_LOG_OFF, MYR_LOG_TEXT);
    match = myr_fixture_start(MYR_BRAWL_OF(10), NULL);
}

static void finish(void) {
    myr_fixture_finish(&match);
}

TestSuite(files, .init = start, .fini = finish);

static myr_recorder *start_recorder(myr_recorder_config config) {
    return myr_recorder_start(&config, match.sim, &error);
}

Test(files, nothing_is_overwritten) {
    myr_scratch_write("a.b/duel.myriad", "precious");
    cr_assert_null(start_recorder((myr_recorder_config){.path = "a.b/duel.myriad"}));
    cr_assert(strstr(error.text, "a.b/duel.myriad: the file exists"), "%s", error.text);
    cr_assert_null(start_recorder((myr_recorder_config){.path = "a.b/duel.myriad", .append = true}));
    match.recorder = start_recorder((myr_recorder_config){.path = "a.b/duel.myriad", .renumber = true});
    cr_assert_str_eq(myr_recorder_path(match.recorder), "a.b/duel-2.myriad");
    char *kept = myr_scratch_read("a.b/duel.myriad");
    cr_assert_str_eq(kept, "precious");
    free(kept);
}

Test(files, a_stop_does_not_repeat_the_full_state_just_written) {
    myr_scratch();
    myr_fixture_record(MYR_BRAWL_OF(10), "match", 900);
    myr_matchfile *file = myr_matchfile_open("match", &(myr_error){0});
    cr_assert(file && file->complete);
    uint32_t full_states = 0;
    for (uint64_t at = MYR_PREAMBLE_BYTES;
         myr_matchfile_read(file, &at, 0, &(myr_error){0}) == MYR_RECORD_READ;)
        full_states += file->header.type == MYR_CHECKPOINT_RECORD;
    cr_assert_eq(full_states, 2);
    myr_matchfile_close(file);
}

Test(files, two_servers_cannot_write_one_file) {
    match.recorder = start_recorder((myr_recorder_config){.path = "match"});
    cr_assert_null(start_recorder((myr_recorder_config){.path = "match", .append = true}));
    cr_assert(strstr(error.text, "another server"), "%s", error.text);
}

Test(files, seats_come_back_on_resuming_and_in_the_list) {
    myr_recorded_seats seats = {.seats[0] = {.name = "Zoë"}};
    myr_recorder *recorder = start_recorder((myr_recorder_config){.title = "brawl", .seats = &seats});
    myr_fixture_play(match.sim, recorder, 20);
    seats.seats[1] = (myr_recorded_seat){.name = "Борис", .has_token = true, .token_hash = {1, [31] = 2}};
    myr_recorder_set_seats(recorder, &seats);
    myr_fixture_play(match.sim, recorder, 40);
    cr_assert(myr_recorder_finish(recorder, match.sim, &error));

    myr_match_list list = myr_match_folder_list(NULL);
    cr_assert_eq(list.count, 1);
    const myr_match_summary *summary = &list.matches[0];
    cr_assert(summary->ticks == 40 && summary->complete && !summary->in_use && summary->player_count == 2);
    cr_assert_str_eq(summary->title, "brawl");
    cr_assert_str_eq(summary->seats.seats[0].name, "Zoë");
    myr_resumed resumed;
    cr_assert(myr_resume(&resumed, summary->path, &(myr_sim_config){0}, &error), "%s", error.text);
    cr_assert_arr_eq(&resumed.seats, &seats, sizeof seats);
    myr_resumed_free(&resumed);
    myr_match_list_free(&list);
}

Test(files, the_list_says_why_a_file_does_not_open) {
    myr_scratch_write("kept/notes.MYRIAD", "some text");
    myr_scratch_write("kept/notes.txt", "some text");
    myr_match_list list = myr_match_folder_list("kept");
    cr_assert(list.count == 1 && strstr(list.matches[0].problem.text, "not a match file"));
    myr_match_list_free(&list);
    cr_assert_eq(myr_match_folder_list("nowhere").count, 0);
}

static void age(const char *path, time_t modified) {
    cr_assert_eq(utime(path, &(struct utimbuf){modified, modified}), 0);
}

Test(files, the_oldest_make_room_unless_renamed_or_in_use) {
    const char *names[] = {"kept/the final.myriad", "kept/match-20200101-000001.myriad",
                           "kept/match-20200101-000002-2.myriad", "kept/match-20200101-000003.myriad",
                           "kept/match-20200101-000004.myriad"};
    for (size_t index = 0; index < MYR_COUNT_OF(names); index++)
        age(myr_scratch_write(names[index], "ten bytes.").text, 1000 + (time_t)index);
    myr_recorder *recorder = start_recorder((myr_recorder_config){.folder = "kept", .keep_bytes = 25});
    for (size_t index = 0; index < MYR_COUNT_OF(names); index++)
        cr_assert_eq(myr_file_exists(names[index]), index != 1 && index != 2, "%s", names[index]);

    // Its thread must be done writing, or that would date the file again.
    MYR_EVENTUALLY(myr_recorder_flush(recorder, match.sim, 1, false));
    MYR_EVENTUALLY(myr_recorder_last_flush(recorder).number == 1);
    age(myr_recorder_path(recorder), 900);
    age(names[3], 2000);
    myr_match_folder_prune("kept", 1);
    cr_assert(myr_file_exists(names[3]) && !myr_file_exists(names[4]));
    cr_assert(myr_file_exists(myr_recorder_path(recorder)));
    cr_assert(myr_recorder_finish(recorder, match.sim, &error));
}

Test(files, after_the_clock_is_set_back_the_newest_is_still_the_last_to_go) {
    const char *ahead[] = {"kept/match-20200101-000001.myriad", "kept/match-20200101-000002.myriad"};
    for (size_t index = 0; index < MYR_COUNT_OF(ahead); index++)
        age(myr_scratch_write(ahead[index], "ten bytes.").text, time(NULL) + 86400 + (time_t)index);
    myr_path crashed = myr_scratch_write("kept/match-20191231-000001.myriad", "ten bytes.");
    myr_recorder *recorder = start_recorder((myr_recorder_config){.folder = "kept", .keep_bytes = 1});
    cr_assert(!myr_file_exists(ahead[0]) && myr_file_exists(crashed.text));
    myr_path played = myr_path_format("%s", myr_recorder_path(recorder));
    cr_assert(myr_recorder_finish(recorder, match.sim, &error));
    myr_match_folder_prune("kept", 1);
    cr_assert(myr_file_exists(played.text) && !myr_file_exists(ahead[1]));
}
