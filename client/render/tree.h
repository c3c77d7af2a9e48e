// A transform tree in columns, for multi-part sprites and HUD panels. Updating skips clean branches.
#pragma once

#include "client/render/colour.h"
#include "client/render/geometry.h"

typedef uint32_t myr_node;
#define MYR_ROOT_NODE 0U
#define MYR_INHERIT_MATRIX 0xffU

typedef struct {
    uint32_t count, capacity, used;
    myr_node first_free;
    // The root is nobody's child or sibling, so 0 ends a list. Previous siblings form a ring.
    myr_node *parent, *first_child, *next_sibling, *previous_sibling;
    myr_transform *local, *world;
    uint8_t *own_matrix, *matrix; // the second follows from the first and the parent's
    uint8_t *dirty;
} myr_tree;

// With room for `capacity` nodes beside the root.
void myr_tree_init(myr_tree *tree, uint32_t capacity);
void myr_tree_free(myr_tree *tree);
// The node becomes the last child, and inherits its colour matrix. There must be room.
myr_node myr_tree_add(myr_tree *tree, myr_node parent, myr_transform local);
// With all beneath it.
void myr_tree_remove(myr_tree *tree, myr_node node);
// Setting what is already there leaves the node clean.
void myr_tree_move(myr_tree *tree, myr_node node, myr_transform local);
void myr_tree_set_matrix(myr_tree *tree, myr_node node, uint8_t matrix);
// Brings `world` and `matrix` up to date. Returns how many nodes it had to work out.
uint32_t myr_tree_update(myr_tree *tree);
