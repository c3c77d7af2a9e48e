#include "server/ops/bans.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <string.h>

#include "shared/base/bytes.h"
#include "shared/base/limits.h"
#include "tests/support/scratch.h"

static myr_error error;

Test(bans, outlast_the_server) {
    myr_scratch();
    myr_bans *bans = myr_bans_load("state/bans.json", &error);
    cr_assert(myr_bans_add(bans, myr_address_from_ipv4(inet_addr("192.0.2.1")), "\"Eve\"\n\xff", &error),
              "%s", error.text);
    cr_assert(myr_bans_add(bans, myr_address_from_ipv4(inet_addr("192.0.2.2")), "Bob", &error));
    cr_assert(myr_bans_add(bans, myr_address_from_ipv4(inet_addr("192.0.2.3")), "", &error));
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
