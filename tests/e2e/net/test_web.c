// tests/browser tries the web port in full. This takes the same paths under the sanitizers.
#include "tests/support/dialogue.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <string.h>

Test(web, a_bot_plays_by_the_link_and_is_told_when_the_server_stops) {
    char address[32];
    myr_process server =
        MYR_START_SERVER(address, "--web-port", "0", "--scenario", "charge", "--wait-for", "1");
    myr_path link = myr_path_format("%s", strrchr(myr_process_read_line(&server), ' ') + 1);
    myr_process bot = MYR_START("myriad-bot", link.text, "--stdio");
    MYR_EVENTUALLY(json_array_size(json_object_get(myr_ask(&bot, "{'do':'units'}"), "units")));

    myr_ran page = MYR_RUN("curl", "--silent", "--noproxy", "*", link.text);
    cr_assert(strstr(page.out, "<title>Myriad"));
    myr_ran_free(&page);
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
    myr_ran left = myr_process_finish(&bot);
    cr_assert_eq(left.status, 0, "%s", left.err);
    myr_ran_free(&left);
}

Test(web, bad_flags_are_refused_by_name) {
    const char *const cases[][3] = {{"--web-proxy", "127.0.0.1", "needs --web-port"},
                                    {"--web-proxy", "127.0.0.1,proxy", "\"proxy\" is no IP address"},
                                    {"--web-port", "65536", "--web-port"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        myr_ran ran =
            MYR_RUN("myriad-server", "--bind", "127.0.0.1", "--port", "0", cases[i][0], cases[i][1]);
        cr_assert(ran.status == 2 && strstr(ran.err, cases[i][2]), "%s", ran.err);
        myr_ran_free(&ran);
    }
}
