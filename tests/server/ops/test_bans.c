#include "server/ops/bans.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <string.h>
#include <sys/stat.h>

#include "shared/base/bytes.h"
#include "shared/base/limits.h"
#include "tests/support/scratch.h"

static myr_error error;

Test(bans, outlast_the_server) {
    myr_scratch();
    myr_bans *bans = myr_bans_load("state/bans.json", &error);
    cr_assert(myr_bans_add(bans,
                           (myr_ban){.address = myr_address_from_ipv4(inet_addr("192.0.2.1")),
                                     .name = "\"Eve\"\n\xff"},
                           &error),
              "%s", error.text);
    cr_assert(myr_bans_add(
        bans, (myr_ban){.address = myr_address_from_ipv4(inet_addr("192.0.2.2")), .name = "Bob"}, &error));
    cr_assert(myr_bans_add(
        bans, (myr_ban){.address = myr_address_from_ipv4(inet_addr("192.0.2.3")), .name = ""}, &error));
    cr_assert(myr_bans_remove(bans, "bob", &error) && myr_bans_remove(bans, "192.0.2.3", &error));
    cr_assert_not(myr_bans_remove(bans, "Bob", &error));
    myr_bans_destroy(bans);

    bans = myr_bans_load("state/bans.json", &error);
    const myr_ban *list;
    cr_assert_eq(myr_bans_list(bans, &list), 1);
    cr_assert_str_eq(list->name, "\"Eve\"??");
    cr_assert(myr_bans_has(bans, myr_address_from_ipv4(inet_addr("192.0.2.1"))) &&
              !myr_bans_has(bans, myr_address_from_ipv4(inet_addr("192.0.2.2"))));
    myr_bans_destroy(bans);
}

Test(bans, the_first_format_still_opens) {
    myr_bans *bans = myr_bans_load(MYR_SOURCE_DIR "/tests/server/ops/bans-v1.json", &error);
    cr_assert(bans && myr_bans_has(bans, myr_address_from_ipv4(inet_addr("203.0.113.7"))));
    myr_bans_destroy(bans);
}

Test(bans, a_broken_file_is_refused_with_its_place) {
    myr_scratch_write("bans.json", "{\"bans\": [{\"address\": \"192.0.2.1\"}, {\"address\": \"192.0.2\"}]}");
    cr_assert_null(myr_bans_load("bans.json", &error));
    cr_assert_str_eq(error.text, "bans.json: bans[1]: \"192.0.2\" is not an IP address");
}

Test(bans, have_a_limit) {
    myr_writer text = {0};
    myr_write_format(&text, "{\"bans\": [0");
    for (int i = 0; i < MYR_MAX_BANS; i++) myr_write_format(&text, ",0");
    myr_write_format(&text, "]}");
    myr_scratch_write_bytes("bans.json", text.data, text.size);
    myr_writer_free(&text);
    cr_assert(!myr_bans_load("bans.json", &error) && strstr(error.text, "limit"));
}

static myr_address machine(int number) {
    return myr_address_from_ipv4(htonl(0xc0000200U + (uint32_t)number));
}

Test(bans, servers_that_share_the_file_keep_and_obey_each_others) {
    myr_scratch();
    myr_bans *first = myr_bans_load("state/bans.json", &error),
             *second = myr_bans_load("state/bans.json", &error);
    cr_assert(myr_bans_add(first, (myr_ban){.address = machine(1), .name = "One"}, &error) &&
              myr_bans_add(second, (myr_ban){.address = machine(2), .name = "Two"}, &error));
    cr_assert(myr_bans_has(first, machine(2)) && myr_bans_has(second, machine(1)));
    cr_assert(myr_bans_add(first, (myr_ban){.address = machine(3), .name = "Three"}, &error) &&
              myr_bans_remove(second, "One", &error));
    cr_assert(!myr_bans_has(first, machine(1)) && myr_bans_has(first, machine(3)));
    struct stat folder;
    cr_assert(stat("state", &folder) == 0 && (folder.st_mode & 0777) == 0700);
    myr_bans_destroy(first);
    myr_bans_destroy(second);
}

Test(bans, a_half_edited_file_is_left_alone_and_a_ban_still_holds) {
    myr_scratch();
    myr_bans *bans = myr_bans_load("bans.json", &error);
    myr_scratch_write("bans.json", "{\"bans\": [");
    cr_assert_not(myr_bans_add(bans, (myr_ban){.address = machine(1), .name = "One"}, &error));
    char *text = myr_scratch_read("bans.json");
    cr_assert_str_eq(text, "{\"bans\": [");
    free(text);
    myr_scratch_write("bans.json", "{\"bans\": [{\"address\": \"192.0.2.2\"}]}");
    cr_assert(myr_bans_has(bans, machine(1)) && myr_bans_has(bans, machine(2)));
    myr_bans_destroy(bans);
}

Test(bans, the_second_format_has_reasons_and_ends) {
    myr_bans *bans = myr_bans_load(MYR_SOURCE_DIR "/tests/server/ops/bans-v2.json", &error);
    const myr_ban *list;
    cr_assert(bans && myr_bans_list(bans, &list) == 1);
    myr_ban kept = *list;
    myr_bans_destroy(bans);
    bans = myr_bans_load(myr_scratch_path("bans.json").text, &error);
    cr_assert(myr_bans_add(bans, kept, &error));
    myr_bans_destroy(bans);
    bans = myr_bans_load("bans.json", &error);
    cr_assert(myr_bans_list(bans, &list) == 1 && list->until == 7260782400 &&
              strcmp(list->reason, "spam") == 0);
    myr_bans_destroy(bans);
}

Test(bans, an_end_may_be_written_in_any_time_zone) {
    const char *const times[] = {"2200-01-31T20:00:00Z", "2200-01-31T20:00:00+00:00",
                                 "2200-02-01T01:30:00+05:30", "2200-01-31T13:00:00-0700"};
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        myr_path text = myr_path_format(
            "{\"version\": 2, \"bans\": [{\"address\": \"192.0.2.1\", \"until\": \"%s\"}]}", times[i]);
        myr_bans *bans = myr_bans_load(myr_scratch_write("bans.json", text.text).text, &error);
        const myr_ban *list;
        cr_assert(bans && myr_bans_list(bans, &list) == 1, "%s: %s", times[i], error.text);
        cr_assert_eq(list->until, 7260782400, "%s", times[i]);
        myr_bans_destroy(bans);
    }
}
