#include "tests/e2e/net/rig.h"

#include <stdlib.h>
#include <string.h>

#include "shared/matchfile/reader.h"
#include "tools/soak/clients/relay.h"

TestSuite(orders, .fini = rig_clean_up);

static myr_player_state report_of(myr_session *session) {
    const myr_picture *picture = rig_picture(session, MYR_VIEW_OVERVIEW);
    return picture ? picture->player_state : (myr_player_state){0};
}

// The recorded orders must be numbered from zero on. Returns how many there are.
static uint32_t count_numbered_orders(const char *path) {
    static myr_id ids[MYR_MAX_ORDER_IDS];
    myr_error error;
    myr_matchfile *file = myr_matchfile_open(path, &error);
    cr_assert(file, "%s", error.text);
    uint32_t count = 0;
    uint64_t offset = file->checkpoints[0].offset;
    while (myr_matchfile_read(file, &offset, MYR_PART_BIT(MYR_PART_ORDERS), &error) == MYR_RECORD_READ) {
        myr_reader entries = myr_parts_reader(&file->parts, MYR_PART_ORDERS);
        for (myr_order order; myr_read_u8(&entries) && myr_order_read(&order, ids, &entries);)
            if (order.verb == MYR_STOP) cr_assert_eq(order.number, count++);
    }
    myr_matchfile_close(file);
    return count;
}

Test(orders, each_arrives_once_and_in_order_over_a_bad_link) {
    enum { COUNT = 200 };
    myr_path recording = myr_scratch_path("orders.myriad");
    rig_serve((myr_server_config){IDLE_MATCH, .lobby.skip_lobby = true, .match.record_path = recording.text});
    uint16_t port = (uint16_t)strtol(strchr(rig_address, ':') + 1, NULL, 10);
    myr_relay *relay = myr_relay_start(port, 1, 1, &(myr_error){0});
    cr_assert(relay);
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", myr_relay_port(relay, 0));
    myr_session *session = rig_join((myr_session_config){.address = address});
    MYR_EVENTUALLY(report_of(session).army.count);

    myr_relay_set_faults(relay, 0, (myr_link_faults){.loss = 0.2, .latency = 0.1, .jitter = 0.1});
    for (uint32_t number = 0; number < COUNT; number++)
        cr_assert(myr_session_order(
            session, &(myr_order){.verb = MYR_STOP, .selector = MYR_BY_ALL, .number = number}));
    cr_assert(myr_session_order(session, &(myr_order){.verb = MYR_SELECT, .selector = MYR_BY_ALL}));
    MYR_EVENTUALLY(report_of(session).selection.count);
    rig_crash(session);
    rig_stop_server();
    myr_relay_stop(relay);
    cr_assert_eq(count_numbered_orders(recording.text), COUNT);
}

static size_t coded_size(const myr_order *order) {
    myr_writer writer = {0};
    myr_order_write(order, &writer);
    size_t size = writer.size;
    myr_writer_free(&writer);
    return size;
}

Test(orders, fifty_thousand_are_selected_and_moved_by_two_small_messages) {
    rig_serve((myr_server_config){.setup = {.scenario = "idle", .units = 100000}, .lobby.skip_lobby = true});
    myr_session *session = rig_join((myr_session_config){0});
    MYR_EVENTUALLY(report_of(session).army.count);
    myr_point size = rig_picture(session, MYR_VIEW_OVERVIEW)->map_size,
              start = report_of(session).army.centre;
    myr_order select = {.verb = MYR_SELECT, .selector = MYR_BY_BOX, .box.high = size};
    myr_order move = {.verb = MYR_MOVE, .selector = MYR_BY_SELECTION, .point = {size.x / 2, 0}};
    cr_assert_lt(coded_size(&select) + coded_size(&move), 100);
    cr_assert(myr_session_order(session, &select) && myr_session_order(session, &move));
    MYR_EVENTUALLY(report_of(session).selection.count == 50000);
    MYR_EVENTUALLY(report_of(session).selection.centre.y < start.y - 32 * MYR_PX);
}

static void order_building(myr_session *session, const char *type, int x, int y) {
    myr_session_match *match = myr_session_take_match(session);
    myr_order order = {.verb = MYR_BUILD,
                       .selector = MYR_BY_ALL,
                       .kind = (uint8_t)myr_defs_find(match->defs, type),
                       .point = {x * MYR_PX, y * MYR_PX}};
    myr_session_release_match(match);
    cr_assert(myr_session_order(session, &order));
}

static void expect_refused(myr_session *session, const char *type, int x, int y, const char *reason) {
    order_building(session, type, x, y);
    rig_await(session, MYR_EVENT_DENIED, reason);
}

static bool has_finished_two_buildings(myr_session *session) {
    myr_player_state state = report_of(session);
    uint32_t finished = 0;
    for (uint32_t i = 0; i < state.building_count; i++)
        finished += state.buildings[i].player == 0 && state.buildings[i].finished;
    return finished == 2;
}

// A wall shuts off the bottom of the map, and an enemy factory stands in the fog at the right.
static void write_walled_field(void) {
    myr_writer map = {0};
    myr_write_format(&map, "type octile\nheight 24\nwidth 40\nmap\n");
    for (int row = 0; row < 24; row++) {
        for (int column = 0; column < 40; column++) myr_write_u8(&map, row == 12 || row == 13 ? '@' : '.');
        myr_write_u8(&map, '\n');
    }
    myr_scratch_write_bytes("field.map", map.data, map.size);
    myr_writer_free(&map);
    myr_scratch_write("field.json",
                      "{\"map\": \"field.map\", \"fog\": true, \"resources\": 100000, \"units\": ["
                      "{\"player\": 0, \"type\": \"builder\", \"x\": 2500, \"y\": 2400, \"count\": 1},"
                      "{\"player\": 0, \"type\": \"factory\", \"x\": 1000, \"y\": 1000},"
                      "{\"player\": 1, \"type\": \"factory\", \"x\": 6500, \"y\": 2000}]}");
}

Test(orders, one_to_build_that_cannot_be_carried_out_gets_the_reason) {
    write_walled_field();
    rig_serve((myr_server_config){
        .setup.scenario = "field.json", .lobby.skip_lobby = true, .lobby.speed_percent = MYR_FASTEST_SPEED});
    myr_session *player = rig_join((myr_session_config){0});
    myr_session *without_builder = rig_join((myr_session_config){0});
    MYR_EVENTUALLY(rig_count_units(player) && rig_count_units(without_builder));
    expect_refused(player, "extractor", 3000, 1000,
                   "extractor at 3000, 1000: an extractor needs a resource point");
    expect_refused(player, "factory", 3000, 3300, "a wall is in the way");
    expect_refused(player, "factory", 1200, 1000, "another building is in the way");
    expect_refused(player, "tank", 3000, 1000, "no building");
    expect_refused(without_builder, "factory", 9000, 1000, "none of those units");
    expect_refused(player, "factory", 2500, 5000, "cannot get there");

    // Not before the builder has seen it.
    uint32_t ordered_at = rig_ticks_run;
    expect_refused(player, "factory", 6500, 2000, "another building is in the way");
    cr_assert_gt(rig_ticks_run, ordered_at + 2 * MYR_TICK_HZ);

    order_building(player, "tower", 4500, 1000);
    MYR_EVENTUALLY(has_finished_two_buildings(player));
    rig_catch_up(player); // which fails at a denial
}
