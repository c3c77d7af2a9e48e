#include "server/match/build_refusals.h"

#include "shared/world/site.h"

#include <ctype.h>
#include <stdio.h>

// Always true, for `return refuse(...)`.
static bool refuse(const myr_frame *frame, myr_placement wanted, const char *reason, myr_refusal *refusal) {
    refusal->player = wanted.player;
    snprintf(refusal->text, sizeof refusal->text, "cannot build %s at %.0f, %.0f: %c%s",
             wanted.kind < frame->defs->count ? frame->defs->kinds[wanted.kind].name : "that",
             myr_to_px(wanted.at.x), myr_to_px(wanted.at.y), tolower((unsigned char)reason[0]), reason + 1);
    return true;
}

static bool is_the_one_wanted(const myr_building *building, myr_placement wanted) {
    return building->standing && building->player == wanted.player && building->kind == wanted.kind &&
           building->at.x == wanted.at.x && building->at.y == wanted.at.y;
}

// In the fog, a building that has been destroyed unseen still stands for the player.
static bool is_known_to(const myr_frame *frame, const myr_building *building, uint8_t player) {
    return frame->fog ? building->known_to >> frame->players[player].team & 1 : building->standing;
}

// A builder may help with a site of its own player's.
static bool is_known_to_be_taken(const myr_frame *frame, myr_site site, myr_placement wanted) {
    for (const myr_building *it = frame->buildings; it < frame->buildings + frame->building_count; it++)
        if (is_known_to(frame, it, wanted.player) && (it->finished || !is_the_one_wanted(it, wanted)) &&
            myr_sites_are_near(site, myr_site_at(&frame->defs->kinds[it->kind], it->at), 0))
            return true;
    return false;
}

bool myr_build_is_refused(const myr_frame *frame, const myr_order *order, myr_refusal *refusal) {
    myr_placement wanted = {
        .at = myr_point_within(order->point, frame->map->size), .kind = order->kind, .player = order->player};
    if (order->kind >= frame->defs->count || !(frame->defs->kinds[order->kind].components & MYR_BUILDING))
        return refuse(frame, wanted, "it is no building", refusal);
    const myr_kind *kind = &frame->defs->kinds[order->kind];
    myr_site site = myr_site_snap(frame->map, kind, wanted.at);
    myr_site_status status = myr_site_check(site, kind, frame->map, frame->defs, NULL, 0);
    if (status == MYR_SITE_FREE) {
        wanted.at = myr_site_centre(site);
        if (is_known_to_be_taken(frame, site, wanted) &&
            !myr_site_upgrade(site, kind, wanted.player, frame->defs, frame->buildings,
                              frame->building_count))
            status = MYR_SITE_TAKEN;
    }
    return status != MYR_SITE_FREE && refuse(frame, wanted, myr_site_status_text(status), refusal);
}

bool myr_build_has_failed(const myr_frame *frame, myr_placement wanted, myr_build_ending why,
                          myr_refusal *refusal) {
    if (why == MYR_NOBODY_CAN_BUILD)
        return refuse(frame, wanted, "none of those units can build it", refusal);
    if (why == MYR_SITE_NOT_REACHED) return refuse(frame, wanted, "a builder cannot get there", refusal);
    if (why == MYR_SITE_DESTROYED) return refuse(frame, wanted, "the site has been destroyed", refusal);
    for (const myr_building *it = frame->buildings; it < frame->buildings + frame->building_count; it++)
        if (is_the_one_wanted(it, wanted)) return false;
    bool is_full = frame->building_count == MYR_MAX_BUILDINGS;
    return refuse(frame, wanted,
                  is_full ? "the match has its limit of buildings" : myr_site_status_text(MYR_SITE_TAKEN),
                  refusal);
}

myr_refusal myr_refusal_of_order(const myr_frame *frame, const myr_order *order, myr_order_refusal why) {
    static const struct {
        const char *reason;
        bool is_about_queue;
    } causes[] = {
        [MYR_PLAYER_QUEUES_FULL] = {"your units have too many orders queued between them", true},
        [MYR_UNIT_QUEUE_FULL] = {"some of those units have a full queue", true},
        [MYR_FACTORY_QUEUE_FULL] = {"a factory's queue is full", true},
        [MYR_NOBODY_CAN_HIT] = {.reason = "none of those units can hit that target"},
        [MYR_CANNOT_LAUNCH] = {.reason = "the factory has no water beside it to launch that into"},
        [MYR_TOO_VITAL] = {.reason = "you would lose with that building"},
        [MYR_TARGET_UNKNOWN] = {.reason = "the target is gone or out of sight"},
        [MYR_TARGET_IS_FRIEND] = {.reason = "the target is on your team"},
        [MYR_TARGET_IS_ENEMY] = {.reason = "the target is an enemy"},
        [MYR_NO_SUCH_ALLY] = {.reason = "that player is no ally of yours, or is out of the match"},
        [MYR_NO_ROOM_FOR_GIFT] = {.reason = "your ally has no room for all of those units"},
    };
    myr_refusal refusal = {.player = order->player};
    const char *verb = myr_verb_name(order->verb), *reason = causes[why].reason;
    if (causes[why].is_about_queue)
        snprintf(refusal.text, sizeof refusal.text, "cannot queue \"%s\": %s", verb, reason);
    else if (myr_verb_info_of(order->verb)->takes & MYR_ARG_KIND)
        snprintf(refusal.text, sizeof refusal.text, "cannot %s %s: %s", verb,
                 frame->defs->kinds[order->kind].name, reason);
    else
        snprintf(refusal.text, sizeof refusal.text, "cannot %s: %s", verb, reason);
    return refusal;
}
