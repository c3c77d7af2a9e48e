// A bare client that can break the protocol, and a listener that admits everyone, driven on one thread.
#pragma once

#include "server/net/listener.h"

typedef struct {
    myr_listener *listener;
    myr_bans *bans;
    myr_metrics *metrics;
    myr_connection *last_joined;
    uint32_t joins, messages, states, closings;
} myr_open_house;

typedef struct {
    myr_open_house *house;
    ENetHost *host;
    myr_link link;
    myr_key_pair key;
    bool is_connected, is_secured, is_parted;
    myr_disconnect_reason parting;
    uint32_t states; // that have opened
} myr_caller;

void myr_open_house_start(myr_open_house *house, uint32_t budget);
void myr_open_house_stop(myr_open_house *house);
void myr_open_house_serve(myr_open_house *house);

// Calls from the loopback address 127.0.0.0 + `machine`.
myr_caller myr_caller_start(myr_open_house *house, uint32_t machine, uint32_t mark);
void myr_caller_stop(myr_caller *caller);
// Lets both ends send and receive once, and returns the caller.
myr_caller *myr_caller_pump(myr_caller *caller);
void myr_caller_send_hello(myr_caller *caller);
void myr_caller_send_raw(myr_caller *caller, myr_channel channel, const void *bytes, size_t size);
