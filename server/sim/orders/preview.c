// Showing, during a pause, what some of the waiting orders will do.
#include <stdlib.h>
#include <string.h>

#include "server/sim/orders/handlers.h"
#include "server/sim/orders/orders.h"
#include "shared/base/memory.h"

// What the end puts back.
struct myr_preview {
    myr_sim *sim;
    myr_sim_config config;
    uint32_t *flags;
    myr_building *buildings;
    myr_player players[MYR_MAX_PLAYERS];
    myr_objectives objectives;
};

myr_preview *myr_preview_begin(myr_sim *sim) {
    const myr_frame *frame = &sim->frame;
    myr_preview *preview = MYR_NEW(myr_preview);
    *preview = (myr_preview){sim, sim->config, .flags = MYR_NEW_ARRAY(uint32_t, frame->units.count + 1),
                             .buildings = MYR_NEW_ARRAY(myr_building, frame->building_count + 1)};
    memcpy(preview->flags, frame->units.flags, frame->units.count * sizeof *preview->flags);
    memcpy(preview->buildings, frame->buildings, frame->building_count * sizeof *preview->buildings);
    memcpy(preview->players, frame->players, sizeof preview->players);
    preview->objectives = frame->objectives;
    sim->config.on_order_refused = NULL; // the player is told when the order is really given
    return preview;
}

void myr_preview_order(myr_preview *preview, const myr_order *order) {
    if (myr_handler_of(order->verb)->previews) myr_apply_order(preview->sim, order);
}

void myr_preview_end(myr_preview *preview) {
    myr_frame *frame = &preview->sim->frame;
    memcpy(frame->units.flags, preview->flags, frame->units.count * sizeof *preview->flags);
    memcpy(frame->buildings, preview->buildings, frame->building_count * sizeof *preview->buildings);
    memcpy(frame->players, preview->players, sizeof preview->players);
    frame->objectives = preview->objectives;
    preview->sim->config = preview->config;
    free(preview->flags);
    free(preview->buildings);
    free(preview);
}
