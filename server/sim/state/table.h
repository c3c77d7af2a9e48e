// The saved state: a version, then sections. Each is a tag of four letters, its length in bytes, and its
// contents. A reader skips tags that it does not know, and takes a column that is missing as zeros.
//
// Columns are 32-bit little-endian words. Those whose tag begins with U have one for each unit, S for each
// shell, and P for each slot that has been used. Rows may come in any order.
#pragma once

#include "server/sim/combat/combat.h"

enum { MYR_STATE_VERSION = 1, MYR_TAG_BYTES = 4, MYR_LEG_WORDS = 6, MYR_PLAN_WORDS = MYR_LEG_WORDS + 6 };
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "columns are saved as they lie in memory");
_Static_assert(sizeof(myr_unit_order) == MYR_LEG_WORDS * sizeof(uint32_t), "a leg is saved word by word");
_Static_assert(sizeof(myr_nav_state) == MYR_PLAN_WORDS * sizeof(uint32_t), "a plan is saved word by word");

// In the order of the columns, and of a plan's words. Targets are saved as ids, not as rows.
extern const char *const myr_unit_tags[MYR_UNIT_COLUMNS];
extern const char *const myr_shell_tags[MYR_SHELL_COLUMNS];
extern const char *const myr_plan_tags[MYR_PLAN_WORDS];
