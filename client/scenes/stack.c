#include "client/scenes/stack.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"

void *myr_scenes_push(myr_scene_stack *stack, const myr_scene_kind *kind) {
    MYR_ASSERT(stack->count < MYR_SCENE_DEPTH);
    void *state = myr_alloc(1, kind->state_size + 1); // its address names the scene, so it is never empty
    stack->scenes[stack->count++] = (myr_scene){.kind = kind, .state = state};
    return state;
}

void myr_scenes_close_all(myr_scene_stack *stack) {
    for (uint32_t i = 0; i < stack->count; i++) stack->scenes[i].leaving = true;
}

void *myr_scenes_replace_all(myr_scene_stack *stack, const myr_scene_kind *kind) {
    myr_scenes_close_all(stack);
    return myr_scenes_push(stack, kind);
}

void myr_scenes_close(myr_scene_stack *stack, const void *state) {
    for (uint32_t i = 0; i < stack->count; i++)
        if (stack->scenes[i].state == state) stack->scenes[i].leaving = true;
}

static bool remove_one(myr_scene_stack *stack) {
    for (uint32_t i = stack->count; i-- > 0;) {
        myr_scene scene = stack->scenes[i];
        if (!scene.leaving) continue;
        memmove(&stack->scenes[i], &stack->scenes[i + 1], (--stack->count - i) * sizeof scene);
        if (scene.entered && scene.kind->exit) scene.kind->exit(stack->app, scene.state);
        free(scene.state);
        return true;
    }
    return false;
}

static bool enter_one(myr_scene_stack *stack) {
    for (uint32_t i = 0; i < stack->count; i++) {
        myr_scene *scene = &stack->scenes[i];
        if (scene->entered) continue;
        scene->entered = true;
        if (scene->kind->enter) scene->kind->enter(stack->app, scene->state);
        return true;
    }
    return false;
}

bool myr_scenes_settle(myr_scene_stack *stack) {
    bool changed = false;
    while (remove_one(stack) || enter_one(stack)) changed = true;
    return changed;
}

void *myr_scenes_find(const myr_scene_stack *stack, const myr_scene_kind *kind) {
    for (uint32_t i = stack->count; i-- > 0;)
        if (stack->scenes[i].kind == kind && !stack->scenes[i].leaving) return stack->scenes[i].state;
    return NULL;
}

bool myr_scenes_is_top(const myr_scene_stack *stack, const void *state) {
    for (uint32_t i = stack->count; i-- > 0;)
        if (!stack->scenes[i].leaving) return stack->scenes[i].state == state;
    return false;
}

bool myr_scenes_are_animated(const myr_scene_stack *stack) {
    for (uint32_t i = 0; i < stack->count; i++)
        if (stack->scenes[i].kind->animated && !stack->scenes[i].leaving) return true;
    return false;
}

static uint32_t lowest_shown(const myr_scene_stack *stack) {
    uint32_t lowest = 0;
    for (uint32_t i = 0; i < stack->count; i++)
        if (!stack->scenes[i].kind->overlay) lowest = i;
    return lowest;
}

bool myr_scenes_bottom_is_hidden(const myr_scene_stack *stack) {
    return lowest_shown(stack) > 0;
}

static bool is_running(const myr_scene *scene) {
    return scene->entered && !scene->leaving;
}

void myr_scenes_update(myr_scene_stack *stack, float seconds) {
    for (uint32_t i = 0; i < stack->count; i++) {
        const myr_scene *scene = &stack->scenes[i];
        if (is_running(scene) && scene->kind->update) scene->kind->update(stack->app, scene->state, seconds);
    }
}

void myr_scenes_handle(myr_scene_stack *stack, myr_ui *ui) {
    if (!stack->count) return;
    const myr_scene *top = &stack->scenes[stack->count - 1];
    if (is_running(top) && top->kind->interface) top->kind->interface(stack->app, top->state, ui);
}

void myr_scenes_render(myr_scene_stack *stack, myr_ui *ui) {
    uint32_t count = stack->count;
    for (uint32_t i = 0; i < count; i++) {
        const myr_scene *scene = &stack->scenes[i];
        if (is_running(scene) && scene->kind->render)
            scene->kind->render(stack->app, scene->state, ui->canvas);
    }
    for (uint32_t i = lowest_shown(stack); i < count; i++) {
        const myr_scene *scene = &stack->scenes[i];
        ui->covered = i + 1 < count;
        myr_ui_place_on_screen(ui);
        if (is_running(scene) && scene->kind->interface) scene->kind->interface(stack->app, scene->state, ui);
    }
}
