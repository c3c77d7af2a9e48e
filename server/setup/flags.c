#include "server/setup/setup.h"

#include <string.h>

#include "shared/ai/ai.h"
#include "shared/base/text.h"

static bool parse_bot_levels(void *target, const char *text, myr_error *error) {
    myr_setup_options *options = target;
    options->bot_level_count = 0;
    for (const char *rest = text;; rest++) {
        size_t length = strcspn(rest, ",");
        char name[16];
        myr_text_copy(name, MYR_MIN(length + 1, sizeof name), rest);
        int level = myr_bot_level_from_name(myr_text_trim(name));
        if (level <= MYR_NO_BOT) return MYR_FAIL(error, "\"%s\" is not easy, normal, hard or rush", name);
        if (options->bot_level_count == MYR_MAX_PLAYERS)
            return MYR_FAIL(error, "there are at most %d bots", MYR_MAX_PLAYERS);
        options->bot_levels[options->bot_level_count++] = (uint8_t)level;
        rest += length;
        if (!*rest) return true;
    }
}

static bool parse_choices(void *choices, const char *text, myr_error *error) {
    for (const char *rest = text;; rest++) {
        size_t length = strcspn(rest, ",");
        char pair[4 * MYR_MAX_LABEL_BYTES];
        myr_text_copy(pair, MYR_MIN(length + 1, sizeof pair), rest);
        char *equals = strchr(pair, '=');
        if (!equals) return MYR_FAIL(error, "\"%s\" is not NAME=CHOICE", pair);
        *equals = 0;
        if (!myr_option_choices_set(choices, myr_text_trim(pair), myr_text_trim(equals + 1), error))
            return false;
        rest += length;
        if (!*rest) return true;
    }
}

void myr_setup_add_flags(myr_cli *flags, myr_setup_options *options) {
    *options = (myr_setup_options){.seed = 1};
    const myr_cli_flag table[] = {
        {"scenario", "NAME|FILE",
         "skirmish (the default); a workload: charge, idle, brawl, war, dogfight, crush or march; a shipped "
         "scenario; "
         "or a file",
         .text = &options->scenario},
        {"map", "NAME|FILE",
         "a shipped, Tiled or Moving AI map, or random (default: the scenario's, or one that fits the "
         "players)",
         .text = &options->map},
        {"defs", "FILE", "unit definitions that add to or change the shipped ones (default: none)",
         .path = &options->defs},
        {"units", "N", "the size of a workload (default 1000), or of a mode such as conquest",
         .u32 = &options->units, .min = 1, .max = MYR_MAX_WORKLOAD_UNITS},
        {"option", "NAME=CHOICE[,...]", "options that the scenario offers (default: its own)",
         .parse = parse_choices, .target = &options->choices},
        {"seed", "S", "for everything random (default 1)", .u64 = &options->seed},
        {"players", "N", "seats in a skirmish or a mode (default 2, or as many as the bots)",
         .u32 = &options->players, .min = 1, .max = MYR_MAX_PLAYERS},
        {"teams", "N", "shares the seats, in order, among N teams (default: each its own)",
         .u32 = &options->teams, .min = 1, .max = MYR_MAX_PLAYERS},
        {"bots", "N", "the built-in AI takes the last N seats (default 0)", .u32 = &options->bots,
         .max = MYR_MAX_PLAYERS},
        {"keep-seat", NULL, "the bots leave the first seat to a player, even if it is the only one",
         .on = &options->keeps_seat},
        {"bot-level", "LEVEL[,LEVEL...]", "easy, normal (the default), hard or rush, for each bot in turn",
         .parse = parse_bot_levels, .target = options},
        {"fog", "default|on|off", "fog of war (default: as the scenario has it)", .choice = &options->fog},
        {"income", "PERCENT", "scales income, the pace of factories and the unit cap (default 100)",
         .u32 = &options->income_percent, .min = 1, .max = MYR_MAX_INCOME_PERCENT},
        {"unit-cap", "N",
         "units that one player may have (default 25 for each percent of income, at least 2500)",
         .u32 = &options->unit_cap, .min = 1, .max = MYR_MAX_UNIT_CAP},
    };
    myr_cli_add(flags, table, MYR_COUNT_OF(table));
}
