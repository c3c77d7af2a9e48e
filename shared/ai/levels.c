#include "shared/ai/state.h"

#include "shared/base/text.h"

const char *const myr_bot_level_names[] = {"none", "easy", "normal", "hard", "rush", NULL};

const char *myr_bot_level_name(myr_bot_level level) {
    return myr_bot_level_names[level];
}

int myr_bot_level_from_name(const char *name) {
    for (int level = 0; myr_bot_level_names[level]; level++)
        if (myr_names_match(name, myr_bot_level_names[level])) return level;
    return -1;
}

const myr_difficulty *myr_difficulty_of(myr_bot_level level) {
    static const myr_difficulty difficulties[] = {
        [MYR_EASY_BOT] = {.builders = 2,
                          .most_factories = 3,
                          .scouts = 1,
                          .territory_percent = 40,
                          .extractors_per_tower = 4,
                          .wave_seconds = 60,
                          .mix = {20, 60, 10, 10},
                          .capped_mix = {20, 60, 10, 10}},
        [MYR_NORMAL_BOT] = {.builders = 4,
                            .most_factories = 80,
                            .scouts = 1,
                            .territory_percent = 105,
                            .extractors_per_tower = 4,
                            .wave_seconds = 110,
                            .odds_percent = 200,
                            .mix = {10, 60, 18, 12},
                            .capped_mix = {2, 3, 55, 40},
                            .raid_turns = 150,
                            .patient_turns = 180,
                            .branching_turn = 240,
                            .tier_turn = 480,
                            .assault_turn = 660,
                            .keeps_pace = true,
                            .flanks = true},
        [MYR_HARD_BOT] = {.builders = 7,
                          .most_factories = 80,
                          .scouts = 3,
                          .territory_percent = 130,
                          .extractors_per_tower = 3,
                          .wave_seconds = 110,
                          .odds_percent = 130,
                          .mix = {5, 35, 35, 25},
                          .capped_mix = {2, 3, 55, 40},
                          .raid_turns = 70,
                          .branching_turn = 150,
                          .tier_turn = 270,
                          .assault_turn = 540,
                          .patient_turns = 600,
                          .counters = true,
                          .keeps_pace = true,
                          .flanks = true},
        [MYR_RUSH_BOT] = {.builders = 3,
                          .most_factories = 80,
                          .territory_percent = 40,
                          .wave_seconds = 10,
                          .mix = {[MYR_LINE_ROLE] = 100},
                          .capped_mix = {[MYR_LINE_ROLE] = 100}},
    };
    return &difficulties[level >= MYR_EASY_BOT && level <= MYR_RUSH_BOT ? level : MYR_NORMAL_BOT];
}
