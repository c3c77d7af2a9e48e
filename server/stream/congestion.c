// A full link shows by its queue, or by losing far more than a bad one does. The rate then falls just below
// what arrives, and creeps back past that before it grows freely, much as in CUBIC (Ha, Rhee and Xu 2008).
#include "server/stream/congestion.h"

#include <math.h>

#define INTERVAL_SECONDS 0.5
#define FULL_QUEUE_SECONDS 0.25 // on top of the shortest round trip; a bad link's jitter stays below it
#define FULL_LOSS 0.33
#define LEAST_RATE 2000.0
#define DRAINING_SHARE 0.8
#define CAUTIOUS_GROWTH 1.02
#define FREE_GROWTH 1.25

// A delay that outlasts this many backoffs is not our queue: the route has changed.
enum { FUTILE_BACKOFFS = 4 };

void myr_congestion_init(myr_congestion *congestion, double most) {
    *congestion = (myr_congestion){.rate = most,
                                   .most = most,
                                   .shortest_round_trip = INFINITY,
                                   .began_at = -INFINITY,
                                   .quickest_round_trip = INFINITY};
}

static void decrease_rate(myr_congestion *congestion, double delivered_rate) {
    congestion->ceiling = delivered_rate;
    congestion->rate = fmin(congestion->rate, fmax(delivered_rate * DRAINING_SHARE, LEAST_RATE));
    if (++congestion->backoffs >= FUTILE_BACKOFFS)
        congestion->shortest_round_trip = congestion->quickest_round_trip;
}

static void increase_rate(myr_congestion *congestion) {
    double growth = congestion->rate < congestion->ceiling * 1.2 ? CAUTIOUS_GROWTH : FREE_GROWTH;
    congestion->rate =
        fmin(fmax(congestion->rate * growth, congestion->ceiling * DRAINING_SHARE), congestion->most);
    congestion->backoffs = 0;
}

void myr_congestion_update(myr_congestion *congestion, const myr_feedback *feedback, uint64_t sent,
                           double round_trip, double now) {
    congestion->shortest_round_trip = fmin(congestion->shortest_round_trip, round_trip);
    congestion->quickest_round_trip = fmin(congestion->quickest_round_trip, round_trip);
    double seconds = now - congestion->began_at;
    if (seconds < fmax(INTERVAL_SECONDS, congestion->quickest_round_trip)) return;

    double delivered = feedback->bytes_received - congestion->received_before;
    bool queued = congestion->quickest_round_trip > congestion->shortest_round_trip + FULL_QUEUE_SECONDS;
    bool is_losing = feedback->loss > FULL_LOSS * 256 &&
                     delivered < (double)(sent - congestion->sent_before) * (1 - FULL_LOSS);
    // An interval that spans a stall tells nothing about the link.
    bool is_valid = seconds < 2 * (INTERVAL_SECONDS + congestion->quickest_round_trip);
    if (!queued && !is_losing)
        increase_rate(congestion);
    else if (is_valid)
        decrease_rate(congestion, delivered / seconds);

    congestion->began_at = now;
    congestion->quickest_round_trip = INFINITY;
    congestion->sent_before = sent;
    congestion->received_before = feedback->bytes_received;
}
