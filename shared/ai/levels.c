#include "shared/ai/ai.h"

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
