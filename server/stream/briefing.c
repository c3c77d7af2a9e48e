#include "server/stream/briefing.h"

#include "shared/base/memory.h"
#include "shared/base/random.h"

#define SHARE_OF_RATE 0.25
#define BUILDING_BYTES 25.0

enum {
    OWN_FIGURES_ROUNDS = 2, // between two sendings of values that creep
    GROUP_ROUNDS = 4,
    OTHER_FIGURES_ROUNDS = 10,
    MEMO_CAPACITY = 2 * MYR_MAX_BUILDINGS, // those that are known, and as many again that are gone
};

typedef struct {
    myr_briefing *briefing;
    const myr_round *round;
    myr_downlink *link;
    int player;
} meeting;

void myr_briefing_init(myr_briefing *briefing) {
    *briefing = (myr_briefing){.buildings = MYR_RESERVE(myr_building_memo, MEMO_CAPACITY),
                               .next_buildings = MYR_RESERVE(myr_building_memo, MEMO_CAPACITY)};
}

void myr_briefing_free(myr_briefing *briefing) {
    myr_release(briefing->buildings);
    myr_release(briefing->next_buildings);
}

// Zero for a fact that is all zeros, which is how a client's report starts.
static uint32_t digest_of(const myr_fact *fact, uint64_t skipped) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < fact->count; i++)
        if (fact->values[i] && !(skipped >> i & 1))
            digest = myr_mix(digest + ((uint64_t)i << 32 | fact->values[i]));
    return (uint32_t)digest;
}

static void tell(const meeting *with, myr_fact_memo *told, myr_fact fact, uint32_t patience) {
    const myr_round *round = with->round;
    uint32_t digest = digest_of(&fact, 0), outline = digest_of(&fact, fact.gradual);
    bool may_wait = outline == told->outline && round->span && round->number - told->round < patience;
    if (!myr_memo_is_lost(&told->memo, with->link) && (digest == told->memo.digest || may_wait)) return;
    myr_record record = {.type = MYR_FACT_RECORD, .fact = fact};
    if (myr_memo_send(&told->memo, digest, with->link, &record, &with->briefing->credit)) {
        told->outline = outline;
        told->round = round->number;
    } else {
        with->briefing->behind = true;
    }
}

static void tell_report(const meeting *with, myr_player_state *player_state, uint32_t slowness) {
    for (myr_fact_type type = MYR_FACT_MATCH; type < MYR_FACT_BUILDING; type++) {
        for (uint32_t key = 0; key < myr_fact_keys(type); key++) {
            uint32_t patience = type != MYR_FACT_PLAYER    ? GROUP_ROUNDS
                                : (int)key == with->player ? OWN_FIGURES_ROUNDS
                                                           : OTHER_FIGURES_ROUNDS;
            tell(with, &with->briefing->facts[type][key], myr_fact_of_report(player_state, type, key),
                 patience * slowness);
        }
    }
}

static bool is_friendly(const meeting *with, const myr_building *building) {
    const myr_player *players = with->round->frame->players;
    return with->player == MYR_SPECTATOR || players[building->player].team == players[with->player].team;
}

static bool is_known(const meeting *with, const myr_building *building) {
    const myr_frame *frame = with->round->frame;
    if (!frame->fog || is_friendly(with, building)) return building->standing;
    return building->known_to >> frame->players[with->player].team & 1;
}

// Of an enemy's building in the fog, not even its completion is told.
static myr_building as_known(const meeting *with, const myr_building *building, myr_building_memo *memo) {
    if (building->player == with->player) return *building;
    const myr_frame *frame = with->round->frame;
    bool friendly = is_friendly(with, building);
    if (friendly || !frame->fog ||
        myr_round_sees(with->round, frame->players[with->player].team, building->at))
        memo->finished = building->finished;
    bool shows_work = friendly && !building->finished;
    return (myr_building){.id = building->id,
                          .at = building->at,
                          .kind = building->kind,
                          .player = building->player,
                          .finished = memo->finished,
                          .work_done = shows_work ? building->work_done : 0,
                          .work_needed = shows_work ? building->work_needed : 0};
}

// False once the client knows, and the memo can go.
static bool tell_gone(const meeting *with, myr_building_memo *memo) {
    tell(with, &memo->told, (myr_fact){.type = MYR_FACT_BUILDING, .key = memo->id}, 0);
    return memo->told.memo.digest || memo->told.memo.in_doubt;
}

// Walks the buildings and the memos side by side, since both are in the order of ids.
static void tell_buildings(const meeting *with) {
    myr_briefing *briefing = with->briefing;
    myr_building_memo *old = briefing->buildings, *old_end = old + briefing->building_count,
                      *memos = briefing->next_buildings;
    double bytes_per_round = myr_downlink_rate(with->link) * SHARE_OF_RATE * MYR_SNAPSHOT_TICKS / MYR_TICK_HZ;
    uint32_t patience =
        GROUP_ROUNDS + (uint32_t)(2 * briefing->building_count * BUILDING_BYTES / bytes_per_round);
    uint32_t count = 0, building_count = with->round->frame->building_count;
    for (uint32_t i = 0; i <= building_count; i++) {
        const myr_building *building = i < building_count ? with->round->buildings[i] : NULL;
        if (building && !is_known(with, building)) continue;
        for (; old < old_end && (!building || old->id < building->id); old++)
            if (tell_gone(with, old)) memos[count++] = *old;
        if (!building) break;
        bool remembered = old < old_end && old->id == building->id;
        if (!remembered && count + (size_t)(old_end - old) >= MEMO_CAPACITY) continue;
        myr_building_memo *memo = &memos[count++];
        *memo = remembered ? *old++ : (myr_building_memo){.id = building->id, .finished = true};
        tell(with, &memo->told, myr_fact_of_building(as_known(with, building, memo)), patience);
    }
    briefing->next_buildings = briefing->buildings;
    briefing->buildings = memos;
    briefing->building_count = count;
}

void myr_briefing_send(myr_briefing *briefing, myr_player_state *player_state, myr_coverage coverage,
                       const myr_round *round, myr_downlink *link) {
    meeting with = {briefing, round, link, player_state->player};
    briefing->behind = false;
    myr_downlink_grant(link, SHARE_OF_RATE, &briefing->credit);
    tell(&with, &briefing->facts[MYR_FACT_COVERAGE][0], myr_fact_of_coverage(coverage), 0);
    // On a thin link the figures come less often, and leave room for the buildings.
    tell_report(&with, player_state, 1 + (uint32_t)(8000 / myr_downlink_rate(link)));
    tell_buildings(&with);
}
