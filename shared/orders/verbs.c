#include "shared/orders/verbs.h"

#include "shared/base/text.h"
#include "shared/defs/defs.h"
#include "shared/world/frame.h"

enum {
    UNITS_AND_QUEUE = MYR_ARG_UNITS | MYR_ARG_QUEUE,
    MOVEMENT = UNITS_AND_QUEUE | MYR_ARG_POINT | MYR_ARG_FORMATION,
    PRODUCTION = MYR_ARG_UNITS | MYR_ARG_KIND | MYR_ARG_NUMBER,
    PLAYER_OR_SCENARIO = MYR_FROM_PLAYER | MYR_FROM_SCENARIO,
};

#define SQUAD_COUNT                                                                                          \
    { "count", 1, MYR_MAX_PRODUCTION_QUEUE, .optional = true }

const char *const myr_stance_names[] = {"hold", "manoeuvre", NULL};

static const myr_verb_info verbs[] = {
    [MYR_MOVE] = {"move", .takes = MOVEMENT, .needs = MYR_MOBILE, .sources = PLAYER_OR_SCENARIO,
                  .queues = true},
    [MYR_ATTACK_MOVE] = {"attack-move", .takes = MOVEMENT, .needs = MYR_MOBILE, .sources = PLAYER_OR_SCENARIO,
                         .queues = true},
    [MYR_PATROL] = {"patrol", .takes = MOVEMENT, .needs = MYR_MOBILE, .sources = PLAYER_OR_SCENARIO,
                    .queues = true},
    [MYR_ATTACK] = {"attack", .takes = UNITS_AND_QUEUE | MYR_ARG_TARGET, .needs = MYR_ARMED,
                    .sources = PLAYER_OR_SCENARIO, .queues = true},
    [MYR_GUARD] = {"guard", .takes = UNITS_AND_QUEUE | MYR_ARG_TARGET, .needs = MYR_MOBILE,
                   .sources = PLAYER_OR_SCENARIO, .queues = true},
    [MYR_STOP] = {"stop", .takes = UNITS_AND_QUEUE, .sources = PLAYER_OR_SCENARIO},
    [MYR_HOLD_FIRE] = {"hold-fire", .takes = UNITS_AND_QUEUE, .sources = PLAYER_OR_SCENARIO},
    [MYR_FIRE_AT_WILL] = {"fire-at-will", .takes = UNITS_AND_QUEUE, .sources = PLAYER_OR_SCENARIO},
    [MYR_SELECT] = {"select", .takes = UNITS_AND_QUEUE, .sources = MYR_FROM_PLAYER, .selects = true},
    [MYR_DESELECT] = {"deselect", .takes = MYR_ARG_UNITS, .sources = MYR_FROM_PLAYER, .selects = true},
    [MYR_SET_GROUP] = {"set-group", .takes = UNITS_AND_QUEUE | MYR_ARG_NUMBER, .sources = MYR_FROM_PLAYER,
                       .selects = true, .number = {"number", .max = MYR_CONTROL_GROUPS - 1}},
    [MYR_BUILD] = {"build", .takes = UNITS_AND_QUEUE | MYR_ARG_KIND | MYR_ARG_POINT, .needs = MYR_BUILDER,
                   .sources = PLAYER_OR_SCENARIO, .queues = true, .kind_is_building = true},
    [MYR_PRODUCE] = {"produce", .takes = PRODUCTION, .needs = MYR_FACTORY, .sources = PLAYER_OR_SCENARIO,
                     .number = SQUAD_COUNT},
    [MYR_CANCEL_PRODUCTION] = {"cancel-production", .takes = PRODUCTION, .needs = MYR_FACTORY,
                               .sources = PLAYER_OR_SCENARIO, .number = SQUAD_COUNT},
    [MYR_SET_REPEAT] = {"set-repeat", .takes = MYR_ARG_UNITS | MYR_ARG_SWITCH, .needs = MYR_FACTORY,
                        .sources = PLAYER_OR_SCENARIO},
    [MYR_SET_RALLY] = {"set-rally", .takes = UNITS_AND_QUEUE | MYR_ARG_POINT, .needs = MYR_FACTORY,
                       .sources = PLAYER_OR_SCENARIO},
    [MYR_RESIGN] = {"resign", .sources = MYR_FROM_PLAYER},
    [MYR_SET_BOT] = {"set-bot", .takes = MYR_ARG_NUMBER, .sources = MYR_FROM_HOST,
                     .number = {"level", .max = MYR_RUSH_BOT}},
    [MYR_SET_OBJECTIVE_RALLY] = {"set-objective-rally", .takes = MYR_ARG_POINT | MYR_ARG_NUMBER,
                                 .sources = MYR_FROM_PLAYER,
                                 .number = {"objective", .max = MYR_MAX_OBJECTIVES - 1}},
    [MYR_REPAIR] = {"repair", .takes = UNITS_AND_QUEUE | MYR_ARG_TARGET, .needs = MYR_REPAIRER,
                    .sources = PLAYER_OR_SCENARIO, .queues = true},
    [MYR_SET_STANCE] = {"set-stance", .takes = MYR_ARG_UNITS | MYR_ARG_NUMBER, .sources = PLAYER_OR_SCENARIO,
                        .number = {"stance", .max = MYR_MANOEUVRE_STANCE, .names = myr_stance_names}},
    [MYR_SET_PRIORITY] = {"set-priority", .takes = MYR_ARG_UNITS | MYR_ARG_SWITCH, .needs = MYR_BUILDING,
                          .sources = PLAYER_OR_SCENARIO},
    [MYR_DEMOLISH] = {"demolish", .takes = MYR_ARG_UNITS, .needs = MYR_BUILDING,
                      .sources = PLAYER_OR_SCENARIO},
    [MYR_SET_OUTPUT_GROUP] = {"set-output-group", .takes = MYR_ARG_UNITS | MYR_ARG_NUMBER,
                              .needs = MYR_FACTORY, .sources = MYR_FROM_PLAYER,
                              .number = {"key", .max = MYR_CONTROL_GROUPS}},
    [MYR_GIVE] = {"give", .takes = MYR_ARG_UNITS | MYR_ARG_RECIPIENT, .sources = MYR_FROM_PLAYER},
    [MYR_GIVE_RESOURCES] = {"give-resources", .takes = MYR_ARG_RECIPIENT | MYR_ARG_NUMBER,
                            .sources = MYR_FROM_PLAYER, .number = {"amount", .min = 1, .max = UINT32_MAX}},
    [MYR_PING] = {"ping", .takes = MYR_ARG_POINT, .sources = MYR_FROM_PLAYER},
};
_Static_assert(MYR_COUNT_OF(verbs) == MYR_VERB_COUNT, "every verb needs a row");

const myr_verb_info *myr_verb_info_of(myr_verb verb) {
    MYR_ASSERT(verb < MYR_VERB_COUNT);
    return &verbs[verb];
}

const char *myr_verb_name(myr_verb verb) {
    return verb < MYR_VERB_COUNT ? verbs[verb].name : "unknown";
}

int myr_verb_from_name(const char *name) {
    for (int verb = 0; verb < MYR_VERB_COUNT; verb++)
        if (myr_names_match(name, verbs[verb].name)) return verb;
    return -1;
}
