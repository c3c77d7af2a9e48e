#include "client/scenes/scenes.h"

#include <criterion/criterion.h>

static myr_app app = {.scenes = {.app = &app}};
static char story[64];

static void tell(char what, const void *state) {
    size_t length = strlen(story);
    story[length] = what;
    story[length + 1] = *(const char *)state;
}

static void on_enter(myr_app *owner, void *state) {
    (void)owner;
    tell('+', state);
}

static void on_exit_scene(myr_app *owner, void *state) {
    (void)owner;
    tell('-', state);
}

// Scene "x" closes itself, and then still uses its state.
static void on_update(myr_app *owner, void *state, float seconds) {
    (void)seconds;
    if (*(char *)state == 'x') myr_scenes_close(&owner->scenes, state);
    tell('u', state);
}

static void on_interface(myr_app *owner, void *state, myr_ui *ui) {
    (void)owner;
    (void)ui;
    tell('i', state);
}

static const myr_scene_kind lettered = {.state_size = 1,
                                        .enter = on_enter,
                                        .exit = on_exit_scene,
                                        .update = on_update,
                                        .interface = on_interface};

static void push(char letter) {
    *(char *)myr_scenes_push(&app.scenes, &lettered) = letter;
}

static void assert_story_ends(const char *expected) {
    myr_scenes_close_all(&app.scenes);
    myr_scenes_settle(&app.scenes);
    cr_assert_str_eq(story, expected);
}

Test(stack, a_scene_that_closes_itself_exits_only_when_the_stack_settles) {
    push('a');
    push('x');
    myr_scenes_settle(&app.scenes);
    myr_scenes_update(&app.scenes, 0);
    cr_assert_str_eq(story, "+a+xuaux");
    myr_scenes_settle(&app.scenes);
    myr_scenes_update(&app.scenes, 0);
    assert_story_ends("+a+xuaux-xua-a");
}

Test(stack, old_scenes_exit_from_the_top_before_a_new_one_enters) {
    push('a');
    push('b');
    myr_scenes_settle(&app.scenes);
    push('c');
    *(char *)myr_scenes_replace_all(&app.scenes, &lettered) = 'd';
    myr_scenes_settle(&app.scenes);
    assert_story_ends("+a+b-b-a+d-d");
}

Test(stack, only_the_top_scene_answers_input) {
    push('a');
    push('b');
    myr_scenes_settle(&app.scenes);
    myr_scenes_handle(&app.scenes, &app.ui);
    assert_story_ends("+a+bib-b-a");
}
