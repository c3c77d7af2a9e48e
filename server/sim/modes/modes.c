#include "server/sim/modes/modes.h"

#include "server/sim/scripts/scripts.h"

static const myr_mode_info modes[] = {
    [MYR_SKIRMISH] = {.victory = myr_last_team_standing},
    [MYR_BRAWL] = {myr_start_roaming, myr_replace_dead_anywhere, myr_last_team_standing},
    [MYR_WAR] = {myr_start_roaming, myr_replace_dead_at_home, myr_last_team_standing},
    [MYR_SCRIPTED] = {.set_up = myr_script_start, .victory = myr_last_team_standing},
};
_Static_assert(MYR_COUNT_OF(modes) == MYR_MODE_COUNT, "every mode needs a row");

const myr_mode_info *myr_mode_of(const myr_sim *sim) {
    return &modes[sim->match.mode];
}
