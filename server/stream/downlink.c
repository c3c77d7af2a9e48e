#include "server/stream/downlink.h"

#include <math.h>

// In any second, at most one full bucket and one second's refill go out. The rest of the budget is left to
// the transport's own packets.
#define BUCKET_SHARE 0.11
#define USABLE_SHARE 0.98
#define SMALLEST_BUCKET 450.0   // bytes
#define SMALLEST_SNAPSHOT 300.0 // bytes; less would not hold a tile
#define SMALLEST_PACKET 24.0

#define SNAPSHOT_SECONDS ((double)MYR_SNAPSHOT_TICKS / MYR_TICK_HZ)
#define COPY_SECONDS 0.02 // apart at least, since losses come in bursts
#define SILENCE_SECONDS 1.5
#define PROBE_SECONDS 0.3

static double bucket_for(double rate) {
    return fmax(rate * BUCKET_SHARE, SMALLEST_BUCKET);
}

void myr_downlink_init(myr_downlink *link, const myr_viewer_config *config, const myr_physics *physics,
                       myr_undo_step *undo) {
    *link = (myr_downlink){.config = *config, .undo = undo, .tokens_at = -INFINITY};
    link->config.max_packet_bytes = MYR_MIN(config->max_packet_bytes, MYR_MAX_STATE_BYTES);
    double budget = config->bytes_per_second;
    MYR_ASSERT(budget >= 2 * SMALLEST_BUCKET);
    myr_congestion_init(&link->congestion, budget * USABLE_SHARE - bucket_for(budget));
    myr_baseline_init(&link->baseline, physics);
}

void myr_downlink_free(myr_downlink *link) {
    myr_baseline_free(&link->baseline);
}

double myr_downlink_rate(const myr_downlink *link) {
    return link->congestion.rate;
}

static double bucket(const myr_downlink *link) {
    return bucket_for(link->config.bytes_per_second * link->congestion.rate / link->congestion.most);
}

void myr_downlink_charge(myr_downlink *link, double bytes, double now) {
    double refill = myr_downlink_rate(link) * fmax(now - link->tokens_at, 0);
    link->tokens_at = fmax(now, link->tokens_at);
    // What was sent over a second ago no longer counts, however much it was.
    link->tokens = fmax(fmin(link->tokens + refill, bucket(link)) - bytes, -myr_downlink_rate(link));
}

void myr_downlink_grant(const myr_downlink *link, double share, double *credit) {
    double grant = myr_downlink_rate(link) * share * SNAPSHOT_SECONDS;
    *credit = fmin(*credit + grant, 2 * grant);
}

static uint32_t in_flight(const myr_downlink *link) {
    return link->next_number - link->baseline.settled;
}

static bool is_stalled(const myr_downlink *link, double now) {
    return in_flight(link) == MYR_MAX_PACKETS_IN_FLIGHT ||
           (in_flight(link) && now - link->feedback_at > SILENCE_SECONDS);
}

static void transmit(myr_downlink *link, uint32_t number, uint32_t copy, double now) {
    myr_kept_packet *packet = &link->kept[number % MYR_KEPT_PACKETS];
    size_t cost = packet->size + link->config.packet_overhead;
    myr_packet_mark_copy(packet->bytes, (uint8_t)copy);
    link->config.send(link->config.context, packet->bytes, packet->size);
    link->tokens -= (double)cost;
    link->transmitted_at = now;
    link->stats.packets++;
    link->stats.bytes += cost;
}

static bool open_packet(myr_downlink *link) {
    double room = fmin(link->tokens - link->config.packet_overhead, link->config.max_packet_bytes);
    if (room < SMALLEST_PACKET || in_flight(link) == MYR_MAX_PACKETS_IN_FLIGHT) return false;
    link->header.number = link->next_number;
    link->header.unsettled = (uint8_t)in_flight(link);
    link->capacity = (size_t)room;
    myr_packet_begin(&link->packet, &link->baseline, link->header,
                     link->kept[link->next_number % MYR_KEPT_PACKETS].bytes, link->capacity, link->undo);
    link->writing = true;
    return true;
}

static void close_packet(myr_downlink *link) {
    uint32_t number = link->next_number++;
    size_t size = myr_packet_end(&link->packet);
    link->writing = false;
    link->kept[number % MYR_KEPT_PACKETS].size = size;
    link->sent[number % MYR_MAX_PACKETS_IN_FLIGHT].at = link->tokens_at;
    link->sent[number % MYR_MAX_PACKETS_IN_FLIGHT].tick = link->header.tick;
    if (link->packet.last.records) link->first_empty_number = link->next_number;
    link->snapshot_bytes += (double)(size + link->config.packet_overhead);
    transmit(link, number, 0, link->tokens_at);
}

bool myr_downlink_begin(myr_downlink *link, const myr_snapshot *snapshot, uint32_t precision) {
    myr_downlink_charge(link, 0, snapshot->now);
    if (link->tokens < SMALLEST_SNAPSHOT || is_stalled(link, snapshot->now)) return false;
    uint32_t tick = snapshot->frame->tick, span = link->next_number ? tick - link->header.tick : 0;
    link->header = (myr_packet_header){.epoch = link->config.epoch,
                                       .tick = tick,
                                       .span = (uint8_t)MYR_MIN(span, UINT8_MAX),
                                       .precision = (uint8_t)precision};
    link->snapshot_first_number = link->next_number;
    link->snapshot_records = link->copies_wanted = 0;
    link->snapshot_bytes = 0;
    link->exhausted = false;
    return open_packet(link);
}

bool myr_downlink_put(myr_downlink *link, myr_packet_record *record) {
    while (!link->exhausted) {
        if (myr_packet_put(&link->packet, record)) {
            link->snapshot_records++;
            return true;
        }
        bool another_may_help = link->packet.last.records && link->capacity == link->config.max_packet_bytes;
        if (another_may_help) close_packet(link);
        link->exhausted = !another_may_help || !open_packet(link);
    }
    return false;
}

double myr_downlink_left(const myr_downlink *link) {
    if (link->exhausted) return 0;
    return link->tokens - link->config.packet_overhead - myr_packet_size(&link->packet);
}

// Enough that about one packet in a hundred is lost for good, but never at the cost of fresh state.
static uint32_t copies_to_send(const myr_downlink *link) {
    uint32_t needed = link->loss > 0.08 ? MYR_MOST_COPIES : link->loss > 0.008 ? 2 : 1;
    double affordable = myr_downlink_rate(link) * SNAPSHOT_SECONDS / link->snapshot_bytes;
    bool all_kept = link->next_number - link->snapshot_first_number <= MYR_KEPT_PACKETS;
    return all_kept ? (uint32_t)fmin(needed, affordable) : 1;
}

void myr_downlink_end(myr_downlink *link, double now) {
    if (link->writing) close_packet(link);
    link->copies_sent = 1;
    link->copies_wanted = copies_to_send(link);
    link->transmitted_at = now;
}

void myr_downlink_repeat(myr_downlink *link, double now) {
    myr_downlink_charge(link, 0, now);
    double waited = now - link->transmitted_at;
    if (link->copies_sent < link->copies_wanted) {
        if (waited < COPY_SECONDS || link->tokens < link->snapshot_bytes) return;
        for (uint32_t number = link->snapshot_first_number; number != link->next_number; number++)
            transmit(link, number, link->copies_sent, now);
        link->copies_sent++;
    } else if (is_stalled(link, now) && waited >= PROBE_SECONDS) {
        // Even if everything in flight was lost, this lets the client say so.
        uint32_t latest = link->next_number - 1;
        if (link->tokens >=
            (double)(link->kept[latest % MYR_KEPT_PACKETS].size + link->config.packet_overhead))
            transmit(link, latest, MYR_PROBE_COPY, now);
    }
}

static void time_round_trip(myr_downlink *link, const myr_feedback *feedback, double round_trip, double now) {
    myr_viewer_stats *stats = &link->stats;
    stats->round_trip =
        stats->round_trip > 0 ? stats->round_trip + (round_trip - stats->round_trip) / 4 : round_trip;
    uint64_t sent = stats->bytes - stats->packets * link->config.packet_overhead;
    myr_congestion_update(&link->congestion, feedback, sent, round_trip, now);
}

bool myr_downlink_receive_feedback(myr_downlink *link, const myr_feedback *feedback, double now,
                                   myr_ack_listener *listener, void *context) {
    uint32_t news = (uint16_t)(feedback->next_undecided - link->baseline.settled);
    if (news > in_flight(link)) return false;
    link->feedback_at = now;
    link->loss = feedback->loss / 256.0;
    double round_trip = -1;
    for (; news; news--) {
        uint32_t number = link->baseline.settled, place = number % MYR_MAX_PACKETS_IN_FLIGHT;
        bool received = !myr_feedback_is_lost(feedback, number);
        listener(context, myr_baseline_oldest(&link->baseline), received);
        myr_baseline_settle(&link->baseline, received);
        link->lost[number % MYR_ACK_HISTORY] = !received;
        link->stats.packets_lost += !received;
        if (!received) continue;
        link->stats.tick_acknowledged = link->sent[place].tick;
        round_trip = fmax(now - link->sent[place].at, 0);
    }
    if (round_trip >= 0) time_round_trip(link, feedback, round_trip, now);
    return true;
}

bool myr_downlink_is_quiet(const myr_downlink *link) {
    return !link->snapshot_records && !link->exhausted &&
           (int32_t)(link->baseline.settled - link->first_empty_number) >= 0 &&
           link->stats.tick_acknowledged == link->header.tick;
}

bool myr_sent_version_is_lost(myr_sent_version *sent_version, const myr_downlink *link) {
    int32_t settled_since = (int32_t)(link->baseline.settled - sent_version->packet);
    if (!sent_version->in_doubt || (settled_since <= 0 && settled_since >= -MYR_MAX_PACKETS_IN_FLIGHT))
        return false;
    sent_version->in_doubt =
        (uint32_t)settled_since > MYR_ACK_HISTORY || link->lost[sent_version->packet % MYR_ACK_HISTORY];
    return sent_version->in_doubt;
}

bool myr_sent_version_send(myr_sent_version *sent_version, uint32_t digest, myr_downlink *link,
                           myr_packet_record *record, double *credit) {
    double before = myr_downlink_left(link);
    if (*credit <= 0 || !myr_downlink_put(link, record)) return false;
    *credit -= before - myr_downlink_left(link);
    *sent_version = (myr_sent_version){.digest = digest, .packet = link->next_number, .in_doubt = true};
    return true;
}
