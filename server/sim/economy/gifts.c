// Giving units and resources to an ally.
#include "server/sim/economy/jobs.h"

#include "server/sim/world/population.h"
#include "server/sim/world/seen_deaths.h"

static bool check_recipient(const myr_sim *sim, const myr_order *order) {
    const myr_player *giver = &sim->frame.players[order->player],
                     *ally = &sim->frame.players[order->recipient];
    bool is_ally = order->recipient < sim->frame.player_count && ally != giver && ally->team == giver->team &&
                   !ally->defeated && !giver->defeated;
    if (!is_ally) myr_report_refusal(sim, order, MYR_NO_SUCH_ALLY);
    return is_ally;
}

void myr_give_resources(myr_sim *sim, const myr_order *order) {
    if (!check_recipient(sim, order)) return;
    myr_player *giver = &sim->frame.players[order->player], *ally = &sim->frame.players[order->recipient];
    int64_t amount = MYR_MIN((int64_t)order->number * MYR_RESOURCE, giver->resources);
    amount = MYR_MIN(amount, MYR_MOST_RESOURCES - ally->resources);
    giver->resources -= amount;
    ally->resources += amount;
}

void myr_give_units(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    if (!check_recipient(sim, order)) return;
    myr_economy *economy = sim->economy;
    bool keeps_some = false;
    for (const uint32_t *row = rows; row < rows + count; row++) {
        bool is_vital = myr_kind_of(sim, *row)->components & MYR_VITAL;
        keeps_some |= is_vital;
        if (is_vital || economy->recipient_of_row[*row]) continue;
        economy->recipient_of_row[*row] = (uint8_t)(order->recipient + 1);
        myr_row_list_add(&economy->gifts, *row);
    }
    if (keeps_some) myr_report_refusal(sim, order, MYR_TOO_VITAL);
}

// The old row stays as a gap until the sort, and deaths and factories need their share of the spare rows too.
static bool has_room(const myr_sim *sim, uint32_t row, const myr_player *ally) {
    const myr_frame *frame = &sim->frame;
    return (!ally->unit_cap || ally->units < ally->unit_cap) &&
           frame->units.count + (sim->match.most_alive - sim->alive) < frame->units.capacity &&
           (!(myr_kind_of(sim, row)->components & MYR_BUILDING) || frame->building_count < MYR_MAX_BUILDINGS);
}

// Clients and match files learn a unit's owner once, at its birth. So it leaves, and comes back under a new
// id.
static void hand_over(myr_sim *sim, uint32_t row, uint8_t recipient) {
    myr_frame *frame = &sim->frame;
    myr_units *units = &frame->units;
    uint32_t flags = units->flags[row];
    int32_t health = units->health[row];
    myr_placement placement = {.at = myr_unit_at(units, row),
                               .angle = myr_motion_heading(units->motion[row]),
                               .kind = (uint8_t)myr_flags_kind(flags),
                               .player = recipient,
                               .tag = myr_nav_of(sim, row)->tag};
    const myr_building *old_building = myr_building_find(frame, units->id[row]);
    myr_building job = old_building ? *old_building : (myr_building){0};
    myr_note_seen_dead(sim, units->id[row], UINT16_MAX);
    myr_destroy_units(sim, &row, 1);
    frame->events.death_count--;
    frame->players[myr_flags_player(flags)].lost--;

    row = myr_spawn(sim, &placement, flags & MYR_UNFINISHED);
    units->health[row] = health;
    myr_building *building = myr_building_find(frame, units->id[row]);
    if (!building) return;
    job.id = building->id;
    job.player = recipient;
    job.known_to = building->known_to;
    job.seen_unfinished = job.output_group = 0;
    *building = job;
}

void myr_hand_over_gifts(myr_sim *sim) {
    myr_economy *economy = sim->economy;
    uint32_t *rows = economy->gifts.rows, count = economy->gifts.count, refused = 0;
    if (!count) return;
    economy->gifts.count = 0;
    myr_sort_rows_by_id(sim, rows, count);
    for (const uint32_t *row = rows; row < rows + count; row++) {
        uint8_t recipient = (uint8_t)(economy->recipient_of_row[*row] - 1);
        economy->recipient_of_row[*row] = 0;
        if (sim->frame.units.health[*row] <= 0) continue;
        if (has_room(sim, *row, &sim->frame.players[recipient]))
            hand_over(sim, *row, recipient);
        else
            refused |= 1U << myr_owner_of(sim, *row);
    }
    for (; refused; refused &= refused - 1)
        myr_report_refusal(sim, &(myr_order){.player = (uint8_t)__builtin_ctz(refused), .verb = MYR_GIVE},
                           MYR_NO_ROOM_FOR_GIFT);
}
