#include "client/replica/reorder_buffer.h"

#include <math.h>
#include <string.h>

#define LOSS_MEMORY 0.99 // of the past, for each packet
#define LOSS_PRIOR 8     // packets taken to have come, so that the first loss does not count for much

static myr_buffered_packet *entry_of(myr_reorder_buffer *reorder_buffer, uint32_t number) {
    return &reorder_buffer->entries[number % MYR_MAX_PACKETS_IN_FLIGHT];
}

// Spare copies hide losses, so only first copies tell how bad the link is.
static void measure_loss(myr_reorder_buffer *reorder_buffer, myr_packet_header header) {
    for (; (int32_t)(header.number - reorder_buffer->end) >= 0; reorder_buffer->end++) {
        reorder_buffer->first_copies_sent = reorder_buffer->first_copies_sent * LOSS_MEMORY + 1;
        reorder_buffer->first_copies_come *= LOSS_MEMORY;
    }
    reorder_buffer->first_copies_come += header.copy == 0;
    double loss = 1 - (reorder_buffer->first_copies_come + LOSS_PRIOR) /
                          (reorder_buffer->first_copies_sent + LOSS_PRIOR);
    reorder_buffer->feedback.loss = (uint8_t)MYR_CLAMP(loss * 256, 0, UINT8_MAX);
}

bool myr_reorder_buffer_add(myr_reorder_buffer *reorder_buffer, myr_packet_header header, myr_reader packet,
                            double now) {
    int32_t ahead = (int32_t)(header.number - reorder_buffer->next_undecided);
    if (ahead >= MYR_MAX_PACKETS_IN_FLIGHT || ahead < -MYR_MAX_PACKETS_IN_FLIGHT) return false;
    reorder_buffer->packets++;
    reorder_buffer->feedback.bytes_received += (uint32_t)packet.size;
    measure_loss(reorder_buffer, header);
    myr_buffered_packet *entry = entry_of(reorder_buffer, header.number);
    if (entry->waiting || entry->seen == header.number + 1) return false;
    entry->seen = header.number + 1;
    if (ahead < 0) return true;

    entry->waiting = true;
    entry->arrived_at = now;
    entry->header = header;
    entry->size = packet.size;
    entry->body_at = packet.at;
    memcpy(entry->bytes, packet.data, packet.size);
    return true;
}

static void decide(myr_reorder_buffer *reorder_buffer, bool lost) {
    myr_feedback_set_lost(&reorder_buffer->feedback, reorder_buffer->next_undecided++, lost);
    reorder_buffer->feedback.next_undecided = (uint16_t)reorder_buffer->next_undecided;
    reorder_buffer->packets_lost += lost;
}

const myr_buffered_packet *myr_reorder_buffer_take(myr_reorder_buffer *reorder_buffer, double overdue_at,
                                                   double shown_tick) {
    uint32_t number = reorder_buffer->next_undecided;
    while (number != reorder_buffer->end && !entry_of(reorder_buffer, number)->waiting) number++;
    if (number == reorder_buffer->end) return NULL;
    myr_buffered_packet *entry = entry_of(reorder_buffer, number);
    bool needed =
        shown_tick > fmin(reorder_buffer->taken_tick, (double)entry->header.tick - entry->header.span);
    if (number != reorder_buffer->next_undecided && entry->arrived_at > overdue_at && !needed) return NULL;

    while (reorder_buffer->next_undecided != number) decide(reorder_buffer, true);
    decide(reorder_buffer, false);
    entry->waiting = false;
    reorder_buffer->taken_tick = entry->header.tick;
    return entry;
}
