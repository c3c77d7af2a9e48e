// myriad-bot against a real server.
#include <criterion/criterion.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shared/base/bytes.h"
#include "shared/base/limits.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

static char address[32];
static myr_process server, bot;
static json_t *reply;

static void forget_reply(void) {
    json_decref(reply);
    reply = NULL;
}

TestSuite(program, .fini = forget_reply);

static const json_t *read_reply(void) {
    const char *line = myr_process_read_line(&bot);
    cr_assert(line, "the bot left: %s", myr_scratch_read(bot.errors.text));
    forget_reply();
    reply = json_loads(line, 0, NULL);
    cr_assert(json_is_object(reply), "not an object: %s", line);
    return reply;
}

static const json_t *field(const char *key) {
    return json_object_get(reply, key);
}

static bool field_is(const char *key, const char *text) {
    return json_is_string(field(key)) && !strcmp(json_string_value(field(key)), text);
}

static void await_event(const char *name) {
    do read_reply();
    while (!field_is("event", name));
}

// Returns the answer's member of that name.
static const json_t *request_type(const char *line, const char *key) {
    myr_process_write_line(&bot, "%s", line);
    do read_reply();
    while (field("event"));
    cr_assert(field(key), "%.200s gave no \"%s\" but %s", line, key, json_dumps(reply, 0));
    return field(key);
}

static json_int_t number_in(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static void leave_and_stop(void) {
    myr_ran ran = myr_process_finish(&bot);
    cr_assert_eq(ran.status, 0, "%s", ran.err);
    myr_ran_free(&ran);
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
}

static bool has_building(const char *type) {
    const json_t *buildings = request_type("{\"do\":\"buildings\"}", "buildings");
    for (size_t i = 0; i < json_array_size(buildings); i++)
        if (!strcmp(json_string_value(json_object_get(json_array_get(buildings, i), "type")), type))
            return true;
    return false;
}

Test(program, plays_from_the_lobby_to_the_result) {
    server = MYR_START_SERVER(address, "--threads", "1");
    bot = MYR_START("myriad-bot", address, "--stdio", "--name", "\"Zo\xc3\xab\"");
    await_event("joined");
    request_type("{\"do\":\"units\"}", "error");
    const json_t *self = json_array_get(request_type("{\"do\":\"lobby\"}", "members"), 0);
    cr_assert_str_eq(json_string_value(json_object_get(self, "name")), "\"Zo\xc3\xab\"");
    MYR_EVENTUALLY(json_array_size(request_type("{\"do\":\"choices\"}", "maps")) >= 3);
    request_type("{\"do\":\"bot\",\"seat\":1,\"level\":\"easy\"}", "ok");
    request_type("{\"do\":\"ready\"}", "ok");
    await_event("match");
    request_type("{\"do\":\"speed\",\"speed\":4}", "ok");

    cr_assert_eq(number_in(json_object_get(request_type("{\"do\":\"defs\"}", "units"), "tank"), "health"),
                 100);
    cr_assert_gt(json_array_size(request_type("{\"do\":\"map\"}", "resources")), 0);
    json_int_t rows = (json_int_t)json_array_size(field("tiles"));
    cr_assert_eq(rows * number_in(reply, "tile"), number_in(reply, "height"));
    const json_t *start = json_array_get(field("starts"), 0);
    char build[160];
    snprintf(build, sizeof build, "{\"do\":\"build\",\"all\":true,\"type\":\"factory\",\"x\":%d,\"y\":%d}",
             (int)number_in(start, "x"), (int)number_in(start, "y") + 1536);

    request_type("{\"do\":\"wait\",\"ticks\":5}", "tick");
    MYR_EVENTUALLY(has_building("headquarters"));
    cr_assert_gt(json_number_value(request_type("{\"do\":\"resources\"}", "resources")), 0);
    request_type(build, "ok");
    MYR_EVENTUALLY(has_building("factory"));
    request_type("{\"do\":\"resign\"}", "ok");
    await_event("result");
    cr_assert_eq(json_integer_value(request_type("{\"do\":\"result\"}", "winning_team")), 1);
    leave_and_stop();
}

Test(program, orders_more_ids_than_a_message_holds) {
    myr_scratch_write("few.json", "{\"map\":{\"width\":40000,\"height\":9000},\"units\":["
                                  "{\"player\":0,\"x\":1000,\"y\":1000,\"count\":2},"
                                  "{\"player\":1,\"x\":39000,\"y\":8000}]}");
    server = MYR_START_SERVER(address, "--scenario", "few.json", "--wait-for", "1", "--threads", "1");
    bot = MYR_START("myriad-bot", address, "--stdio", "--seat", "0");
    await_event("match");
    request_type("{\"do\":\"wait\"}", "tick");
    MYR_EVENTUALLY(json_array_size(request_type("{\"do\":\"units\"}", "idle")) == 2);

    // One tank is named in the first message, and one in the second.
    const json_t *idle = field("idle");
    myr_writer line = {0};
    myr_write_format(&line, "{\"do\":\"move\",\"x\":30000,\"y\":1000,\"ids\":[%lld",
                     json_integer_value(json_array_get(idle, 0)));
    for (int i = 0; i < MYR_MAX_ORDER_IDS; i++) myr_write_format(&line, ",0");
    myr_write_format(&line, ",%lld]}%c", json_integer_value(json_array_get(idle, 1)), 0);
    request_type((const char *)line.data, "ok");
    myr_writer_free(&line);
    MYR_EVENTUALLY(json_array_size(request_type("{\"do\":\"units\"}", "idle")) == 0);
    leave_and_stop();
}

Test(program, a_spectator_dumps_every_tick_that_is_due) {
    server =
        MYR_START_SERVER(address, "--scenario", "idle", "--units", "4", "--wait-for", "1", "--ticks", "95");
    myr_ran ran = MYR_RUN("myriad-bot", address, "--spectate", "--dump", "-", "--dump-every", "45");
    cr_assert_eq(ran.status, 0, "%s", ran.err);
    int at_90 = 0, at_95 = 0;
    for (const char *line = ran.out; *line; line = strchr(line, '\n') + 1) {
        at_90 += !strncmp(line, "{\"tick\":90,", 11);
        at_95 += !strncmp(line, "{\"tick\":95,", 11);
    }
    cr_assert(at_90 == 4 && at_95 == 4, "%s", ran.out);
    myr_ran_free(&ran);
    ran = myr_process_finish(&server);
    cr_assert_eq(ran.status, 0);
    myr_ran_free(&ran);
}

Test(program, the_built_in_ai_wins_against_a_tank_that_stands_still) {
    myr_scratch_write("hunt.json", "{\"map\":{\"width\":6000,\"height\":4000},\"units\":["
                                   "{\"player\":0,\"x\":1000,\"y\":1000,\"count\":12,\"columns\":3},"
                                   "{\"player\":1,\"x\":4000,\"y\":1500}]}");
    server = MYR_START_SERVER(address, "--scenario", "hunt.json", "--wait-for", "1", "--speed", "4");
    myr_ran ran = MYR_RUN("myriad-bot", address, "--seat", "0");
    cr_assert(ran.status == 0 && strstr(ran.out, "team 0 won"), "%s%s", ran.out, ran.err);
    myr_ran_free(&ran);
    myr_process_stop(&server, SIGTERM);
}

static void expect_bad_usage(myr_ran ran, const char *cause) {
    cr_assert(ran.status == 2 && strstr(ran.err, cause), "wanted \"%s\" but got %d: %s", cause, ran.status,
              ran.err);
    myr_ran_free(&ran);
}

Test(program, bad_usage_names_the_flag) {
    expect_bad_usage(MYR_RUN("myriad-bot"), "HOST");
    expect_bad_usage(MYR_RUN("myriad-bot", "127.0.0.1:0", "--seat", "16"), "--seat");
    expect_bad_usage(MYR_RUN("myriad-bot", "127.0.0.1:0", "--seat", "1", "--spectate"), "--spectate");
    expect_bad_usage(MYR_RUN("myriad-bot", "127.0.0.1:0", "--view", "1,2,3"), "--view");
    expect_bad_usage(MYR_RUN("myriad-bot", "127.0.0.1:0", "--dump", "no/folder"), "no/folder");
}

Test(program, the_admin_password_comes_from_a_file_or_the_environment) {
    server = MYR_START_SERVER(address, "--admin-password", "root", "--threads", "1");
    myr_scratch_write("secret", "root\r\n");
    setenv("MYRIAD_ADMIN_PASSWORD", "wrong", 1);
    myr_ran refused = MYR_RUN("myriad-bot", address, "--stdio");
    cr_assert(refused.status == 1 && strstr(refused.err, "wrong admin password"), "%s", refused.err);
    myr_ran_free(&refused);
    bot = MYR_START("myriad-bot", address, "--stdio", "--admin-password-file", "secret");
    const json_t *members = request_type("{\"do\":\"lobby\"}", "members");
    cr_assert(json_is_true(json_object_get(json_array_get(members, 0), "admin")));
    leave_and_stop();
}

static void restart_server_with(const char *flag, const char *value) {
    myr_process_stop(&server, SIGKILL);
    server = MYR_START("myriad-server", "--bind", "127.0.0.1", "--port", strchr(address, ':') + 1,
                       "--threads", "1", flag, value);
}

Test(program, it_returns_to_a_resumed_match_and_leaves_when_the_match_is_gone) {
    server = MYR_START_SERVER(address, "--scenario", "idle", "--units", "10", "--wait-for", "1", "--record",
                              "match", "--threads", "1");
    bot = MYR_START("myriad-bot", address, "--stdio", "--seat", "1");
    json_int_t before = json_integer_value(request_type("{\"do\":\"wait\",\"ticks\":5}", "tick"));
    restart_server_with("--resume", "match");
    await_event("joined");
    cr_assert_eq(number_in(reply, "seat"), 1);
    cr_assert_geq(json_integer_value(request_type("{\"do\":\"wait\",\"ticks\":5}", "tick")), before + 5);

    restart_server_with("--scenario", "idle");
    await_event("ended");
    myr_ran ran = myr_process_finish(&bot);
    cr_assert(ran.status == 1 && strstr(ran.err, "the match was gone"), "%s", ran.err);
    myr_ran_free(&ran);
    myr_process_stop(&server, SIGTERM);
}

Test(program, it_leaves_when_its_program_dies_during_a_wait_that_never_ends) {
    server =
        MYR_START_SERVER(address, "--scenario", "idle", "--units", "10", "--wait-for", "2", "--threads", "1");
    bot = MYR_START("myriad-bot", address, "--stdio");
    request_type("{\"do\":\"units\"}", "units");
    myr_process_write_line(&bot, "{\"do\":\"wait\"}");
    int nothing = open("/dev/null", O_RDONLY);
    cr_assert_geq(dup2(nothing, bot.output), 0); // which closes our end of its stdout
    close(nothing);
    leave_and_stop();
}
