// A scenario's orders, which name units and targets by their tags.
#include "server/setup/scenario_file.h"

#include "shared/orders/order_json.h"
#include "shared/world/site.h"

typedef struct {
    const myr_draft *draft;
    myr_scenario_order timed;
} reading;

static bool read_tag(const myr_draft *draft, const json_t *entry, const char *key, uint32_t *number,
                     myr_error *error) {
    const char *tag = "";
    return myr_json_require(entry, MYR_NAMES(key), error) && myr_json_string(entry, key, &tag, error) &&
           (myr_draft_find_tag(draft, tag, number) ||
            MYR_FAIL(error, "%s: no unit has the tag \"%s\"", key, tag));
}

static bool read_units(void *context, const json_t *entry, myr_order *order, myr_error *error) {
    order->selector = MYR_BY_TAG;
    return read_tag(((reading *)context)->draft, entry, "tag", &order->subject, error);
}

// Which unit of the tag is the target is known only when the order falls due.
static bool read_target(void *context, const json_t *entry, myr_order *order, myr_error *error) {
    (void)order;
    reading *it = context;
    return read_tag(it->draft, entry, "target", &it->timed.target_tag, error);
}

static bool check_launches(const myr_scenario *scenario, const myr_order *order, myr_error *error) {
    const myr_kind *product = &scenario->defs->kinds[order->kind];
    if (order->verb != MYR_PRODUCE || product->moves != MYR_OVER_WATER) return true;
    for (const myr_placement *it = scenario->placements;
         it < scenario->placements + scenario->placement_count; it++) {
        const myr_kind *factory = &scenario->defs->kinds[it->kind];
        if (it->tag == order->subject && factory->makes[order->kind] &&
            !myr_site_can_launch(myr_site_at(factory, it->at), product, scenario->map))
            return MYR_FAIL(error, "the %s at %.0f, %.0f has no water beside it to launch a %s into",
                            factory->name, myr_to_px(it->at.x), myr_to_px(it->at.y), product->name);
    }
    return true;
}

bool myr_scenario_order_from_json(myr_draft *draft, const json_t *entry, myr_error *error) {
    reading it = {.draft = draft};
    // Scenario files allow "queue" on every order, also where it means nothing.
    const myr_order_syntax syntax = {.source = MYR_FROM_SCENARIO,
                                     .defs = draft->scenario->defs,
                                     .map = draft->map,
                                     .clamps_points = true,
                                     .own_keys = MYR_NAMES("tick", "queue"),
                                     .unit_keys = MYR_NAMES("tag"),
                                     .read_units = read_units,
                                     .read_target = read_target,
                                     .context = &it};
    if (!myr_order_from_json(entry, &syntax, &it.timed.order, error) ||
        !myr_json_bool(entry, "queue", &it.timed.order.queue, error) ||
        !myr_json_u32(entry, "tick", 0, INT32_MAX, &it.timed.tick, error) ||
        !check_launches(draft->scenario, &it.timed.order, error))
        return false;
    myr_draft_add_order(draft, it.timed);
    return true;
}
