// The coding is a version, the scores, the timers and the objectives, each as its members in turn.
#include "shared/world/objectives.h"

#include "shared/base/text.h"
#include "shared/map/stored_point.h"

enum { CODING_VERSION = 1 };
enum { DONE = 1, HAS_PLACE = 2, HOLD = 4, REINFORCES = 8, HAS_RALLY = 16 };

bool myr_objectives_are_empty(const myr_objectives *objectives) {
    for (uint32_t i = 0; i < MYR_MAX_TIMERS; i++)
        if (objectives->timers[i].name[0]) return false;
    return !objectives->count && !objectives->scores.scoring_teams && !objectives->scores.goal;
}

const myr_region *myr_objective_region(const myr_objective *objective, const myr_map *map) {
    return objective->region && objective->region <= map->region_count ? &map->regions[objective->region - 1]
                                                                       : NULL;
}

void myr_objectives_hide(myr_objectives *objectives, int player, const myr_player *players) {
    for (myr_objective *it = objectives->list; it < objectives->list + objectives->count; it++) {
        if (it->player != MYR_NOBODY && it->player != player) *it = (myr_objective){0};
        if (it->holder != MYR_NOBODY && players[it->holder].team == players[player].team) continue;
        it->has_rally = false;
        it->rally = (myr_point){0};
    }
}

static void write_player(myr_writer *writer, int player) {
    myr_write_varint(writer, (uint32_t)(player + 1));
}

static int8_t read_player(myr_reader *reader) {
    return (int8_t)((int)myr_read_below(reader, MYR_MAX_PLAYERS + 1) - 1);
}

static void read_clean_text(myr_reader *reader, char *text, size_t capacity) {
    myr_read_text(reader, text, capacity);
    reader->failed = reader->failed || !myr_text_is_clean(text);
}

static void write_objective(const myr_objective *it, myr_writer *writer) {
    myr_write_text(writer, it->name);
    if (!it->name[0]) return;
    myr_write_text(writer, it->text);
    myr_write_u8(writer, it->done * DONE | it->has_place * HAS_PLACE | it->hold * HOLD |
                             it->reinforces * REINFORCES | it->has_rally * HAS_RALLY);
    write_player(writer, it->player);
    write_player(writer, it->holder);
    write_player(writer, it->claimant);
    myr_write_varint(writer, it->percent);
    myr_write_varint(writer, it->region);
    myr_write_map_point(writer, it->at);
    myr_write_varint(writer, (uint32_t)it->radius);
    myr_write_map_point(writer, it->rally);
}

static void read_objective(myr_objective *it, myr_reader *reader, const myr_map *map) {
    read_clean_text(reader, it->name, sizeof it->name);
    if (!it->name[0]) return;
    read_clean_text(reader, it->text, sizeof it->text);
    uint8_t flags = myr_read_u8(reader);
    it->done = flags & DONE;
    it->has_place = flags & HAS_PLACE;
    it->hold = flags & HOLD;
    it->reinforces = flags & REINFORCES;
    it->has_rally = flags & HAS_RALLY;
    it->player = read_player(reader);
    it->holder = read_player(reader);
    it->claimant = read_player(reader);
    it->percent = (uint8_t)myr_read_below(reader, 101);
    it->region = (uint16_t)myr_read_below(reader, map->region_count + 1);
    it->at = myr_read_map_point(reader, map);
    it->radius = (myr_fixed)myr_read_below(reader, 1U << 30);
    it->rally = myr_read_map_point(reader, map);
}

void myr_objectives_write(const myr_objectives *objectives, myr_writer *writer) {
    const myr_scores *scores = &objectives->scores;
    myr_write_u8(writer, CODING_VERSION);
    myr_write_u16(writer, scores->scoring_teams);
    myr_write_u32(writer, scores->goal);
    for (uint32_t team = 0; team < MYR_MAX_PLAYERS; team++)
        if (scores->scoring_teams >> team & 1) myr_write_u32(writer, (uint32_t)scores->of_team[team]);
    myr_write_varint(writer, MYR_MAX_TIMERS);
    for (const myr_timer *timer = objectives->timers; timer < objectives->timers + MYR_MAX_TIMERS; timer++) {
        myr_write_text(writer, timer->name);
        myr_write_u32(writer, timer->end_tick);
    }
    myr_write_varint(writer, objectives->count);
    for (uint32_t i = 0; i < objectives->count; i++) write_objective(&objectives->list[i], writer);
}

bool myr_objectives_read(myr_objectives *objectives, myr_reader *reader, const myr_map *map) {
    *objectives = (myr_objectives){0};
    myr_scores *scores = &objectives->scores;
    if (myr_read_u8(reader) != CODING_VERSION) return false;
    scores->scoring_teams = myr_read_u16(reader);
    scores->goal = myr_read_u32(reader);
    for (uint32_t team = 0; team < MYR_MAX_PLAYERS; team++)
        if (scores->scoring_teams >> team & 1) scores->of_team[team] = (int32_t)myr_read_u32(reader);
    for (uint32_t i = 0, count = myr_read_below(reader, MYR_MAX_TIMERS + 1); i < count; i++) {
        read_clean_text(reader, objectives->timers[i].name, MYR_MAX_LABEL_BYTES);
        objectives->timers[i].end_tick = myr_read_u32(reader);
    }
    objectives->count = myr_read_below(reader, MYR_MAX_OBJECTIVES + 1);
    for (uint32_t i = 0; i < objectives->count; i++) read_objective(&objectives->list[i], reader, map);
    if (reader->failed) *objectives = (myr_objectives){0};
    return !reader->failed;
}
