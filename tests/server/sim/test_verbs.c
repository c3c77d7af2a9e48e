// Every row of the table of verbs goes the whole way: JSON, the wire, the simulation, a save and a resume.
#include "tests/server/arena/arena.h"

#include "server/sim/orders/handlers.h"
#include "shared/orders/order_json.h"
#include "tests/support/scratch.h"

#include <string.h>

TestSuite(verbs, .fini = arena_close);

#define FIELD                                                                                                \
    "'map': {'width': 20000, 'height': 20000}, 'fog': false, 'resources': 5000, 'units': ["                  \
    "{'tag': 'tank', 'player': 0, 'x': 2000, 'y': 2000}, {'tag': 'mate', 'player': 0, 'x': 2000, 'y': "      \
    "5000},"                                                                                                 \
    "{'tag': 'builder', 'player': 0, 'type': 'mender', 'x': 3000, 'y': 2000},"                               \
    "{'tag': 'factory', 'player': 0, 'type': 'factory', 'x': 6000, 'y': 6000},"                              \
    "{'tag': 'enemy', 'player': 1, 'x': 18000, 'y': 18000}, {'player': 2, 'x': 2000, 'y': 18000}],"          \
    "'seats': [{'player': 2, 'team': 0, 'bot': 'easy'}]"

static bool pick_all(void *context, const json_t *object, myr_order *order, myr_error *error) {
    (void)context, (void)object, (void)error;
    order->selector = MYR_BY_ALL;
    return true;
}

static bool pick_target(void *context, const json_t *object, myr_order *order, myr_error *error) {
    (void)context, (void)object, (void)error;
    order->target = arena.frame->units.id[arena_row(order->verb == MYR_ATTACK ? "enemy" : "mate")];
    return true;
}

// With a value for each argument that the verb's row lists.
static myr_order parse_example(myr_verb verb) {
    const myr_verb_info *info = myr_verb_info_of(verb);
    json_t *object = json_pack("{ss}", "do", info->name);
    if (info->takes & MYR_ARG_POINT)
        json_object_update_new(object, json_pack("{sisi}", "x", 12000, "y", 3000));
    if (info->takes & MYR_ARG_RECIPIENT) json_object_set_new(object, "to", json_integer(2));
    if (info->takes & MYR_ARG_TARGET) json_object_set_new(object, "target", json_true());
    if (info->takes & MYR_ARG_KIND)
        json_object_set_new(object, "type", json_string(info->kind_is_building ? "tower" : "tank"));
    if (info->takes & MYR_ARG_NUMBER)
        json_object_set_new(object, info->number.key,
                            info->number.names ? json_string(info->number.names[1])
                                               : json_integer(info->number.min + 1));
    const char *const no_keys[] = {NULL};
    myr_order_syntax syntax = {.source = info->sources,
                               .defs = arena.frame->defs,
                               .map = arena.frame->map,
                               .own_keys = no_keys,
                               .unit_keys = no_keys,
                               .read_units = pick_all,
                               .read_target = pick_target};
    myr_order order = {0};
    myr_error error;
    cr_assert(myr_order_from_json(object, &syntax, &order, &error), "%s: %s", info->name, error.text);
    cr_assert_eq(order.verb, verb);
    json_decref(object);
    return order;
}

static myr_order over_the_wire(myr_order order) {
    static myr_id ids[MYR_MAX_ORDER_IDS];
    myr_writer writer = {0};
    myr_order_write(&order, &writer);
    myr_reader reader = myr_reader_over(writer.data, writer.size);
    myr_order received;
    cr_assert(myr_order_read(&received, ids, &reader), "%s", myr_verb_name(order.verb));
    myr_writer_free(&writer);
    return received;
}

typedef enum { NOT_GIVEN, GIVEN, SENT_AND_RESUMED } way;

static uint64_t play(myr_verb verb, way how) {
    arena_define("'mender': {'like': 'builder', 'repair': 10}");
    myr_scratch_write("camps.lua",
                      "function on_start() for _, name in ipairs{'a', 'b'} do\n"
                      "match.objective{name = name, x = 9, y = 9, holder = 0, reinforces = true} end end");
    arena_open_file(FIELD ", 'script': 'camps.lua'");
    // Something for every verb to undo.
    arena_order((myr_order){.verb = MYR_MOVE, .point = arena_px(2000, 15000)});
    arena_order((myr_order){.verb = MYR_PRODUCE, .kind = arena_kind("tank"), .number = 3});
    arena_order((myr_order){.verb = MYR_SELECT, .filter = MYR_ONLY_ARMY});
    if (verb == MYR_FIRE_AT_WILL) arena_order((myr_order){.verb = MYR_HOLD_FIRE});
    arena_run(2); // until the allied bot has had a turn
    myr_order order = parse_example(verb);
    if (how == SENT_AND_RESUMED) order = over_the_wire(order);
    myr_sim_tick(arena.sim, &order, how != NOT_GIVEN, NULL);
    // A second one waits in the units' queues when the match is saved.
    order.queue = true;
    myr_sim_tick(arena.sim, &order, how != NOT_GIVEN && myr_verb_info_of(verb)->queues, NULL);
    if (how == SENT_AND_RESUMED) arena_reload();
    arena_run(60);
    return myr_sim_hash(arena.sim);
}

Test(verbs, each_has_an_effect_that_survives_the_wire_and_a_resume) {
    for (myr_verb verb = 0; verb < MYR_VERB_COUNT; verb++) {
        const myr_verb_handler *handler = myr_handler_of((uint8_t)verb);
        cr_assert(handler->apply || handler->apply_to_player, "%s has no row in handlers.c",
                  myr_verb_name(verb));
        cr_assert(handler->execute || !myr_verb_info_of(verb)->queues, "%s has no behaviour",
                  myr_verb_name(verb));
        uint64_t given = play(verb, GIVEN);
        cr_expect_neq(given, play(verb, NOT_GIVEN), "%s does nothing", myr_verb_name(verb));
        cr_expect_eq(given, play(verb, SENT_AND_RESUMED), "%s", myr_verb_name(verb));
    }
}

Test(verbs, a_scenario_may_spell_one_with_an_underscore) {
    arena_define("'mender': {'like': 'builder'}");
    arena_open_file(FIELD
                    ", 'orders': [{'tick': 0, 'tag': 'tank', 'do': 'Attack_Move', 'x': 9000, 'y': 2000}]");
    cr_assert_eq(arena.scenario->orders[0].order.verb, MYR_ATTACK_MOVE);
}
