#include "tests/server/stream/expect.h"
#include "tools/soak/clients/script.h"

#include <math.h>

typedef struct {
    double slowest, fastest; // ticks a second
    double longest_leap_px;
} smoothness;

// Watches one unit at every step of the rig, which is 120 frames a second.
static smoothness watch(stream_rig *rig, rig_client *client, double seconds) {
    smoothness seen = {.slowest = INFINITY};
    const myr_picture *picture = rig_picture(client);
    myr_id id = picture->units.id[0];
    for (double end = rig->now + seconds; rig->now < end;) {
        double tick = picture->tick;
        myr_point at = myr_unit_at(&picture->units, myr_units_row(&picture->units, id));
        rig_step(rig);
        rig_picture(client);
        seen.slowest = fmin(seen.slowest, (picture->tick - tick) * RIG_STEPS_PER_SECOND);
        seen.fastest = fmax(seen.fastest, (picture->tick - tick) * RIG_STEPS_PER_SECOND);
        myr_fixed leap = myr_distance(at, myr_unit_at(&picture->units, myr_units_row(&picture->units, id)));
        seen.longest_leap_px = fmax(seen.longest_leap_px, myr_to_px(leap));
    }
    return seen;
}

static stream_rig *open_patrol(void) {
    stream_rig *rig = open_scenario(
        "{'map':{'width':9000,'height':9000},'units':[{'tag':'a','player':0,'x':1000,'y':1000,'count':9,'"
        "columns':3},"
        "{'player':1,'x':8000,'y':8000}],'orders':[{'tick':0,'tag':'a','do':'patrol','x':2500,'y':2200}]}");
    rig->sample_ticks = 0;
    return rig;
}

Test(links, motion_is_smooth_on_a_good_link) {
    stream_rig *rig = open_patrol();
    rig_client *client = rig_join(rig, 0, "0,0,3840,2160", BUDGET);
    rig_run(rig, 3);
    smoothness seen = watch(rig, client, 15);
    cr_expect(seen.slowest > 29.7 && seen.fastest < 30.3, "%f to %f", seen.slowest, seen.fastest);
    cr_expect(seen.longest_leap_px > 2 && seen.longest_leap_px < 3.5, "%f", seen.longest_leap_px);
    rig_close(rig);
}

Test(links, the_delay_follows_the_link_and_motion_stays_smooth) {
    stream_rig *rig = open_patrol();
    rig_client *client = rig_join(rig, 0, "0,0,3840,2160", BUDGET);
    rig_run(rig, 3);
    cr_expect_lt(myr_replica_statistics(client->replica).delay, 0.13);
    client->faults = RIG_BAD_LINK;
    rig_run(rig, 8);
    cr_expect_gt(myr_replica_statistics(client->replica).delay, 0.18);
    smoothness seen = watch(rig, client, 15);
    cr_expect(seen.slowest >= 0 && seen.fastest < 40, "%f to %f", seen.slowest, seen.fastest);
    cr_expect_lt(seen.longest_leap_px, 8);
    client->faults = (myr_link_faults){0};
    rig_run(rig, 8);
    cr_expect_lt(myr_replica_statistics(client->replica).delay, 0.13);
    rig_close(rig);
}

Test(links, the_clock_follows_a_slow_or_fast_server_unasked) {
    static const uint32_t steps_per_tick[] = {10, 6, 5, 2, 1};
    for (uint32_t i = 0; i < MYR_COUNT_OF(steps_per_tick); i++) {
        stream_rig *rig = open_patrol();
        rig_client *client = rig_join(rig, 0, "0,0,3840,2160", BUDGET);
        rig_run(rig, 2);
        rig->steps_per_tick = steps_per_tick[i];
        rig_run(rig, 8);
        smoothness seen = watch(rig, client, 3);
        double rate = (double)RIG_STEPS_PER_SECOND / steps_per_tick[i];
        cr_expect(seen.slowest > rate * 0.85 && seen.fastest < rate * 1.15, "%f to %f at %f", seen.slowest,
                  seen.fastest, rate);
        cr_expect_lt((rig_frame(rig)->tick - client->picture.tick) / rate, 0.35);
        rig_close(rig);
    }
}

Test(links, the_clock_rests_at_a_pause_and_goes_on_after_it) {
    stream_rig *rig = open_patrol();
    rig_client *client = rig_join(rig, 0, "whole", BUDGET);
    rig_run(rig, 3 + 1.0 / 30);
    rig->paused = true;
    rig_run(rig, 3);
    cr_expect_eq(rig_picture(client)->tick, rig_frame(rig)->tick);
    rig->paused = false;
    rig_run(rig, 1.5);
    cr_expect_float_eq(rig_frame(rig)->tick - rig_picture(client)->tick, 3.5, 1);
    rig_close(rig);
}

Test(links, a_stalled_client_is_only_probed_and_disturbs_nobody) {
    uint64_t digests[2];
    for (int stalls = 0; stalls < 2; stalls++) {
        stream_rig *rig = open_workload("brawl", 600);
        rig_client *steady = rig_join(rig, 0, "whole", BUDGET), *other = rig_join(rig, 1, "whole", BUDGET);
        rig_run(rig, 1);
        other->stalled = stalls;
        rig_run(rig, 2);
        uint64_t packets = myr_viewer_statistics(other->viewer).packets;
        rig_run(rig, 4);
        if (stalls) cr_expect_leq(myr_viewer_statistics(other->viewer).packets - packets, 14);
        digests[stalls] = steady->digest;
        other->stalled = false;
        expect_convergence(rig);
        rig_close(rig);
    }
    cr_expect_eq(digests[0], digests[1]);
}

Test(links, spectators_take_turns_on_a_slow_server_and_players_lose_nothing) {
    uint64_t digests[2];
    for (int slow = 0; slow < 2; slow++) {
        stream_rig *rig = open_workload("brawl", 200);
        rig->seconds_per_packet = slow ? 0.025 : 0;
        for (int i = 0; i < 5; i++) rig_join(rig, MYR_SPECTATOR, "whole", BUDGET);
        rig_client *player = rig_join(rig, 0, "whole", BUDGET);
        rig_run(rig, 10);
        digests[slow] = player->digest;
        for (int i = 0; slow && i < 5; i++) {
            rig_client *spectator = rig->clients[i];
            cr_expect_float_eq((double)myr_viewer_statistics(spectator->viewer).packets, 40, 3);
            rig_picture(spectator);
            cr_expect_gt(rig_report(spectator).shots_shown, 0.95, "%f", rig_report(spectator).shots_shown);
            cr_expect_gt(spectator->effects[MYR_EFFECT_DEATH], myr_sim_totals(rig->sim).kills * 9 / 10);
        }
        expect_convergence(rig);
        rig_close(rig);
    }
    cr_expect_eq(digests[0], digests[1]);
}

Test(links, a_full_window_of_lost_packets_is_recovered_from) {
    stream_rig *rig = open_workload("idle", 60000);
    rig_client *client = rig_join(rig, MYR_SPECTATOR, "whole", 3000000);
    rig->paused = true;
    rig_step(rig);
    client->stalled = true;
    rig_run(rig, 1);
    cr_expect_geq(myr_viewer_statistics(client->viewer).packets, MYR_MAX_PACKETS_IN_FLIGHT - 10);
    client->stalled = false;
    expect_convergence(rig);
    rig_close(rig);
}

Test(links, a_thin_line_gets_a_rate_that_it_can_carry) {
    stream_rig *rig = open_workload("brawl", 3000);
    rig_client *client = rig_join(rig, MYR_SPECTATOR, "whole", BUDGET);
    client->line_rate = 10000;
    rig->sample_ticks = 0;
    rig_run(rig, 6);
    uint64_t before = client->bytes;
    rig_run(rig, 10);
    cr_expect_float_eq((double)(client->bytes - before) / 10, 9000, 1500);
    expect_convergence(rig);
    rig_close(rig);
}

Test(links, packet_and_feedback_numbers_wrap) {
    stream_rig *rig = open_patrol();
    rig_client *client = rig_join(rig, 0, "whole", BUDGET);
    rig->paused = true;
    while (myr_viewer_statistics(client->viewer).packets < UINT16_MAX - 20) rig_run(rig, 1);
    rig->paused = false;
    client->faults = RIG_BAD_LINK;
    rig_run(rig, 10);
    expect_convergence(rig);
    rig_close(rig);
}

static void change_something(stream_rig *rig, myr_rng *rng) {
    myr_point size = rig->scenario->map->size;
    rig_client *client = rig->clients[myr_rng_below(rng, rig->client_count)];
    client->view = myr_roaming_view(myr_rng_below(rng, 1000), 0, (myr_point){size.x / 2, size.y / 2}, size);
    client->view.whole = myr_rng_below(rng, 5) == 0;
    client->faults = (myr_link_faults){myr_rng_below(rng, 7) / 10.0, myr_rng_below(rng, 3) / 10.0,
                                       myr_rng_below(rng, 4) / 10.0, 0};
    client->stalled = myr_rng_below(rng, 6) == 0;
    myr_order order = myr_wild_order(rng, size, NULL, 0);
    order.player = (uint8_t)MYR_MAX(client->player, 0);
    rig_order(rig, order);
}

Test(links, pictures_converge_after_any_views_orders_and_faults) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        myr_rng rng = {seed};
        stream_rig *rig = rig_open(
            (myr_setup_options){.scenario = seed % 2 ? "war" : "brawl", .units = 1200, .seed = seed});
        rig->sample_ticks = 0;
        for (int player = MYR_SPECTATOR; player < 2; player++)
            rig_join(rig, player, "overview", 2000U << myr_rng_below(&rng, 5));
        for (int turn = 0; turn < 30; turn++) {
            change_something(rig, &rng);
            rig_run(rig, (1 + myr_rng_below(&rng, 15)) / 30.0);
        }
        for (uint32_t i = 0; i < rig->client_count; i++) {
            rig->clients[i]->stalled = false;
            rig->clients[i]->faults = RIG_BAD_LINK;
        }
        expect_convergence(rig);
        rig_close(rig);
    }
}
