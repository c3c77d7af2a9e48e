#include "shared/stream/feedback.h"
#include "tests/server/stream/expect.h"

#include <math.h>

static bool hear(rig_client *client, myr_feedback feedback, size_t cut) {
    uint8_t bytes[MYR_FEEDBACK_BYTES];
    myr_writer writer = myr_writer_over(bytes, sizeof bytes);
    myr_feedback_write(&feedback, &writer);
    return myr_viewer_receive(client->viewer, bytes, writer.size - cut, client->rig->now);
}

Test(bad_input, feedback_that_makes_no_sense_is_refused) {
    stream_rig *rig = open_workload("brawl", 100);
    rig_client *client = rig_join(rig, 0, "whole", BUDGET);
    client->stalled = true;
    cr_expect_not(hear(client, (myr_feedback){.number = 1}, 1));
    cr_expect_not(hear(client, (myr_feedback){.number = 2, .next_undecided = 1}, 0));
    cr_expect_not(hear(client, (myr_feedback){.number = 3, .view.px_per_pixel = NAN}, 0));
    cr_expect_not(hear(client, (myr_feedback){.number = 4, .view.box.low.x = 1}, 0));
    myr_view vast = {.box = {{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}}, .px_per_pixel = 3e38F};
    cr_expect(hear(client, (myr_feedback){.number = 5, .view = vast}, 0));
    rig_run(rig, 1);
    cr_expect_eq(myr_viewer_statistics(client->viewer).units_held, 100);
    rig_close(rig);
}

Test(bad_input, packets_that_make_no_sense_are_refused_and_other_epochs_ignored) {
    stream_rig *rig = open_workload("idle", 10);
    myr_replica *replica = rig_join(rig, 0, "whole", BUDGET)->replica;
    uint8_t packet[MYR_MAX_STATE_BYTES + 1] = {1};
    cr_expect_not(myr_replica_receive(replica, packet, 3, 0));
    cr_expect_not(myr_replica_receive(replica, packet, sizeof packet, 0));
    cr_expect(myr_replica_receive(replica, packet, MYR_MAX_STATE_BYTES, 0));
    cr_expect_not(myr_replica_has_started(replica));
    packet[0] = 0;
    packet[3] = MYR_MAX_PACKETS_IN_FLIGHT;
    cr_expect_not(myr_replica_receive(replica, packet, 8, 0));
    packet[3] = 1; // coded against a packet before the first
    cr_expect_not(myr_replica_receive(replica, packet, 8, 0));
    rig_close(rig);
}
