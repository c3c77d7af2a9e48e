#include <criterion/criterion.h>

#include "client/battle/army_labels.h"

Test(army_labels, neighbouring_cells_of_one_player_are_one_army) {
    static myr_defs defs = {.count = 2, .kinds = {{.components = MYR_MOBILE}, {.components = MYR_MOBILE}}};
    enum { CELL = 1000 * MYR_PX };
    myr_crowd cells[] = {{{0, 0}, CELL, 300, .kind = 0},
                         {{CELL, CELL}, CELL, 500, .kind = 1},
                         {{CELL, CELL}, CELL, 900, .player = 1},
                         {{5 * CELL, 0}, CELL, 100, .kind = 0},
                         {{9 * CELL, 0}, CELL, 3, .kind = 0}};
    static myr_picture picture = {.defs = &defs, .player_state.player_count = 2};
    picture.minimap = cells;
    picture.minimap_count = MYR_COUNT_OF(cells);
    myr_army_labels labels;
    myr_army_labels_find(&labels, &picture);
    picture.minimap = NULL;
    cr_assert_eq(labels.count, 3);
    cr_assert(labels.list[0].player == 1 && labels.list[0].count == 900);
    cr_assert(labels.list[1].count == 800 && labels.list[1].kind == 1 && labels.list[2].count == 100);
}
