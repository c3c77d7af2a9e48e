#include "client/render/tree.h"

#include "shared/base/error.h"
#include "shared/base/memory.h"

#include <stdlib.h>

enum { CHANGED = 1, CHANGED_BELOW = 2 };

void myr_tree_init(myr_tree *tree, uint32_t capacity) {
    size_t nodes = (size_t)capacity + 1;
    *tree = (myr_tree){.capacity = capacity,
                       .parent = MYR_NEW_ARRAY(myr_node, nodes),
                       .first_child = MYR_NEW_ARRAY(myr_node, nodes),
                       .next_sibling = MYR_NEW_ARRAY(myr_node, nodes),
                       .previous_sibling = MYR_NEW_ARRAY(myr_node, nodes),
                       .local = MYR_NEW_ARRAY(myr_transform, nodes),
                       .world = MYR_NEW_ARRAY(myr_transform, nodes),
                       .own_matrix = MYR_NEW_ARRAY(uint8_t, nodes),
                       .matrix = MYR_NEW_ARRAY(uint8_t, nodes),
                       .dirty = MYR_NEW_ARRAY(uint8_t, nodes)};
    tree->local[MYR_ROOT_NODE] = tree->world[MYR_ROOT_NODE] = MYR_NO_TRANSFORM;
}

void myr_tree_free(myr_tree *tree) {
    void *columns[] = {tree->parent,           tree->first_child, tree->next_sibling,
                       tree->previous_sibling, tree->local,       tree->world,
                       tree->own_matrix,       tree->matrix,      tree->dirty};
    for (size_t column = 0; column < MYR_COUNT_OF(columns); column++) free(columns[column]);
    *tree = (myr_tree){0};
}

static void mark_changed(myr_tree *tree, myr_node node) {
    tree->dirty[node] |= CHANGED;
    while (node != MYR_ROOT_NODE) {
        node = tree->parent[node];
        if (tree->dirty[node] & CHANGED_BELOW) break;
        tree->dirty[node] |= CHANGED_BELOW;
    }
}

myr_node myr_tree_add(myr_tree *tree, myr_node parent, myr_transform local) {
    MYR_ASSERT(tree->count < tree->capacity);
    myr_node node = tree->first_free ? tree->first_free : ++tree->used;
    tree->first_free = tree->next_sibling[node];
    tree->count++;

    myr_node first = tree->first_child[parent];
    if (first) {
        myr_node last = tree->previous_sibling[first];
        tree->next_sibling[last] = tree->previous_sibling[first] = node;
        tree->previous_sibling[node] = last;
    } else {
        tree->first_child[parent] = tree->previous_sibling[node] = node;
    }
    tree->parent[node] = parent;
    tree->next_sibling[node] = 0;
    tree->local[node] = local;
    tree->own_matrix[node] = MYR_INHERIT_MATRIX;
    tree->dirty[node] = 0;
    mark_changed(tree, node);
    return node;
}

void myr_tree_remove(myr_tree *tree, myr_node node) {
    MYR_ASSERT(node != MYR_ROOT_NODE);
    while (tree->first_child[node]) myr_tree_remove(tree, tree->first_child[node]);

    myr_node first = tree->first_child[tree->parent[node]];
    myr_node previous = tree->previous_sibling[node], next = tree->next_sibling[node];
    tree->previous_sibling[next ? next : first] = previous;
    if (node == first)
        tree->first_child[tree->parent[node]] = next;
    else
        tree->next_sibling[previous] = next;

    tree->next_sibling[node] = tree->first_free;
    tree->first_free = node;
    tree->count--;
}

void myr_tree_move(myr_tree *tree, myr_node node, myr_transform local) {
    myr_transform old = tree->local[node];
    if (old.x == local.x && old.y == local.y && old.angle == local.angle && old.scale == local.scale) return;
    tree->local[node] = local;
    mark_changed(tree, node);
}

void myr_tree_set_matrix(myr_tree *tree, myr_node node, uint8_t matrix) {
    if (tree->own_matrix[node] == matrix) return;
    tree->own_matrix[node] = matrix;
    mark_changed(tree, node);
}

static void work_out(myr_tree *tree, myr_node node) {
    myr_node parent = tree->parent[node];
    myr_transform above = node == MYR_ROOT_NODE ? MYR_NO_TRANSFORM : tree->world[parent];
    myr_transform local = tree->local[node];
    myr_vec at = myr_transform_point(above, (myr_vec){local.x, local.y});
    tree->world[node] = (myr_transform){at.x, at.y, above.angle + local.angle, above.scale * local.scale};
    uint8_t own = tree->own_matrix[node];
    tree->matrix[node] = own == MYR_INHERIT_MATRIX ? tree->matrix[parent] : own;
}

static uint32_t update_branch(myr_tree *tree, myr_node node, bool changed_above) {
    bool changed = changed_above || tree->dirty[node] & CHANGED;
    if (changed) work_out(tree, node);
    tree->dirty[node] = 0;
    uint32_t worked_out = changed;
    for (myr_node child = tree->first_child[node]; child; child = tree->next_sibling[child])
        if (changed || tree->dirty[child]) worked_out += update_branch(tree, child, changed);
    return worked_out;
}

uint32_t myr_tree_update(myr_tree *tree) {
    return tree->dirty[MYR_ROOT_NODE] ? update_branch(tree, MYR_ROOT_NODE, false) : 0;
}
