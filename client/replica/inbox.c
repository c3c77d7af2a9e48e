#include "client/replica/inbox.h"

#include <math.h>
#include <string.h>

#define LOSS_MEMORY 0.99 // of the past, for each packet
#define LOSS_PRIOR 8     // packets taken to have come, so that the first loss does not count for much

static myr_letter *letter_of(myr_inbox *inbox, uint32_t number) {
    return &inbox->letters[number % MYR_MAX_PACKETS_IN_FLIGHT];
}

// Spare copies hide losses, so only first copies tell how bad the link is.
static void measure_loss(myr_inbox *inbox, myr_packet_header header) {
    for (; (int32_t)(header.number - inbox->end) >= 0; inbox->end++) {
        inbox->first_copies_sent = inbox->first_copies_sent * LOSS_MEMORY + 1;
        inbox->first_copies_come *= LOSS_MEMORY;
    }
    inbox->first_copies_come += header.copy == 0;
    double loss = 1 - (inbox->first_copies_come + LOSS_PRIOR) / (inbox->first_copies_sent + LOSS_PRIOR);
    inbox->feedback.loss = (uint8_t)MYR_CLAMP(loss * 256, 0, UINT8_MAX);
}

bool myr_inbox_add(myr_inbox *inbox, myr_packet_header header, myr_reader packet, double now) {
    int32_t ahead = (int32_t)(header.number - inbox->horizon);
    if (ahead >= MYR_MAX_PACKETS_IN_FLIGHT || ahead < -MYR_MAX_PACKETS_IN_FLIGHT) return false;
    inbox->packets++;
    inbox->feedback.bytes_received += (uint32_t)packet.size;
    measure_loss(inbox, header);
    myr_letter *letter = letter_of(inbox, header.number);
    if (letter->waiting || letter->seen == header.number + 1) return false;
    letter->seen = header.number + 1;
    if (ahead < 0) return true;

    letter->waiting = true;
    letter->arrived_at = now;
    letter->header = header;
    letter->size = packet.size;
    letter->body_at = packet.at;
    memcpy(letter->bytes, packet.data, packet.size);
    return true;
}

static void decide(myr_inbox *inbox, bool lost) {
    myr_feedback_set_lost(&inbox->feedback, inbox->horizon++, lost);
    inbox->feedback.horizon = (uint16_t)inbox->horizon;
    inbox->packets_lost += lost;
}

const myr_letter *myr_inbox_take(myr_inbox *inbox, double overdue_at, double shown_tick) {
    uint32_t number = inbox->horizon;
    while (number != inbox->end && !letter_of(inbox, number)->waiting) number++;
    if (number == inbox->end) return NULL;
    myr_letter *letter = letter_of(inbox, number);
    bool needed = shown_tick > fmin(inbox->taken_tick, (double)letter->header.tick - letter->header.span);
    if (number != inbox->horizon && letter->arrived_at > overdue_at && !needed) return NULL;

    while (inbox->horizon != number) decide(inbox, true);
    decide(inbox, false);
    letter->waiting = false;
    inbox->taken_tick = letter->header.tick;
    return letter;
}
