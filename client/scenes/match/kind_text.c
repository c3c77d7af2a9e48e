#include "client/scenes/match/kind_text.h"

#include <stdio.h>

myr_kind_text myr_describe_kind(const myr_kind *kind) {
    float range = 0, damage = 0;
    for (const myr_turret_def *it = kind->turrets; it < kind->turrets + kind->turret_count; it++) {
        range = MYR_MAX(range, it->range);
        damage += it->damage / it->reload;
    }
    uint32_t hits = myr_kind_hits(kind);
    const char *targets = !(hits & MYR_HITS_AIR)    ? ""
                          : hits & MYR_HITS_SURFACE ? ", aircraft too"
                                                    : ", aircraft only";
    char arms[96] = "", speed[32] = "";
    if (kind->turret_count)
        snprintf(arms, sizeof arms, "\nRange %.0f, damage %.0f a second%s", range, damage, targets);
    if (kind->components & MYR_MOBILE) snprintf(speed, sizeof speed, ", speed %.0f", kind->speed);
    myr_kind_text about;
    snprintf(about.text, sizeof about.text, "%s%s\nHealth %.0f%s, sight %.0f", kind->description, arms,
             kind->health, speed, kind->sight);
    return about;
}
