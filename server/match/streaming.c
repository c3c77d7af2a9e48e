#include "server/match/streaming.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "shared/base/queue.h"
#include "shared/net/lobby_state.h"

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
    uint32_t generation; // new for each client; 0 without one
    myr_viewer_config config;
    uint32_t charge, feedback_count;
    feedback feedback[FEEDBACK_QUEUED];
} slot_input;

// The streaming thread's side of a slot.
typedef struct {
    myr_streaming *streaming;
    uint32_t slot, generation;
    myr_viewer *viewer;
} slot_state;

struct myr_streaming {
    myr_handoff *handoff;
    myr_metrics *metrics;
    uv_async_t *wake;
    myr_queue *packets;
    uv_thread_t thread;
    atomic_bool stopping;
    uint32_t last_generation, watchers;

    uv_mutex_t lock;
    slot_input input[MYR_MAX_MEMBERS];
    myr_viewer_progress progress[MYR_MAX_MEMBERS];

    myr_streamer *streamer;
    slot_state slots[MYR_MAX_MEMBERS];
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
    const slot_state *own = context;
    myr_state_packet packet = {.slot = own->slot, .generation = own->generation, .size = (uint32_t)size};
    MYR_ASSERT(size <= sizeof packet.bytes);
    memcpy(packet.bytes, bytes, size);
    myr_queue_push_within(own->streaming->packets, &packet, FULL_QUEUE_WAIT_MS);
    uv_async_send(own->streaming->wake);
}

static bool collect_input(myr_streaming *streaming, const slot_state *own, slot_input *collected) {
    uv_mutex_lock(&streaming->lock);
    slot_input *input = &streaming->input[own->slot];
    bool has_input = input->generation != own->generation || input->charge || input->feedback_count;
    if (has_input) *collected = *input;
    input->charge = input->feedback_count = 0;
    uv_mutex_unlock(&streaming->lock);
    return has_input;
}

static void apply_input(myr_streaming *streaming, slot_state *own) {
    slot_input input;
    if (!collect_input(streaming, own, &input)) return;
    if (input.generation != own->generation) {
        if (own->viewer) myr_streamer_remove(streaming->streamer, own->viewer);
        input.config.send = queue_packet;
        input.config.context = own;
        own->generation = input.generation;
        own->viewer = input.generation ? myr_streamer_add(streaming->streamer, &input.config) : NULL;
    }
    if (!own->viewer) return;
    for (const feedback *each = input.feedback; each < input.feedback + input.feedback_count; each++)
        myr_viewer_receive(own->viewer, each->bytes, each->size, each->at);
    if (input.charge) myr_viewer_charge(own->viewer, input.charge, seconds_now());
}

static void report_progress(myr_streaming *streaming, const slot_state *own, uint32_t tick) {
    myr_viewer_progress progress = {myr_viewer_is_up_to_date(own->viewer), tick,
                                    myr_viewer_statistics(own->viewer)};
    uv_mutex_lock(&streaming->lock);
    if (streaming->input[own->slot].generation == own->generation) streaming->progress[own->slot] = progress;
    uv_mutex_unlock(&streaming->lock);
}

static void stream(void *context) {
    myr_lower_thread_priority();
    myr_streaming *streaming = context;
    slot_state *end = streaming->slots + MYR_MAX_MEMBERS;
    while (!streaming->stopping) {
        myr_metrics_heartbeat(streaming->metrics, MYR_STREAMING_THREAD);
        const myr_frame *frame = myr_handoff_take(streaming->handoff, REPEAT_MS);
        for (slot_state *own = streaming->slots; own < end; own++) apply_input(streaming, own);
        if (frame) myr_streamer_encode(streaming->streamer, frame, seconds_now());
        for (slot_state *own = streaming->slots; frame && own < end; own++)
            if (own->viewer) report_progress(streaming, own, frame->tick);
        myr_handoff_give_back(streaming->handoff);
    }
    myr_metrics_thread_ended(streaming->metrics, MYR_STREAMING_THREAD);
}

myr_streaming *myr_streaming_start(const myr_frame *model, myr_handoff *handoff, myr_metrics *metrics,
                                   uv_async_t *wake) {
    myr_streaming *streaming = MYR_NEW(myr_streaming);
    streaming->handoff = handoff;
    streaming->metrics = metrics;
    streaming->wake = wake;
    streaming->packets = myr_queue_create(PACKETS_QUEUED, sizeof(myr_state_packet));
    streaming->streamer = myr_streamer_create(model, &(myr_stopwatch){.now = read_stopwatch});
    for (uint32_t slot = 0; slot < MYR_MAX_MEMBERS; slot++)
        streaming->slots[slot] = (slot_state){.streaming = streaming, .slot = slot};
    MYR_REQUIRE(uv_mutex_init(&streaming->lock) == 0 &&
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

// Only this thread writes a generation, so it reads them without the lock.
static void fill_slot(myr_streaming *streaming, uint32_t slot, uint32_t generation,
                      const myr_viewer_config *config) {
    streaming->watchers += (generation != 0) - (streaming->input[slot].generation != 0);
    uv_mutex_lock(&streaming->lock);
    streaming->input[slot] = (slot_input){.generation = generation, .config = *config};
    streaming->progress[slot] = (myr_viewer_progress){0};
    uv_mutex_unlock(&streaming->lock);
    myr_handoff_set_watched(streaming->handoff, streaming->watchers > 0);
}

void myr_streaming_add(myr_streaming *streaming, uint32_t slot, const myr_viewer_config *config) {
    streaming->last_generation = streaming->last_generation % UINT32_MAX + 1;
    fill_slot(streaming, slot, streaming->last_generation, config);
}

void myr_streaming_remove(myr_streaming *streaming, uint32_t slot) {
    fill_slot(streaming, slot, 0, &(myr_viewer_config){0});
}

// Each packet of feedback says all that the earlier ones did, so in a flood the newest replaces the last.
void myr_streaming_pass_feedback(myr_streaming *streaming, uint32_t slot, const uint8_t *packet,
                                 size_t size) {
    if (size > FEEDBACK_BYTES) return;
    slot_input *input = &streaming->input[slot];
    uv_mutex_lock(&streaming->lock);
    input->feedback_count = MYR_MIN(input->feedback_count + 1, FEEDBACK_QUEUED);
    feedback *newest = &input->feedback[input->feedback_count - 1];
    newest->at = seconds_now();
    newest->size = size;
    memcpy(newest->bytes, packet, size);
    uv_mutex_unlock(&streaming->lock);
}

void myr_streaming_charge(myr_streaming *streaming, uint32_t slot, uint32_t bytes) {
    uv_mutex_lock(&streaming->lock);
    streaming->input[slot].charge += bytes;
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
        if (packet->generation == streaming->input[packet->slot].generation) return true;
    return false;
}
