// The stack of scenes. Changes take effect when it settles, so a scene may close itself, or all scenes, from
// inside its own callback.
#pragma once

#include "client/ui/ui.h"

#define MYR_SCENE_DEPTH 24

typedef struct myr_app myr_app;

// Any callback may be NULL.
typedef struct {
    size_t state_size;
    bool animated; // otherwise it is redrawn only twice a second while the player does nothing
    bool overlay;  // the interface of the scene beneath stays in view
    void (*enter)(myr_app *app, void *state);
    void (*exit)(myr_app *app, void *state);
    void (*update)(myr_app *app, void *state, float seconds);      // once a frame, covered or not
    void (*render)(myr_app *app, void *state, myr_canvas *canvas); // the world behind all interfaces
    void (*interface)(myr_app *app, void *state, myr_ui *ui);      // see client/ui/ui.h
} myr_scene_kind;

typedef struct {
    const myr_scene_kind *kind;
    void *state;
    bool entered, leaving;
} myr_scene;

typedef struct {
    myr_app *app;
    myr_scene scenes[MYR_SCENE_DEPTH];
    uint32_t count;
} myr_scene_stack;

// Both return the scene's zeroed state, for the caller to fill before it is entered.
void *myr_scenes_push(myr_scene_stack *stack, const myr_scene_kind *kind);
void *myr_scenes_replace_all(myr_scene_stack *stack, const myr_scene_kind *kind);
void myr_scenes_close(myr_scene_stack *stack, const void *state);
void myr_scenes_close_all(myr_scene_stack *stack);
// Exits those that leave, from the top down, then enters the new ones. True if anything changed.
bool myr_scenes_settle(myr_scene_stack *stack);

// These leave out scenes that are leaving.
void *myr_scenes_find(const myr_scene_stack *stack, const myr_scene_kind *kind);
bool myr_scenes_is_top(const myr_scene_stack *stack, const void *state);
bool myr_scenes_are_animated(const myr_scene_stack *stack);

// Whether a scene that is no overlay lies on the first.
bool myr_scenes_bottom_is_hidden(const myr_scene_stack *stack);

void myr_scenes_update(myr_scene_stack *stack, float seconds);
// Only the top scene answers input.
void myr_scenes_handle(myr_scene_stack *stack, myr_ui *ui);
void myr_scenes_render(myr_scene_stack *stack, myr_ui *ui);
