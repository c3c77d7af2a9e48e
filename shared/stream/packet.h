// State packets: a plain header, then range-coded records. docs/streaming.md has the format.
#pragma once

#include "shared/stream/baseline.h"
#include "shared/stream/density.h"
#include "shared/stream/state_item.h"
#include "shared/stream/traffic.h"

enum {
    MYR_EPOCHS = 64,     // told apart on the wire
    MYR_MOST_COPIES = 3, // of one packet, on a lossy link
    MYR_PROBE_COPY = 3,  // marks a packet that is repeated because no feedback comes
    MYR_PRECISIONS = 16,
};

typedef struct {
    uint8_t epoch, copy;
    uint32_t number;   // only its low 16 bits are sent
    uint8_t unsettled; // packets before this one that the server had not settled
    uint32_t tick;
    uint8_t span;      // ticks since the snapshot before
    uint8_t precision; // positions go in steps of 2^precision / 4 px
} myr_packet_header;

// False if the bytes are too few. `number` is taken to be the one nearest to `expected_number`.
bool myr_packet_read_header(myr_packet_header *header, myr_reader *reader, uint32_t expected_number);
void myr_packet_mark_copy(uint8_t *packet, uint8_t copy);

typedef enum {
    MYR_END,
    MYR_UNIT_RECORD,
    MYR_LAUNCH_RECORD,
    MYR_TILE_RECORD,
    MYR_ITEM_RECORD,
    MYR_RECORD_TYPES
} myr_packet_record_type;

typedef struct {
    myr_packet_record_type type;
    union {
        myr_unit_change change;
        myr_launch launch;
        myr_density_tile tile;
        myr_state_item item;
    };
} myr_packet_record;

// What the next record is coded against, beside the baseline.
typedef struct {
    myr_packet_record_type type;
    uint32_t records, next_handle, source, layer_id;
    uint16_t distance_px;
    bool adjacent;
    myr_tile_place place;
    const myr_unit_state *arrival;
} myr_packet_memory;

// A packet being written or read. Its unit changes and launches collect in its sent packet.
typedef struct {
    myr_packet_header header;
    const myr_baseline *baseline;
    myr_sent_packet *sent_packet;
    myr_coder coder;
    myr_packet_memory last;
    size_t header_size;
    myr_traffic *traffic; // NULL, or where the bytes are counted
    double counted;
} myr_packet;

void myr_packet_begin(myr_packet *packet, myr_baseline *baseline, myr_packet_header header, uint8_t *bytes,
                      size_t capacity, myr_undo_step undo[MYR_CODER_UNDO_STEPS]);
// Rounds the record to what the client will read. False, and nothing is written, if it does not fit.
bool myr_packet_put(myr_packet *packet, myr_packet_record *record);
double myr_packet_size(const myr_packet *packet); // so far
size_t myr_packet_end(myr_packet *packet);

// The baseline must be settled as far as the header says. `body` is what follows the header.
void myr_packet_open(myr_packet *packet, myr_baseline *baseline, myr_packet_header header, myr_reader body,
                     myr_traffic *traffic);
// False at the end, and also if the packet is malformed: then `packet->coder.failed` is set.
bool myr_packet_get(myr_packet *packet, myr_packet_record *record);
