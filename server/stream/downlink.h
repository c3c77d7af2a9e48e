// One client's flow of state packets: its budget, what is in flight, and how its link behaves.
#pragma once

#include "server/stream/congestion.h"
#include "server/stream/snapshot.h"
#include "server/stream/streamer.h"
#include "shared/stream/packet.h"

enum { MYR_KEPT_PACKETS = 8, MYR_ACK_HISTORY = 4096 };

typedef struct {
    size_t size;
    uint8_t bytes[MYR_MAX_STATE_BYTES];
} myr_kept_packet;

typedef struct {
    myr_viewer_config config;
    myr_baseline baseline;
    myr_viewer_stats stats;
    uint32_t next_number, first_empty_number; // packets from the latter on are empty
    struct {
        double at;
        uint32_t tick;
    } sent[MYR_MAX_PACKETS_IN_FLIGHT];
    bool lost[MYR_ACK_HISTORY];

    double tokens, tokens_at; // bytes that may go now
    double feedback_at, loss;
    myr_congestion congestion;

    myr_packet_header header; // of this snapshot's packets
    myr_packet packet;
    bool writing, exhausted;
    size_t capacity;
    myr_undo_step *undo;
    uint32_t snapshot_first_number, snapshot_records;
    double snapshot_bytes;

    myr_kept_packet kept[MYR_KEPT_PACKETS]; // the latest, by number
    uint32_t copies_sent, copies_wanted;    // of the latest snapshot
    double transmitted_at;
} myr_downlink;

// `undo` is scratch, which the links of one thread can share.
void myr_downlink_init(myr_downlink *link, const myr_viewer_config *config, const myr_physics *physics,
                       myr_undo_step *undo);
void myr_downlink_free(myr_downlink *link);

double myr_downlink_rate(const myr_downlink *link); // bytes a second
void myr_downlink_charge(myr_downlink *link, double bytes, double now);

// False if the client must sit this snapshot out.
bool myr_downlink_begin(myr_downlink *link, const myr_snapshot *snapshot, uint32_t precision);
// Rounds the record to what the client will read. False once the snapshot's bytes are spent.
bool myr_downlink_put(myr_downlink *link, myr_packet_record *record);
double myr_downlink_left(const myr_downlink *link); // bytes, in this snapshot
void myr_downlink_end(myr_downlink *link, double now);
// Call between snapshots: sends spare copies on a lossy link, and probes a silent one.
void myr_downlink_repeat(myr_downlink *link, double now);

// Told of each packet as it is settled.
typedef void myr_ack_listener(void *context, const myr_sent_packet *sent_packet, bool received);
// False if the feedback speaks of packets that were never sent.
bool myr_downlink_receive_feedback(myr_downlink *link, const myr_feedback *feedback, double now,
                                   myr_ack_listener *listener, void *context);
// True if the snapshot just ended had nothing to say, and all that was said before is settled.
bool myr_downlink_is_quiet(const myr_downlink *link);

// What was last sent of something that goes whole. A zeroed sent version stands for a digest of zero,
// received.
typedef struct {
    uint32_t digest, packet;
    bool in_doubt; // the packet's fate has not been looked up yet, or it was lost
} myr_sent_version;

bool myr_sent_version_is_lost(myr_sent_version *sent_version, const myr_downlink *link);
// Puts the record, notes it in the sent version and takes its size off `credit`. False if no credit or room
// is left.
bool myr_sent_version_send(myr_sent_version *sent_version, uint32_t digest, myr_downlink *link,
                           myr_packet_record *record, double *credit);
// Adds a snapshot's worth of a share of the link's rate.
void myr_downlink_grant(const myr_downlink *link, double share, double *credit);
