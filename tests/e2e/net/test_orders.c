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
