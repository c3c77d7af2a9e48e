// Each `pass_` function moves values between a structure and an item, in whichever direction is asked for.
#include "shared/stream/state_item.h"

#include <string.h>

#include "shared/base/text.h"
#include "shared/orders/verbs.h"

enum {
    BLOCK_VALUES = 32, // of a long list, in one item
    BLOCK_LEGS = 12,
    BLOCK_SITES = 20,
    CENTRE_SHIFT = MYR_FIXED_SHIFT + 5,
    HEALTH_STEPS = 200,
    PROGRESS_STEPS = 100,
    ARMY_KEY = MYR_CONTROL_GROUPS,
    IDLE_BUILDERS_KEY,
};

typedef struct {
    myr_state_item *item;
    bool reading, failed;
    uint32_t at, kind_count;
} item_coder;

// Zeros at the end are left off.
static uint32_t pass(item_coder *way, uint32_t value) {
    myr_state_item *item = way->item;
    uint32_t at = way->at++;
    if (way->reading) return at < item->count ? item->values[at] : 0;
    item->values[at] = value;
    if (value) item->count = at + 1;
    return value;
}

static uint32_t pass_below(item_coder *way, uint32_t value, uint32_t bound) {
    value = pass(way, value);
    if (!way->reading || value < bound) return value;
    way->failed = true;
    return 0;
}

static uint32_t pass_gradual(item_coder *way, int64_t value) {
    way->item->gradual |= (uint64_t)1 << way->at;
    return pass(way, (uint32_t)MYR_CLAMP(value, 0, (int64_t)UINT32_MAX));
}

static myr_point pass_point(item_coder *way, myr_point point, uint32_t shift) {
    uint32_t bound = (1U << (30 - shift)) + 1;
    uint32_t x = pass_below(way, (uint32_t)MYR_MAX(point.x, 0) >> shift, bound);
    uint32_t y = pass_below(way, (uint32_t)MYR_MAX(point.y, 0) >> shift, bound);
    return way->reading ? (myr_point){(myr_fixed)(x << shift), (myr_fixed)(y << shift)} : point;
}

static myr_point pass_centre(item_coder *way, myr_point centre) {
    way->item->gradual |= (uint64_t)3 << way->at;
    return pass_point(way, centre, CENTRE_SHIFT);
}

static void pass_box(item_coder *way, myr_box *box) {
    box->low = pass_point(way, box->low, MYR_FIXED_SHIFT);
    box->high = pass_point(way, box->high, MYR_FIXED_SHIFT);
}

static void pass_coverage(item_coder *way, myr_coverage *coverage) {
    coverage->complete = pass(way, coverage->complete);
    pass_box(way, &coverage->units);
    coverage->layer_id = pass(way, coverage->layer_id);
    pass_box(way, &coverage->crowds);
}

static void pass_match(item_coder *way, myr_player_state *player_state) {
    player_state->player_count = pass_below(way, player_state->player_count, MYR_MAX_PLAYERS + 1);
    player_state->fog = pass(way, player_state->fog);
}

static void pass_player(item_coder *way, myr_player *player) {
    player->team = (uint8_t)pass_below(way, player->team, MYR_MAX_PLAYERS);
    player->defeated = pass(way, player->defeated);
    player->bot = (uint8_t)pass_below(way, player->bot, MYR_RUSH_BOT + 1);
    player->has_vital = pass(way, player->has_vital);
    player->vital_units = pass(way, player->vital_units);
    player->unit_cap = pass(way, player->unit_cap);
    player->units = pass_gradual(way, player->units);
    player->lost = pass_gradual(way, (int64_t)player->lost);
    player->built = pass_gradual(way, (int64_t)player->built);
    player->income_per_second = pass_gradual(way, player->income_per_second);
    player->resources = (int64_t)pass_gradual(way, player->resources / MYR_RESOURCE) * MYR_RESOURCE;
    player->earned = (int64_t)pass_gradual(way, player->earned / MYR_RESOURCE) * MYR_RESOURCE;
    player->role = (uint8_t)pass_below(way, player->role, MYR_SEAT_ROLES);
    player->kills = pass_gradual(way, (int64_t)player->kills);
    player->spending_per_second =
        (int64_t)pass_gradual(way, (player->spending_per_second + MYR_RESOURCE / 2) / MYR_RESOURCE) *
        MYR_RESOURCE;
    uint32_t slowed = pass_gradual(way, player->slowed_percent);
    player->slowed_percent = (uint8_t)MYR_MIN(slowed, 100);
}

static void pass_selection(item_coder *way, myr_selection_summary *selection) {
    selection->count = pass(way, selection->count);
    uint32_t health = pass_gradual(way, (int64_t)(selection->health * HEALTH_STEPS + 0.5F));
    selection->health = (float)MYR_MIN(health, HEALTH_STEPS) / HEALTH_STEPS;
    selection->centre = pass_centre(way, selection->centre);
    selection->building_count = pass_below(way, selection->building_count, MYR_LISTED_BUILDINGS + 1);
    for (uint32_t i = 0; i < selection->building_count; i++)
        selection->buildings[i] = pass(way, selection->buildings[i]);
}

static void pass_block(item_coder *way, uint32_t *list) {
    uint32_t *block = list + (size_t)way->item->key * BLOCK_VALUES;
    for (uint32_t i = 0; i < BLOCK_VALUES; i++) block[i] = pass(way, block[i]);
}

static void pass_group(item_coder *way, myr_player_state *player_state, uint32_t key) {
    myr_group_summary *group = key == ARMY_KEY            ? &player_state->army
                               : key == IDLE_BUILDERS_KEY ? &player_state->idle_builders
                                                          : &player_state->groups[key];
    group->count = key == ARMY_KEY ? pass_gradual(way, group->count) : pass(way, group->count);
    group->centre = pass_centre(way, group->centre);
}

static void pass_alerts(item_coder *way, myr_player_state *player_state) {
    player_state->alert_count = pass_below(way, player_state->alert_count, MYR_RECENT_ALERTS + 1);
    for (myr_alert *alert = player_state->alerts; alert < player_state->alerts + player_state->alert_count;
         alert++) {
        alert->tick = pass(way, alert->tick);
        alert->at = pass_point(way, alert->at, CENTRE_SHIFT);
        alert->kind = (uint8_t)pass_below(way, alert->kind, way->kind_count);
        alert->player = (uint8_t)pass_below(way, alert->player, MYR_MAX_PLAYERS);
        alert->units_near = pass(way, alert->units_near);
    }
}

static void pass_losses(item_coder *way, myr_losses *losses) {
    losses->tick = pass(way, losses->tick);
    losses->count = pass(way, losses->count);
    for (uint32_t i = 0; i < MYR_MIN(losses->count, MYR_SAMPLED_LOSSES); i++)
        losses->places[i] = pass_point(way, losses->places[i], CENTRE_SHIFT);
}

// The first block holds the count. An entry may be zeros for a moment, until its own block has come.
static void pass_legs(item_coder *way, myr_order_report *report) {
    uint32_t first = way->item->key * BLOCK_LEGS;
    if (!first) report->leg_count = pass_below(way, report->leg_count, MYR_MAX_REPORTED_LEGS + 1);
    for (myr_order_leg *leg = report->legs + first; leg < report->legs + first + BLOCK_LEGS; leg++) {
        uint32_t traits = pass_below(way, 2U * leg->verb + leg->is_present, 2 * MYR_VERB_COUNT);
        leg->verb = (uint8_t)(traits / 2);
        leg->is_present = traits % 2;
        leg->from = pass_centre(way, leg->from);
        leg->to = pass_centre(way, leg->to);
    }
}

static void pass_sites(item_coder *way, myr_order_report *report) {
    uint32_t first = way->item->key * BLOCK_SITES;
    if (!first) report->site_count = pass_below(way, report->site_count, MYR_MAX_REPORTED_SITES + 1);
    for (myr_planned_site *site = report->sites + first; site < report->sites + first + BLOCK_SITES; site++) {
        site->kind = (uint8_t)pass_below(way, site->kind, way->kind_count);
        site->at = pass_point(way, site->at, MYR_FIXED_SHIFT);
    }
}

// Four bytes to a value.
static void pass_text(item_coder *way, char *text, size_t capacity) {
    size_t length = way->reading ? 0 : strlen(text);
    for (size_t at = 0; at < capacity; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        if (at < length) memcpy(&word, text + at, MYR_MIN(length - at, sizeof word));
        word = pass(way, word);
        memcpy(text + at, &word, sizeof word);
    }
    text[capacity - 1] = 0;
    if (way->reading) myr_text_clean(text, capacity, text);
}

static void pass_scores(item_coder *way, myr_scores *scores) {
    scores->scoring_teams = (uint16_t)pass(way, scores->scoring_teams);
    scores->goal = pass(way, scores->goal);
    for (uint32_t team = 0; team < MYR_MAX_PLAYERS; team++)
        scores->of_team[team] = (int32_t)pass(way, (uint32_t)scores->of_team[team]);
}

static void pass_timer(item_coder *way, myr_timer *timer) {
    timer->end_tick = pass(way, timer->end_tick);
    pass_text(way, timer->name, sizeof timer->name);
}

static int8_t pass_player_or_nobody(item_coder *way, int8_t player) {
    return (int8_t)((int)pass_below(way, (uint32_t)(player + 1), MYR_MAX_PLAYERS + 1) - 1);
}

static void pass_objective(item_coder *way, myr_objective *objective) {
    if (!way->reading && !objective->name[0]) return;
    objective->holder = pass_player_or_nobody(way, objective->holder);
    objective->claimant = pass_player_or_nobody(way, objective->claimant);
    objective->player = pass_player_or_nobody(way, objective->player);
    objective->percent = (uint8_t)pass_below(way, objective->percent, PROGRESS_STEPS + 1);
    bool *const switches[] = {&objective->done, &objective->has_place, &objective->hold,
                              &objective->reinforces, &objective->has_rally};
    for (size_t i = 0; i < MYR_COUNT_OF(switches); i++) *switches[i] = pass(way, *switches[i]);
    objective->region = (uint16_t)pass_below(way, objective->region, MYR_MAX_MAP_REGIONS + 1);
    objective->at = pass_point(way, objective->at, MYR_FIXED_SHIFT);
    objective->radius = pass_point(way, (myr_point){objective->radius, 0}, MYR_FIXED_SHIFT).x;
    objective->rally = pass_point(way, objective->rally, MYR_FIXED_SHIFT);
}

static void pass_objective_text(item_coder *way, myr_objectives *objectives, uint32_t key) {
    myr_objective *objective = &objectives->list[key];
    _Static_assert(sizeof objective->name + sizeof objective->text <= sizeof way->item->values,
                   "one item holds both");
    pass_text(way, objective->name, sizeof objective->name);
    pass_text(way, objective->text, sizeof objective->text);
    objectives->count = MYR_MAX(objectives->count, key + 1);
}

// The client gets progress as a share: `work_done` out of a `work_needed` of PROGRESS_STEPS.
static void pass_building(item_coder *way, myr_building *building) {
    building->standing = pass(way, true);
    building->kind = (uint8_t)pass_below(way, building->kind, way->kind_count);
    building->player = (uint8_t)pass_below(way, building->player, MYR_MAX_PLAYERS);
    building->at = pass_point(way, building->at, MYR_FIXED_SHIFT);
    building->finished = pass(way, building->finished);
    bool working = pass(way, building->work_needed > 0);
    uint32_t done =
        pass_gradual(way, (int64_t)building->work_done * PROGRESS_STEPS / MYR_MAX(building->work_needed, 1));
    building->work_done = MYR_MIN(done, PROGRESS_STEPS);
    building->work_needed = working ? PROGRESS_STEPS : 0;
    way->item->gradual |= (uint64_t)1 << way->at; // it flickers while resources trickle in
    building->waiting = (uint8_t)pass_below(way, building->waiting, MYR_WAITING_COUNT);
    building->repeats = pass(way, building->repeats);
    building->has_priority = pass(way, building->has_priority);
    building->output_group = (uint8_t)pass_below(way, building->output_group, MYR_CONTROL_GROUPS + 1);
    building->rally_count = (uint8_t)pass_below(way, building->rally_count, MYR_MAX_RALLY_POINTS + 1);
    for (uint32_t i = 0; i < building->rally_count; i++)
        building->rallies[i] = pass_point(way, building->rallies[i], MYR_FIXED_SHIFT);
    building->queue_length = (uint8_t)pass_below(way, building->queue_length, MYR_MAX_PRODUCTION_QUEUE + 1);
    for (uint32_t i = 0; i < building->queue_length; i++)
        building->queue[i] = (uint8_t)pass_below(way, building->queue[i], way->kind_count);
}

static void pass_player_state(item_coder *way, myr_player_state *player_state) {
    size_t key = way->item->key;
    switch (way->item->type) {
    case MYR_ITEM_MATCH: pass_match(way, player_state); break;
    case MYR_ITEM_PLAYER: pass_player(way, &player_state->players[key]); break;
    case MYR_ITEM_SCORES: pass_scores(way, &player_state->objectives.scores); break;
    case MYR_ITEM_TIMER: pass_timer(way, &player_state->objectives.timers[key]); break;
    case MYR_ITEM_OBJECTIVE: pass_objective(way, &player_state->objectives.list[key]); break;
    case MYR_ITEM_OBJECTIVE_TEXT: pass_objective_text(way, &player_state->objectives, (uint32_t)key); break;
    case MYR_ITEM_SELECTION: pass_selection(way, &player_state->selection); break;
    case MYR_ITEM_SELECTED_KINDS: pass_block(way, player_state->selection.count_of_kind); break;
    case MYR_ITEM_RADAR: pass_block(way, player_state->radar.squares); break;
    case MYR_ITEM_GROUP: pass_group(way, player_state, (uint32_t)key); break;
    case MYR_ITEM_LOSSES: pass_losses(way, &player_state->losses); break;
    case MYR_ITEM_LEGS: pass_legs(way, &player_state->orders); break;
    case MYR_ITEM_SITES: pass_sites(way, &player_state->orders); break;
    default: pass_alerts(way, player_state); break;
    }
}

uint32_t myr_item_keys(myr_state_item_type type) {
    switch (type) {
    case MYR_ITEM_PLAYER: return MYR_MAX_PLAYERS;
    case MYR_ITEM_SELECTED_KINDS: return MYR_MAX_KINDS / BLOCK_VALUES;
    case MYR_ITEM_RADAR: return MYR_MAX_RADAR_CONTACTS / BLOCK_VALUES;
    case MYR_ITEM_GROUP: return IDLE_BUILDERS_KEY + 1;
    case MYR_ITEM_LEGS: return MYR_MAX_REPORTED_LEGS / BLOCK_LEGS;
    case MYR_ITEM_SITES: return MYR_MAX_REPORTED_SITES / BLOCK_SITES;
    case MYR_ITEM_TIMER: return MYR_MAX_TIMERS;
    case MYR_ITEM_OBJECTIVE:
    case MYR_ITEM_OBJECTIVE_TEXT: return MYR_MAX_OBJECTIVES;
    default: return 1;
    }
}

uint32_t myr_item_keys_in_use(myr_state_item_type type, const myr_player_state *player_state) {
    return type == MYR_ITEM_OBJECTIVE || type == MYR_ITEM_OBJECTIVE_TEXT ? player_state->objectives.count
                                                                         : myr_item_keys(type);
}

myr_state_item myr_item_of_coverage(myr_coverage coverage) {
    myr_state_item item = {.type = MYR_ITEM_COVERAGE};
    pass_coverage(&(item_coder){.item = &item}, &coverage);
    return item;
}

myr_state_item myr_item_of_player_state(myr_player_state *player_state, myr_state_item_type type,
                                        uint32_t key) {
    myr_state_item item = {.type = type, .key = key};
    pass_player_state(&(item_coder){.item = &item}, player_state);
    return item;
}

myr_state_item myr_item_of_building(myr_building building) {
    myr_state_item item = {.type = MYR_ITEM_BUILDING, .key = building.id};
    pass_building(&(item_coder){.item = &item}, &building);
    return item;
}

// The list is kept in the order of ids.
static void apply_building(item_coder *way, myr_player_state *player_state) {
    myr_building building = {.id = way->item->key};
    pass_building(way, &building);
    myr_building *place = player_state->buildings, *end = place + player_state->building_count;
    while (place < end && place->id < building.id) place++;
    bool listed = place < end && place->id == building.id;
    if (listed && !building.standing) {
        memmove(place, place + 1, (size_t)(end - place - 1) * sizeof *place);
        player_state->building_count--;
    } else if (listed) {
        *place = building;
    } else if (building.standing && player_state->building_count < MYR_MAX_BUILDINGS) {
        memmove(place + 1, place, (size_t)(end - place) * sizeof *place);
        player_state->building_count++;
        *place = building;
    }
}

bool myr_item_apply(myr_state_item *item, uint32_t kind_count, myr_player_state *player_state,
                    myr_coverage *coverage) {
    item_coder way = {.item = item, .reading = true, .kind_count = kind_count};
    if (item->type == MYR_ITEM_BUILDING)
        apply_building(&way, player_state);
    else if (item->key >= myr_item_keys(item->type))
        return false;
    else if (item->type == MYR_ITEM_COVERAGE)
        pass_coverage(&way, coverage);
    else
        pass_player_state(&way, player_state);
    return !way.failed;
}
