// What a program is told. Each script runs against a stepped match and against a server.
#include "tests/support/dialogue.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <signal.h>

typedef void script(myr_process *program);

static void run_stepped(script *run) {
    myr_process soak = MYR_START("myriad-soak", "--stdio", "--scenario", "field.json", "--threads", "1");
    run(&soak);
    myr_end_dialogue(&soak);
}

static void run_on_a_server(script *run) {
    char address[32];
    myr_process server = MYR_START_SERVER(address, "--scenario", "field.json", "--wait-for", "1", "--speed",
                                          "4", "--threads", "1");
    myr_process bot = MYR_START("myriad-bot", address, "--stdio", "--seat", "0");
    MYR_EVENTUALLY(myr_matches(myr_ask(&bot, "{'do':'units'}"), "{'complete':true}"));
    myr_expect_refusal(&bot, "{'do':'units','as':1}", "only its own seat");
    myr_expect_refusal(&bot, "{'do':'reset','as':0}", "stepped");
    run(&bot);
    myr_end_dialogue(&bot);
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
}

static const json_t *units_a_moment_later(myr_process *program) {
    myr_ask(program, "{'do':'wait','ticks':5}");
    return myr_list_in(myr_ask(program, "{'do':'units'}"), "units");
}

#define AWAIT_UNIT(program, wanted) MYR_EVENTUALLY(myr_count_matching(units_a_moment_later(program), wanted))

// Adds to the list all that happens until such an event has.
static void await_event(myr_process *program, json_t *events, const char *wanted) {
    for (int step = 0; !myr_count_matching(events, wanted); step++) {
        cr_assert_lt(step, 400, "no event %s", wanted);
        myr_ask(program, "{'do':'wait','ticks':10}");
        json_array_extend(events, (json_t *)myr_list_in(myr_ask(program, "{'do':'events'}"), "events"));
    }
}

// Seat 0 has a tank that a scenario sends on patrol, and one that sees an enemy. Another enemy is in the fog.
static void write_standoff(void) {
    myr_scratch_write_json(
        "field.json",
        "{'map':{'width':40000,'height':8000},'fog':true,'units':["
        "{'tag':'far','player':0,'x':1000,'y':7000},{'player':0,'type':'scout','x':1000,'y':1000},"
        "{'player':1,'x':1000,'y':2900},{'player':1,'x':39000,'y':1000}],"
        "'orders':[{'tick':0,'tag':'far','do':'patrol','x':39000,'y':7000}]}");
}

static void read_units(myr_process *program) {
    AWAIT_UNIT(program, "{'player':0,'order':'patrol'}");
    MYR_EVENTUALLY(myr_number_in(myr_first_matching(units_a_moment_later(program), "{'order':'patrol'}"),
                                 "speed") > 235);
    MYR_EVENTUALLY(
        myr_number_in(myr_first_matching(units_a_moment_later(program), "{'type':'scout'}"), "turret") > 80);
    const json_t *units = units_a_moment_later(program);
    const json_t *scout = myr_first_matching(units, "{'type':'scout','order':null,'speed':0}");
    const json_t *enemy = myr_first_matching(units, "{'player':1}");
    cr_assert_eq(json_array_size(units), 3);
    cr_assert_lt(myr_number_in(myr_first_matching(units, "{'order':'patrol'}"), "speed"), 265);
    cr_assert_eq(myr_number_in(scout, "target"), myr_number_in(enemy, "id"));
    cr_assert_float_eq(myr_number_in(scout, "turret"), 90, 10);
    cr_assert_null(json_object_get(enemy, "order"));

    // From one order to another, with no idle tick between.
    myr_ask(program, "{'do':'move','all':true,'only':'tank','x':39000,'y':7500}");
    AWAIT_UNIT(program, "{'player':0,'order':'move'}");
    const json_t *layers = myr_list_in(myr_ask(program, "{'do':'grid','columns':1,'rows':4}"), "layers");
    cr_assert_eq(json_array_size(layers), 3);
    myr_first_matching(layers, "{'player':0,'type':'tank','counts':[0,0,0,1]}");
    myr_first_matching(layers, "{'player':0,'type':'scout','counts':[1,0,0,0]}");
    myr_first_matching(layers, "{'player':1,'type':'tank','counts':[0,1,0,0]}");
}

Test(units, have_speed_turret_target_and_order_when_stepped, .init = write_standoff) {
    run_stepped(read_units);
}

Test(units, have_speed_turret_target_and_order_on_a_server, .init = write_standoff) {
    run_on_a_server(read_units);
}

// Players 1 and 2 fight in the fog.
static void write_base(void) {
    myr_scratch_write_json(
        "field.json",
        "{'map':{'width':40000,'height':8000},'fog':true,'resources':9000,'units':["
        "{'player':0,'type':'factory','x':2000,'y':6000},{'player':0,'type':'builder','x':4000,'y':6000},"
        "{'player':0,'x':8000,'y':1000},{'player':1,'x':11000,'y':1000,'count':6,'columns':1,'angle':180},"
        "{'player':1,'x':38000,'y':1000,'count':4},{'player':2,'x':38000,'y':2200}]}");
}

static void read_events(myr_process *program) {
    json_t *events = json_array();
    myr_ask(program, "{'do':'wait','ticks':30}");
    myr_ask(program, "{'do':'produce','all':true,'type':'scout'}");
    myr_ask(program, "{'do':'build','all':true,'type':'tower','x':4000,'y':7000}");
    myr_ask(program, "{'do':'move','all':true,'only':'tank','x':10000,'y':1400}");
    await_event(program, events, "{'what':'death','player':0,'type':'tank'}");
    await_event(program, events, "{'what':'finished','player':0,'type':'tower'}");
    await_event(program, events, "{'what':'produced','player':0,'type':'scout'}");
    const json_t *scout =
        json_object_get(json_object_get(myr_ask(program, "{'do':'defs'}"), "units"), "scout");
    cr_assert_eq(myr_count_matching(events, "{'what':'produced'}"), myr_number_in(scout, "squad"));
    cr_assert_eq(myr_count_matching(events, "{'what':'finished'}"), 1);
    cr_assert_eq(myr_count_matching(events, "{'player':0}"), json_array_size(events));
    const json_t *attack = myr_first_matching(events, "{'what':'attacked','type':'tank'}");
    const json_t *death = myr_first_matching(events, "{'what':'death'}");
    cr_assert(myr_number_in(attack, "id") == myr_number_in(death, "id") &&
              myr_number_in(attack, "damage") >= 18);
    cr_assert_leq(myr_number_in(attack, "tick"), myr_number_in(death, "tick"));
    cr_assert(myr_matches(myr_ask(program, "{'do':'events'}"), "{'events':[],'dropped':0}"));
    json_decref(events);
}

static void read_events_of_each_seat(myr_process *program) {
    read_events(program);
    const char *const seats[] = {"1", "2", "'spectator'"};
    for (size_t i = 0; i < MYR_COUNT_OF(seats); i++) {
        const json_t *events = myr_list_in(myr_ask(program, "{'do':'events','as':%s}", seats[i]), "events");
        cr_assert_eq(myr_count_matching(events, "{'what':'death','player':2}"), 1);
        cr_assert_eq(myr_count_matching(events, "{'player':0}"), i != 1);
    }
}

Test(events, tell_what_a_seat_saw_when_stepped, .init = write_base) {
    run_stepped(read_events_of_each_seat);
}

Test(events, tell_what_a_seat_saw_on_a_server, .init = write_base) {
    run_on_a_server(read_events);
}

static const json_t *buildings_of_seat(myr_process *program, int seat) {
    return myr_list_in(myr_ask(program, "{'do':'buildings','as':%d}", seat), "buildings");
}

static void scout_a_site(myr_process *program) {
    myr_ask(program, "{'do':'build','as':1,'all':true,'type':'factory','x':9000,'y':2000}");
    myr_ask(program, "{'do':'wait','ticks':20}");
    const json_t *site = myr_first_matching(buildings_of_seat(program, 0), "{'player':1,'finished':false}");
    cr_assert_null(json_object_get(site, "progress"));
    myr_ask(program, "{'do':'move','all':true,'x':500,'y':2000}");
    myr_ask(program, "{'do':'wait','ticks':3000}");
    myr_first_matching(buildings_of_seat(program, 1), "{'finished':true}");
    myr_first_matching(buildings_of_seat(program, 0), "{'finished':false}");
    cr_assert_eq(
        myr_count_matching(myr_list_in(myr_ask(program, "{'do':'crowds'}"), "crowds"), "{'player':1}"), 0);
    cr_assert_null(json_object_get(
        json_array_get(myr_list_in(myr_ask(program, "{'do':'resources'}"), "players"), 1), "resources"));
    myr_ask(program, "{'do':'move','all':true,'x':7200,'y':2000}");
    myr_ask(program, "{'do':'wait','ticks':1200}");
    myr_first_matching(buildings_of_seat(program, 0), "{'finished':true}");
}

Test(fog, an_enemy_building_is_as_it_was_last_seen) {
    myr_scratch_write_json("field.json",
                           "{'map':{'width':12000,'height':4000},'fog':true,'resources':9000,'units':["
                           "{'player':0,'x':7100,'y':2000,'angle':180},"
                           "{'player':1,'type':'builder','x':9700,'y':2000}]}");
    run_stepped(scout_a_site);
}

static void count_crowds(myr_process *program) {
    myr_ask(program, "{'do':'view','view':'overview'}");
    const json_t *grid;
    MYR_EVENTUALLY(
        json_array_size(myr_list_in(grid = myr_ask(program, "{'do':'grid','columns':2}"), "layers")) == 2);
    cr_assert(myr_matches(grid, "{'from':'crowds','cell_width':20000,'cell_height':10000}"));
    myr_first_matching(myr_list_in(grid, "layers"), "{'player':0,'counts':[4,0,0,0]}");
    myr_first_matching(myr_list_in(grid, "layers"), "{'player':1,'counts':[0,0,0,2]}");
}

Test(grid, counts_crowds_where_the_view_has_no_units) {
    myr_scratch_write_json(
        "field.json",
        "{'map':{'width':40000,'height':20000},'units':["
        "{'player':0,'x':1200,'y':1200,'count':4},{'player':1,'x':38000,'y':18000,'count':2}]}");
    run_on_a_server(count_crowds);
}

static void write_outpost(void) {
    myr_scratch_write_json(
        "field.json",
        "{'map':{'width':40000,'height':8000},'fog':true,'units':["
        "{'player':0,'type':'radar','x':2000,'y':2000},{'player':0,'type':'factory','x':2000,'y':6000},"
        "{'player':1,'x':9300,'y':3200},{'player':1,'x':39000,'y':1000}]}");
}

static void read_outpost(myr_process *program) {
    MYR_EVENTUALLY(
        myr_matches(myr_ask(program, "{'do':'radar'}"), "{'contacts':[{'x':9216,'y':3072,'side':1024}]}"));
    myr_expect_refusal(program, "{'do':'set-stance','all':true,'stance':'dance'}", "dance");
    myr_ask(program, "{'do':'set-rally','all':true,'x':5000,'y':5000}");
    myr_ask(program, "{'do':'set-rally','all':true,'x':6000,'y':7000,'queue':true}");
    myr_ask(program, "{'do':'set-priority','all':true}");
    myr_ask(program, "{'do':'demolish','all':true,'only':'radar'}");
    myr_ask(program, "{'do':'set-stance','all':true,'stance':'manoeuvre'}");
    AWAIT_UNIT(program, "{'type':'factory','stance':'manoeuvre'}");
    MYR_EVENTUALLY(myr_count_matching(
        myr_list_in(myr_ask(program, "{'do':'buildings'}"), "buildings"),
        "{'priority':true,'rally':{'x':5000,'y':5000},'rallies':[{'x':5000,'y':5000},{'x':6000,'y':7000}]}"));
    MYR_EVENTUALLY(!json_array_size(myr_list_in(myr_ask(program, "{'do':'radar'}"), "contacts")));
}

Test(outposts, have_radar_stances_priorities_and_rally_points_when_stepped, .init = write_outpost) {
    run_stepped(read_outpost);
}

Test(outposts, have_radar_stances_priorities_and_rally_points_on_a_server, .init = write_outpost) {
    run_on_a_server(read_outpost);
}
