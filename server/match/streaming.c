#include "server/match/streaming.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "shared/base/queue.h"
#include "shared/net/lobby.h"

enum {
    // A little over a tick, so that a repeat of the last frame does not come just before a new one.
    REPEAT_MS = 36,
    PACKETS_QUEUED = 512,
    FULL_QUEUE_WAIT_MS = 100,
    FEEDBACK_QUEUED = 16,
    FEEDBACK_BYTES = 256,
};

typedef struct {
    double at;
    size_t size;
    uint8_t bytes[FEEDBACK_BYTES];
} feedback;

// What the network thread has left for one slot.
typedef struct {
    uint32_t ticket; // new for each client; 0 without one
    myr_viewer_config config;
    uint32_t charge, feedback_count;
    feedback feedback[FEEDBACK_QUEUED];
} slot_mail;

// The streaming thread's side of a slot.
typedef struct {
    myr_streaming *streaming;
    uint32_t slot, ticket;
    myr_viewer *viewer;
} outlet;

struct myr_streaming {
    myr_handoff *handoff;
    uv_async_t *wake;
    myr_queue *packets;
    uv_thread_t thread;
    atomic_bool stopping;
    uint32_t last_ticket, watchers;

    uv_mutex_t lock;
    slot_mail mail[MYR_MAX_MEMBERS];
    myr_viewer_progress progress[MYR_MAX_MEMBERS];

    myr_streamer *streamer;
    outlet outlets[MYR_MAX_MEMBERS];
};

static double seconds_now(void) {
    return (double)myr_now_ns() / MYR_NS_PER_SECOND;
}

static double read_stopwatch(void *unused) {
    (void)unused;
    return seconds_now();
}

// Wakes the network thread for each, so that the first client does not wait while the others are encoded.
static void queue_packet(void *context, const uint8_t *bytes, size_t size) {
    const outlet *own = context;
    myr_state_packet packet = {.slot = own->slot, .ticket = own->ticket, .size = (uint32_t)size};
    MYR_ASSERT(size <= sizeof packet.bytes);
    memcpy(packet.bytes, bytes, size);
    myr_queue_push_within(own->streaming->packets, &packet, FULL_QUEUE_WAIT_MS);
    uv_async_send(own->streaming->wake);
}

static bool collect_mail(myr_streaming *streaming, const outlet *own, slot_mail *collected) {
    uv_mutex_lock(&streaming->lock);
    slot_mail *mail = &streaming->mail[own->slot];
    bool has_news = mail->ticket != own->ticket || mail->charge || mail->feedback_count;
    if (has_news) *collected = *mail;
    mail->charge = mail->feedback_count = 0;
    uv_mutex_unlock(&streaming->lock);
    return has_news;
}

static void read_mail(myr_streaming *streaming, outlet *own) {
    slot_mail mail;
    if (!collect_mail(streaming, own, &mail)) return;
    if (mail.ticket != own->ticket) {
        if (own->viewer) myr_streamer_remove(streaming->streamer, own->viewer);
        mail.config.send = queue_packet;
        mail.config.context = own;
        own->ticket = mail.ticket;
        own->viewer = mail.ticket ? myr_streamer_add(streaming->streamer, &mail.config) : NULL;
    }
    if (!own->viewer) return;
    for (const feedback *each = mail.feedback; each < mail.feedback + mail.feedback_count; each++)
        myr_viewer_receive(own->viewer, each->bytes, each->size, each->at);
    if (mail.charge) myr_viewer_charge(own->viewer, mail.charge, seconds_now());
}

static void report_progress(myr_streaming *streaming, const outlet *own, uint32_t tick) {
    myr_viewer_progress progress = {myr_viewer_is_up_to_date(own->viewer), tick,
                                    myr_viewer_statistics(own->viewer)};
    uv_mutex_lock(&streaming->lock);
    if (streaming->mail[own->slot].ticket == own->ticket) streaming->progress[own->slot] = progress;
    uv_mutex_unlock(&streaming->lock);
}

static void stream(void *context) {
    myr_streaming *streaming = context;
    outlet *end = streaming->outlets + MYR_MAX_MEMBERS;
    while (!streaming->stopping) {
        const myr_frame *frame = myr_handoff_take(streaming->handoff, REPEAT_MS);
        for (outlet *own = streaming->outlets; own < end; own++) read_mail(streaming, own);
        if (!frame) continue;
        myr_streamer_encode(streaming->streamer, frame, seconds_now());
        for (outlet *own = streaming->outlets; own < end; own++)
            if (own->viewer) report_progress(streaming, own, frame->tick);
    }
}

myr_streaming *myr_streaming_start(const myr_frame *model, myr_handoff *handoff, uv_async_t *wake) {
    myr_streaming *streaming = MYR_NEW(myr_streaming);
    streaming->handoff = handoff;
    streaming->wake = wake;
    streaming->packets = myr_queue_create(PACKETS_QUEUED, sizeof(myr_state_packet));
    streaming->streamer = myr_streamer_create(model, &(myr_stopwatch){.now = read_stopwatch});
    for (uint32_t slot = 0; slot < MYR_MAX_MEMBERS; slot++)
        streaming->outlets[slot] = (outlet){.streaming = streaming, .slot = slot};
    MYR_ASSERT(uv_mutex_init(&streaming->lock) == 0 &&
               uv_thread_create(&streaming->thread, stream, streaming) == 0);
    return streaming;
}

void myr_streaming_stop(myr_streaming *streaming) {
    if (!streaming) return;
    streaming->stopping = true;
    myr_queue_close(streaming->packets);
    uv_thread_join(&streaming->thread);
    myr_streamer_destroy(streaming->streamer);
    myr_queue_destroy(streaming->packets);
    uv_mutex_destroy(&streaming->lock);
    free(streaming);
}

// Only this thread writes a ticket, so it reads them without the lock.
static void fill_slot(myr_streaming *streaming, uint32_t slot, uint32_t ticket,
                      const myr_viewer_config *config) {
    streaming->watchers += (ticket != 0) - (streaming->mail[slot].ticket != 0);
    uv_mutex_lock(&streaming->lock);
    streaming->mail[slot] = (slot_mail){.ticket = ticket, .config = *config};
    streaming->progress[slot] = (myr_viewer_progress){0};
    uv_mutex_unlock(&streaming->lock);
    myr_handoff_set_watched(streaming->handoff, streaming->watchers > 0);
}

void myr_streaming_add(myr_streaming *streaming, uint32_t slot, const myr_viewer_config *config) {
    streaming->last_ticket = streaming->last_ticket % UINT32_MAX + 1;
    fill_slot(streaming, slot, streaming->last_ticket, config);
}

void myr_streaming_remove(myr_streaming *streaming, uint32_t slot) {
    fill_slot(streaming, slot, 0, &(myr_viewer_config){0});
}

// Each packet of feedback says all that the earlier ones did, so in a flood the newest replaces the last.
void myr_streaming_pass_feedback(myr_streaming *streaming, uint32_t slot, const uint8_t *packet,
                                 size_t size) {
    if (size > FEEDBACK_BYTES) return;
    slot_mail *mail = &streaming->mail[slot];
    uv_mutex_lock(&streaming->lock);
    mail->feedback_count = MYR_MIN(mail->feedback_count + 1, FEEDBACK_QUEUED);
    feedback *newest = &mail->feedback[mail->feedback_count - 1];
    newest->at = seconds_now();
    newest->size = size;
    memcpy(newest->bytes, packet, size);
    uv_mutex_unlock(&streaming->lock);
}

void myr_streaming_charge(myr_streaming *streaming, uint32_t slot, uint32_t bytes) {
    uv_mutex_lock(&streaming->lock);
    streaming->mail[slot].charge += bytes;
    uv_mutex_unlock(&streaming->lock);
}

myr_viewer_progress myr_streaming_progress(myr_streaming *streaming, uint32_t slot) {
    uv_mutex_lock(&streaming->lock);
    myr_viewer_progress progress = streaming->progress[slot];
    uv_mutex_unlock(&streaming->lock);
    return progress;
}

bool myr_streaming_take(myr_streaming *streaming, myr_state_packet *packet) {
    while (myr_queue_pop(streaming->packets, packet))
        if (packet->ticket == streaming->mail[packet->slot].ticket) return true;
    return false;
}
