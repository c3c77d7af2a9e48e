// The table of verbs: what each order is called, what it takes, and who may give and obey it. The JSON
// parser, validation, the simulation and the HUD all read it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Match files store these numbers: add at the end only.
typedef enum {
    MYR_MOVE,
    MYR_ATTACK_MOVE,
    MYR_PATROL, // to the point and back
    MYR_ATTACK,
    MYR_GUARD,
    MYR_STOP,
    MYR_HOLD_FIRE,
    MYR_FIRE_AT_WILL,
    MYR_SELECT, // replaces the selection; with `queue`, adds to it
    MYR_DESELECT,
    MYR_SET_GROUP, // control group `number` becomes these units; with `queue`, gains them
    MYR_BUILD,
    MYR_PRODUCE,           // adds `number` squads to the factories' queues
    MYR_CANCEL_PRODUCTION, // takes the last `number` squads of the kind off them
    MYR_SET_REPEAT,
    MYR_SET_RALLY, // with `queue`, adds a point after the others
    MYR_RESIGN,
    MYR_SET_BOT,             // hands the seat to a bot of level `number`, or back to its player
    MYR_SET_OBJECTIVE_RALLY, // says where the reinforcements of objective `number` go
    MYR_REPAIR,
    MYR_SET_STANCE, // to the myr_stance `number`. A factory's squads take its stance
    MYR_SET_PRIORITY,
    MYR_DEMOLISH,
    MYR_SET_OUTPUT_GROUP, // a factory's squads join the control group of key `number`, 1 to 10; 0 for none
    MYR_GIVE,
    MYR_GIVE_RESOURCES, // `number` of them
    MYR_PING,           // calls allied bots to the point
    MYR_VERB_COUNT
} myr_verb;

typedef enum { MYR_HOLD_STANCE, MYR_MANOEUVRE_STANCE } myr_stance;
// Ended by NULL.
extern const char *const myr_stance_names[];

// What a verb can take, and the members of myr_order that hold it.
typedef enum {
    MYR_ARG_UNITS = 1 << 0,     // `selector` and `filter`. Without it, the order is for the player as a whole
    MYR_ARG_QUEUE = 1 << 1,     // `queue`
    MYR_ARG_POINT = 1 << 2,     // `point`
    MYR_ARG_FORMATION = 1 << 3, // `keep_pace`, `in_line`, `line_end` and the bends
    MYR_ARG_TARGET = 1 << 4,    // `target`
    MYR_ARG_KIND = 1 << 5,      // `kind`
    MYR_ARG_NUMBER = 1 << 6,    // `number`
    MYR_ARG_SWITCH = 1 << 7,    // `number`, which is zero for off
    MYR_ARG_RECIPIENT = 1 << 8, // `recipient`
} myr_verb_arg;

typedef enum {
    MYR_FROM_PLAYER = 1 << 0, // a client or a bot
    MYR_FROM_SCENARIO = 1 << 1,
    MYR_FROM_HOST = 1 << 2, // the server itself
} myr_order_source;

typedef struct {
    const char *key; // in JSON
    uint32_t min, max;
    bool optional;            // it is `min` if left out
    const char *const *names; // NULL, or JSON gives it as the name with that index
} myr_verb_number;

typedef struct {
    const char *name; // as scenarios and bot lines spell it, such as "attack-move"
    uint32_t takes;   // myr_verb_arg bits
    uint32_t needs;   // myr_component bits: a unit without all of them ignores the order
    uint32_t sources; // myr_order_source bits: who may give it
    bool queues;  // a unit carries it out over time and keeps it in its order queue, so a save may hold it
    bool selects; // it only changes the selection or a control group, which is cheap

    bool kind_is_building;  // with MYR_ARG_KIND: whether the kind must be a building, or must not
    myr_verb_number number; // with MYR_ARG_NUMBER
} myr_verb_info;

// `verb` must be below MYR_VERB_COUNT.
const myr_verb_info *myr_verb_info_of(myr_verb verb);
// "unknown" for a number that is no verb.
const char *myr_verb_name(myr_verb verb);
// In any letter case, and with '_' for '-'; -1 if there is none.
int myr_verb_from_name(const char *name);
