// What the files of the soak's clients share. The simulation's thread writes the truth, and the clients'
// thread reads it and keeps the score; both hold `lock` for that.
#pragma once

#include "client/session/session.h"
#include "shared/base/random.h"
#include "tools/soak/clients/accuracy.h"
#include "tools/soak/clients/relay.h"

#include <stdatomic.h>
#include <uv.h>

enum { MYR_REMEMBERED_TICKS = 512, MYR_WAITING_SAMPLES = 16 };

// Under the lock.
typedef struct {
    bool seated; // `player` is known
    int player;
    myr_truth_sample *samples[MYR_WAITING_SAMPLES]; // the oldest first
    uint32_t sample_count;
    uint32_t shots_in_view[MYR_REMEMBERED_TICKS];
    myr_truth_sample *last; // once the match has stopped
    uint32_t visible_at_last;
    myr_accuracy accuracy;
    myr_soak_client_report figures; // those that the accuracy meter does not know
} myr_score;

typedef enum {
    MYR_BEHAVING,
    MYR_AWAY,
    MYR_CLIENT_STALLED,
    MYR_CUT_OFF,
    MYR_FLOODING,
    MYR_SENDING_GARBAGE,
    MYR_CHANGING_PORT,
    MYR_LOSING_A_BURST,
    MYR_FAULTS
} myr_fault;

typedef struct {
    uint32_t index;
    myr_score score;

    // The rest belongs to the clients' thread.
    myr_rng rng;
    myr_session *session;
    myr_session_match *match;
    myr_picture picture;
    bool has_picture, has_view, converged;
    bool dismissed;    // by a server that was interrupted, so nothing more is asked of it
    myr_error trouble; // why it has not converged
    char token[MYR_TOKEN_TEXT_BYTES];
    double opened_at, first_tick_at, ordered_at, pictured_at;
    myr_view view;
    uint32_t counted_tick; // shots up to here are in the score
    bool tick_counts[MYR_REMEMBERED_TICKS];

    uint64_t earlier_bytes, bytes, bytes_before_second;
    double second_began_at;

    myr_fault fault;
    double fault_ends_at;
    double voted_at; // on a pause
} myr_soak_client;

struct myr_soak_clients {
    myr_soak_clients_config config;
    myr_soak_client *all;
    myr_relay *relay; // NULL while the links are good
    uv_thread_t thread;
    bool running;
    atomic_bool finishing, abandoned;
    double began_at;
    double pause_from; // when chaos next votes for a pause; the clients' thread's
    bool has_killed_in_pause;

    // The simulation's thread's.
    myr_sight *sight;
    uint32_t next_sampled;

    uv_mutex_t lock;
    bool observed;
    uint32_t newest_tick;
    double tick_times[MYR_REMEMBERED_TICKS];
    myr_point map_size, homes[MYR_MAX_PLAYERS];
};

// Call these two with the lock held, or on the simulation's thread with the player known.
myr_view myr_soak_view(const myr_soak_clients *clients, uint32_t client, int player, double tick);
// In the fog only a player's own shots count, since the others would need sight at every tick.
bool myr_soak_shot_counts(myr_view view, bool fog, int player, uint32_t shooter, myr_point from);

// Gives every client the sample that it must converge on.
void myr_soak_sample_last(myr_soak_clients *clients, const myr_frame *frame);

myr_link_faults myr_soak_faults(const myr_soak_clients *clients);
// One turn of a client: connecting, pumping, looking and ordering.
void myr_soak_client_step(myr_soak_clients *clients, myr_soak_client *client, double now);
// Drops the session, with a goodbye or without.
void myr_soak_client_leave(myr_soak_client *client, bool politely);
// Takes the pictures that are due, and scores them.
void myr_soak_client_look(myr_soak_clients *clients, myr_soak_client *client, myr_replica *replica,
                          double now);
// Starts, carries on and ends the client's faults.
void myr_soak_client_misbehave(myr_soak_clients *clients, myr_soak_client *client, double now);
