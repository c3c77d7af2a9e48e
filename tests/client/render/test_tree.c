#include "client/render/tree.h"

#include <criterion/criterion.h>

#include "shared/base/random.h"

enum { NODES = 60 };

Test(tree, a_child_follows_its_parent_and_a_clean_branch_costs_nothing) {
    myr_tree tree;
    myr_tree_init(&tree, NODES);
    myr_node hull = myr_tree_add(&tree, MYR_ROOT_NODE, (myr_transform){100, 50, MYR_TAU / 4, 2});
    myr_node turret = myr_tree_add(&tree, hull, (myr_transform){10, 0, 1, 1});
    myr_node other = myr_tree_add(&tree, MYR_ROOT_NODE, MYR_NO_TRANSFORM);
    myr_tree_set_matrix(&tree, hull, MYR_MATRIX_FLASH);
    cr_assert_eq(myr_tree_update(&tree), 3);
    cr_assert_float_eq(tree.world[turret].x, 100, 1e-3);
    cr_assert_float_eq(tree.world[turret].y, 70, 1e-3);
    cr_assert(tree.matrix[turret] == MYR_MATRIX_FLASH && tree.matrix[other] == MYR_MATRIX_PLAIN);

    myr_tree_move(&tree, hull, tree.local[hull]);
    myr_tree_set_matrix(&tree, hull, MYR_MATRIX_FLASH);
    cr_assert_eq(myr_tree_update(&tree), 0);
    myr_tree_move(&tree, turret, MYR_NO_TRANSFORM);
    cr_assert_eq(myr_tree_update(&tree), 1);
    myr_tree_move(&tree, hull, MYR_NO_TRANSFORM);
    cr_assert_eq(myr_tree_update(&tree), 2);
    myr_tree_free(&tree);
}

static uint32_t list_branch(const myr_tree *tree, myr_node node, myr_node *nodes) {
    uint32_t count = 1;
    nodes[0] = node;
    for (myr_node child = tree->first_child[node]; child; child = tree->next_sibling[child]) {
        cr_assert_eq(tree->parent[child], node);
        count += list_branch(tree, child, nodes + count);
    }
    return count;
}

static void assert_worked_out(const myr_tree *tree, myr_node node) {
    myr_vec at = {0};
    uint8_t matrix = MYR_INHERIT_MATRIX;
    for (myr_node above = node; above != MYR_ROOT_NODE; above = tree->parent[above]) {
        at = myr_transform_point(tree->local[above], at);
        if (matrix == MYR_INHERIT_MATRIX) matrix = tree->own_matrix[above];
    }
    cr_assert_lt(hypotf(at.x - tree->world[node].x, at.y - tree->world[node].y), 0.01F);
    cr_assert_eq(tree->matrix[node], matrix == MYR_INHERIT_MATRIX ? MYR_MATRIX_PLAIN : matrix);
}

Test(tree, random_changes_give_what_walking_up_from_each_node_does) {
    myr_tree tree;
    myr_tree_init(&tree, NODES);
    myr_rng rng = {7};
    myr_node nodes[NODES + 1];
    for (int step = 0; step < 3000; step++) {
        uint32_t count = list_branch(&tree, MYR_ROOT_NODE, nodes), change = myr_rng_below(&rng, 16);
        cr_assert_eq(count, tree.count + 1);
        myr_node node = nodes[myr_rng_below(&rng, count)];
        myr_transform local = {(float)myr_rng_below(&rng, 50), (float)myr_rng_below(&rng, 50),
                               (float)myr_rng_below(&rng, 6), 1};
        if (change < 6 && tree.count < NODES) myr_tree_add(&tree, node, local);
        if (change == 6 && node) myr_tree_remove(&tree, node);
        if (change > 6 && change < 11 && node) myr_tree_move(&tree, node, local);
        if (change == 11 && node)
            myr_tree_set_matrix(&tree, node, (uint8_t)myr_rng_below(&rng, MYR_MATRIX_COUNT));
        if (change < 13) continue;
        myr_tree_update(&tree);
        for (uint32_t i = 0; i < count; i++) assert_worked_out(&tree, nodes[i]);
    }
    myr_tree_free(&tree);
}
