// The built-in AI, playing from a session's pictures.
#pragma once

#include "shared/ai/ai.h"
#include "tools/bot/observer.h"

typedef struct {
    myr_bot_level level;
    uint64_t seed;
    myr_area_graph *graph;
    myr_ai *ai; // NULL unless it has a seat in a match
    uint32_t next_turn_tick;
} myr_autoplay;

// Call on MYR_EVENT_MATCH, after the observer has begun.
void myr_autoplay_begin(myr_autoplay *autoplay, const myr_session_match *match);
// Takes a turn, if one is due.
void myr_autoplay_advance(myr_autoplay *autoplay, myr_observer *observer);
void myr_autoplay_free(myr_autoplay *autoplay);
