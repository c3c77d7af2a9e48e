// Tells each player what their selection has queued, and where their builders are going. It reads the queues
// of a few units only, however many are selected.
#include "server/sim/world/world.h"

enum { SAMPLED_UNITS = 32, SKIPPED_ROWS = 64 };

// The rows whose ids hash lowest, rising. They are a fair sample, and the same from one report to the next.
typedef struct {
    uint32_t count;
    struct {
        uint32_t hash, row;
    } units[SAMPLED_UNITS];
} unit_sample;

static void offer(unit_sample *sample, const myr_units *units, uint32_t row) {
    uint32_t hash = units->id[row] * 0x9e3779b1U;
    if (sample->count == SAMPLED_UNITS && hash > sample->units[SAMPLED_UNITS - 1].hash) return;
    uint32_t place = sample->count < SAMPLED_UNITS ? sample->count++ : SAMPLED_UNITS - 1;
    for (; place && sample->units[place - 1].hash > hash; place--)
        sample->units[place] = sample->units[place - 1];
    sample->units[place].hash = hash;
    sample->units[place].row = row;
}

static bool has_selected(const uint32_t *flags, uint32_t count) {
    uint32_t any = 0;
    for (uint32_t i = 0; i < count; i++) any |= flags[i];
    return any & MYR_SELECTED;
}

static void take_samples(const myr_sim *sim, unit_sample *selected, unit_sample *builders) {
    const myr_units *units = &sim->frame.units;
    bool builds[MYR_MAX_KINDS] = {0}, has_builders = false;
    for (uint32_t kind = 0; kind < sim->frame.defs->count; kind++) {
        builds[kind] = sim->frame.defs->kinds[kind].components & MYR_BUILDER && sim->alive_of_kind[kind];
        has_builders |= builds[kind];
    }
    for (uint32_t first = 0; first < units->count; first += SKIPPED_ROWS) {
        uint32_t end = MYR_MIN(first + SKIPPED_ROWS, units->count);
        if (!has_builders && !has_selected(units->flags + first, end - first)) continue;
        for (uint32_t row = first; row < end; row++) {
            uint32_t flags = units->flags[row];
            if (flags & MYR_SELECTED && flags & MYR_BUSY)
                offer(&selected[myr_flags_player(flags)], units, row);
            if (builds[myr_flags_kind(flags)] && flags & MYR_BUSY)
                offer(&builders[myr_flags_player(flags)], units, row);
        }
    }
}

// The present order, then those in the queue. Returns how many.
static uint32_t list_orders(const myr_sim *sim, uint32_t row, const myr_unit_order **orders) {
    const myr_order_queues *queues = &sim->queues;
    uint32_t slot = myr_id_slot(sim->frame.units.id[row]), count = 0;
    orders[count++] = &queues->of_slot[slot].order;
    for (uint32_t entry = queues->queue_of_slot[slot]; entry && count <= MYR_MAX_QUEUED_ORDERS;
         entry = queues->queued[entry].next)
        orders[count++] = &queues->queued[entry].order;
    return count;
}

static bool is_at(myr_point one, myr_point other) {
    return one.x == other.x && one.y == other.y;
}

static void add_leg(myr_order_report *report, myr_order_leg leg) {
    for (const myr_order_leg *it = report->legs; it < report->legs + report->leg_count; it++)
        if (it->verb == leg.verb && is_at(it->to, leg.to) && it->is_present == leg.is_present &&
            (leg.is_present || is_at(it->from, leg.from)))
            return;
    if (report->leg_count < MYR_MAX_REPORTED_LEGS) report->legs[report->leg_count++] = leg;
}

static void report_legs(const myr_sim *sim, uint32_t row, myr_order_report *report) {
    const myr_unit_order *orders[MYR_MAX_QUEUED_ORDERS + 1];
    myr_order_leg leg = {.is_present = true, .from = myr_unit_at(&sim->frame.units, row)};
    for (uint32_t i = 0, count = list_orders(sim, row, orders); i < count; i++) {
        if (orders[i]->verb >= MYR_VERB_COUNT || myr_is_instant(orders[i]->verb)) continue;
        leg.verb = orders[i]->verb;
        leg.to = orders[i]->destination;
        add_leg(report, leg);
        leg = (myr_order_leg){.from = leg.to};
    }
}

static void report_sites(const myr_sim *sim, uint32_t row, myr_order_report *report) {
    const myr_unit_order *orders[MYR_MAX_QUEUED_ORDERS + 1];
    for (uint32_t i = 0, count = list_orders(sim, row, orders); i < count; i++) {
        if (orders[i]->verb != MYR_BUILD) continue;
        uint32_t known = 0;
        while (known < report->site_count && !is_at(report->sites[known].at, orders[i]->destination)) known++;
        if (known == report->site_count && known < MYR_MAX_REPORTED_SITES)
            report->sites[report->site_count++] =
                (myr_planned_site){(uint8_t)orders[i]->subject, orders[i]->destination};
    }
}

void myr_sim_report_orders(myr_sim *sim) {
    unit_sample selected[MYR_MAX_PLAYERS] = {0}, builders[MYR_MAX_PLAYERS] = {0};
    take_samples(sim, selected, builders);
    for (uint32_t player = 0; player < sim->frame.player_count; player++) {
        myr_order_report *report = &sim->frame.order_reports[player];
        *report = (myr_order_report){0};
        for (uint32_t i = 0; i < selected[player].count; i++)
            report_legs(sim, selected[player].units[i].row, report);
        for (uint32_t i = 0; i < builders[player].count; i++)
            report_sites(sim, builders[player].units[i].row, report);
    }
}
