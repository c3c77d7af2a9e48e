#include "server/stream/state_sender.h"

#include "shared/base/memory.h"
#include "shared/base/random.h"

#define SHARE_OF_RATE 0.25
#define BUILDING_BYTES 25.0

enum {
    OWN_FIGURES_SNAPSHOTS = 2, // between two sendings of values that creep
    GROUP_SNAPSHOTS = 4,
    OTHER_FIGURES_SNAPSHOTS = 10,
    SENT_VERSION_CAPACITY = 2 * MYR_MAX_BUILDINGS, // those that are known, and as many again that are gone
};

typedef struct {
    myr_state_sender *state_sender;
    const myr_snapshot *snapshot;
    myr_downlink *link;
    int player;
} send_context;

void myr_state_sender_init(myr_state_sender *state_sender) {
    *state_sender =
        (myr_state_sender){.buildings = MYR_RESERVE(myr_building_sent_version, SENT_VERSION_CAPACITY),
                           .next_buildings = MYR_RESERVE(myr_building_sent_version, SENT_VERSION_CAPACITY)};
}

void myr_state_sender_free(myr_state_sender *state_sender) {
    myr_release(state_sender->buildings);
    myr_release(state_sender->next_buildings);
}

// Zero for an item that is all zeros, which is how a client's player state starts.
static uint32_t digest_of(const myr_state_item *item, uint64_t skipped) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < item->count; i++)
        if (item->values[i] && !(skipped >> i & 1))
            digest = myr_mix(digest + ((uint64_t)i << 32 | item->values[i]));
    return (uint32_t)digest;
}

static void send_item(const send_context *to, myr_item_sent_version *sent, myr_state_item item,
                      uint32_t max_wait) {
    const myr_snapshot *snapshot = to->snapshot;
    uint32_t digest = digest_of(&item, 0), coarse_digest = digest_of(&item, item.gradual);
    bool may_wait = coarse_digest == sent->coarse_digest && snapshot->span &&
                    snapshot->number - sent->snapshot < max_wait;
    if (!myr_sent_version_is_lost(&sent->sent_version, to->link) &&
        (digest == sent->sent_version.digest || may_wait))
        return;
    myr_packet_record record = {.type = MYR_ITEM_RECORD, .item = item};
    if (myr_sent_version_send(&sent->sent_version, digest, to->link, &record, &to->state_sender->credit)) {
        sent->coarse_digest = coarse_digest;
        sent->snapshot = snapshot->number;
    } else {
        to->state_sender->behind = true;
    }
}

static void send_player_state(const send_context *to, myr_player_state *player_state, uint32_t slowness) {
    for (myr_state_item_type type = MYR_ITEM_MATCH; type < MYR_ITEM_BUILDING; type++) {
        for (uint32_t key = 0; key < myr_item_keys_in_use(type, player_state); key++) {
            uint32_t max_wait = type != MYR_ITEM_PLAYER  ? GROUP_SNAPSHOTS
                                : (int)key == to->player ? OWN_FIGURES_SNAPSHOTS
                                                         : OTHER_FIGURES_SNAPSHOTS;
            send_item(to, &to->state_sender->items[type][key],
                      myr_item_of_player_state(player_state, type, key), max_wait * slowness);
        }
    }
}

static bool is_friendly(const send_context *to, const myr_building *building) {
    const myr_player *players = to->snapshot->frame->players;
    return to->player == MYR_SPECTATOR || players[building->player].team == players[to->player].team;
}

static bool is_known(const send_context *to, const myr_building *building) {
    const myr_frame *frame = to->snapshot->frame;
    if (!frame->fog || is_friendly(to, building)) return building->standing;
    return building->known_to >> frame->players[to->player].team & 1;
}

// Of an enemy's building in the fog, not even its completion is told.
static myr_building as_known(const send_context *to, const myr_building *building) {
    if (building->player == to->player) return *building;
    bool friendly = is_friendly(to, building);
    bool knows_only_site =
        !friendly && building->seen_unfinished >> to->snapshot->frame->players[to->player].team & 1;
    bool shows_work = friendly && !building->finished;
    return (myr_building){.id = building->id,
                          .at = building->at,
                          .kind = building->kind,
                          .player = building->player,
                          .finished = building->finished && !knows_only_site,
                          .work_done = shows_work ? building->work_done : 0,
                          .work_needed = shows_work ? building->work_needed : 0};
}

// False once the client knows, and the sent version can go.
static bool send_removal(const send_context *to, myr_building_sent_version *sent_version) {
    send_item(to, &sent_version->sent, (myr_state_item){.type = MYR_ITEM_BUILDING, .key = sent_version->id},
              0);
    return sent_version->sent.sent_version.digest || sent_version->sent.sent_version.in_doubt;
}

// Walks the buildings and the sent versions side by side, since both are in the order of ids.
static void send_buildings(const send_context *to) {
    myr_state_sender *state_sender = to->state_sender;
    myr_building_sent_version *old = state_sender->buildings, *old_end = old + state_sender->building_count,
                              *sent_versions = state_sender->next_buildings;
    double bytes_per_snapshot =
        myr_downlink_rate(to->link) * SHARE_OF_RATE * MYR_SNAPSHOT_TICKS / MYR_TICK_HZ;
    uint32_t max_wait =
        GROUP_SNAPSHOTS + (uint32_t)(2 * state_sender->building_count * BUILDING_BYTES / bytes_per_snapshot);
    uint32_t count = 0, building_count = to->snapshot->frame->building_count;
    for (uint32_t i = 0; i <= building_count; i++) {
        const myr_building *building = i < building_count ? to->snapshot->buildings[i] : NULL;
        if (building && !is_known(to, building)) continue;
        for (; old < old_end && (!building || old->id < building->id); old++)
            if (send_removal(to, old)) sent_versions[count++] = *old;
        if (!building) break;
        bool remembered = old < old_end && old->id == building->id;
        if (!remembered && count + (size_t)(old_end - old) >= SENT_VERSION_CAPACITY) continue;
        myr_building_sent_version *sent_version = &sent_versions[count++];
        *sent_version = remembered ? *old++ : (myr_building_sent_version){.id = building->id};
        send_item(to, &sent_version->sent, myr_item_of_building(as_known(to, building)), max_wait);
    }
    state_sender->next_buildings = state_sender->buildings;
    state_sender->buildings = sent_versions;
    state_sender->building_count = count;
}

void myr_state_sender_send(myr_state_sender *state_sender, myr_player_state *player_state,
                           myr_coverage coverage, const myr_snapshot *snapshot, myr_downlink *link) {
    send_context to = {state_sender, snapshot, link, player_state->player};
    state_sender->behind = false;
    myr_downlink_grant(link, SHARE_OF_RATE, &state_sender->credit);
    send_item(&to, &state_sender->items[MYR_ITEM_COVERAGE][0], myr_item_of_coverage(coverage), 0);
    // On a thin link the figures come less often, and leave room for the buildings.
    send_player_state(&to, player_state, 1 + (uint32_t)(8000 / myr_downlink_rate(link)));
    send_buildings(&to);
}
