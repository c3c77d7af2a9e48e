#include <string.h>

#include "client/scenes/match/commander.h"

#define PREDICTION_SECONDS 0.45 // beyond two round trips
#define ORDER_LINES_SECONDS 2   // for which a new selection shows where it is going
#define CROWD_CLICK_PIXELS 14.0F

static bool is_adding(const myr_commander *commander) {
    return myr_input_held(&commander->app->input, MYR_DO_QUEUE);
}

void myr_select_units(myr_commander *commander, myr_order choice) {
    myr_app *app = commander->app;
    myr_session_order(app->online_game.session, &choice);
    commander->aiming = false;
    commander->order_lines_guessed_until_tick = 0;
    commander->order_lines_shown_until = app->now + ORDER_LINES_SECONDS;
    commander->sent_site_count_before_selection = commander->sent_site_count;
    commander->predicted.until = commander->demolition_armed_until = 0;
    if (choice.verb == MYR_SELECT) myr_audio_play(app->audio, MYR_SOUND_SELECT);
}

static void expect_selection(myr_commander *commander, uint32_t count, bool adds) {
    const myr_app *app = commander->app;
    commander->predicted.until = app->now + PREDICTION_SECONDS + 2 * app->online_game.status.ping_ms / 1000.0;
    commander->predicted.count = count;
    commander->predicted.adds = adds;
    myr_predict_selection(commander);
}

void myr_select_none(myr_commander *commander) {
    myr_select_units(commander, (myr_order){.verb = MYR_DESELECT, .selector = MYR_BY_SELECTION});
    expect_selection(commander, 0, false);
}

// The ids are the first `count` of the prediction's.
static void select_ids(myr_commander *commander, uint32_t count) {
    bool adds = is_adding(commander);
    if (!count) {
        if (!adds) myr_select_none(commander);
        return;
    }
    myr_select_units(commander, (myr_order){.verb = MYR_SELECT,
                                            .selector = MYR_BY_IDS,
                                            .queue = adds,
                                            .id_count = count,
                                            .ids = commander->predicted.ids});
    expect_selection(commander, count, adds);
}

static void select_matching(myr_commander *commander, myr_order choice) {
    choice.verb = MYR_SELECT;
    choice.queue = is_adding(commander);
    myr_select_units(commander, choice);
}

static bool has_crowd_in(const myr_commander *commander, myr_box box) {
    const myr_picture *picture = &commander->battle_view->picture;
    for (uint32_t i = 0; i < picture->crowd_count; i++) {
        const myr_crowd *crowd = &picture->crowds[i];
        if (crowd->player == commander->player && crowd->corner.x <= box.high.x &&
            crowd->corner.y <= box.high.y && (int64_t)crowd->corner.x + crowd->side >= box.low.x &&
            (int64_t)crowd->corner.y + crowd->side >= box.low.y)
            return true;
    }
    return false;
}

// Counts them all, and keeps as many ids as fit.
static uint32_t gather_own(myr_commander *commander, myr_box box, bool mobile) {
    const myr_picture *picture = &commander->battle_view->picture;
    const myr_units *units = &picture->units;
    uint32_t count = 0;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); units->count && myr_grid_next(&walk);) {
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++) {
            uint32_t flags = units->flags[row];
            bool moves = picture->defs->kinds[myr_flags_kind(flags)].components & MYR_MOBILE;
            if (myr_flags_player(flags) != commander->player || moves != mobile ||
                !myr_box_holds(box, myr_unit_at(units, row)))
                continue;
            if (count < MYR_IDS_PER_SELECTION) commander->predicted.ids[count] = units->id[row];
            count++;
        }
    }
    return count;
}

// The picture is a little old, so units that it holds one by one go by id: the player gets those they saw.
void myr_select_in_box(myr_commander *commander, myr_box box) {
    uint32_t count = gather_own(commander, box, true);
    if (!count) count = gather_own(commander, box, false);
    if (count > MYR_IDS_PER_SELECTION || has_crowd_in(commander, box) ||
        !commander->battle_view->picture.complete)
        select_matching(commander,
                        (myr_order){.selector = MYR_BY_BOX, .filter = MYR_PREFER_MOBILE, .box = box});
    else
        select_ids(commander, count);
}

void myr_select_at(myr_commander *commander, myr_vec on_screen, bool whole_kind) {
    const myr_camera *camera = &commander->battle_view->rig.camera;
    const myr_units *units = &commander->battle_view->picture.units;
    uint32_t row = myr_battle_pick(&commander->battle_view->picture, camera, on_screen);
    if (row == MYR_NO_ROW || myr_flags_player(units->flags[row]) != commander->player) {
        myr_vec corner = {on_screen.x + CROWD_CLICK_PIXELS, on_screen.y + CROWD_CLICK_PIXELS};
        myr_vec opposite = {on_screen.x - CROWD_CLICK_PIXELS, on_screen.y - CROWD_CLICK_PIXELS};
        myr_box box = {myr_camera_to_world(camera, opposite), myr_camera_to_world(camera, corner)};
        if (has_crowd_in(commander, box))
            myr_select_in_box(commander, box);
        else
            select_ids(commander, 0);
    } else if (whole_kind) {
        select_matching(commander, (myr_order){.selector = MYR_BY_BOX,
                                               .filter = MYR_ONLY_KIND,
                                               .kind = (uint8_t)myr_flags_kind(units->flags[row]),
                                               .box = myr_camera_box(camera)});
    } else if (is_adding(commander) && units->flags[row] & MYR_SELECTED) {
        myr_select_units(
            commander,
            (myr_order){.verb = MYR_DESELECT, .selector = MYR_BY_IDS, .id_count = 1, .ids = &units->id[row]});
    } else {
        uint32_t sound = commander->battle_view->picture.defs->kinds[myr_flags_kind(units->flags[row])].sound;
        if (sound) myr_audio_play(commander->app->audio, myr_named_sound(sound, MYR_SOUND_SELECT));
        commander->predicted.ids[0] = units->id[row];
        select_ids(commander, 1);
    }
}

static void go_to(myr_commander *commander, myr_group_summary group) {
    if (group.count) myr_rig_go_to(&commander->battle_view->rig, group.centre, commander->app->now);
}

void myr_select_group(myr_commander *commander, uint32_t group, bool go_there) {
    select_matching(commander, (myr_order){.selector = MYR_BY_GROUP, .subject = group});
    if (go_there) go_to(commander, commander->battle_view->picture.player_state.groups[group]);
}

void myr_select_army(myr_commander *commander, bool go_there) {
    select_matching(commander, (myr_order){.selector = MYR_BY_ALL, .filter = MYR_ONLY_ARMY});
    if (go_there) go_to(commander, commander->battle_view->picture.player_state.army);
}

void myr_select_idle_builders(myr_commander *commander) {
    myr_group_summary idle = commander->battle_view->picture.player_state.idle_builders;
    if (!idle.count) {
        myr_app_toast(commander->app, MYR_FAINT_INK, "No builder is idle");
        return;
    }
    select_matching(commander, (myr_order){.selector = MYR_BY_ALL, .filter = MYR_ONLY_IDLE_BUILDERS});
    if (!myr_box_holds(myr_camera_box(&commander->battle_view->rig.camera), idle.centre))
        go_to(commander, idle);
}

void myr_select_idle_army(myr_commander *commander) {
    select_matching(commander, (myr_order){.selector = MYR_BY_ALL, .filter = MYR_ONLY_IDLE_ARMY});
}

uint32_t myr_list_idle_factories(const myr_commander *commander, myr_id *ids) {
    const myr_picture *picture = &commander->battle_view->picture;
    uint32_t count = 0;
    for (uint32_t i = 0; i < picture->player_state.building_count && count < MYR_IDS_PER_SELECTION; i++) {
        const myr_building *building = &picture->player_state.buildings[i];
        if (building->player != commander->player || !building->finished || building->queue_length ||
            (picture->defs->kinds[building->kind].components & (MYR_FACTORY | MYR_VITAL)) != MYR_FACTORY)
            continue;
        if (ids) ids[count] = building->id;
        count++;
    }
    return count;
}

void myr_select_idle_factories(myr_commander *commander) {
    select_ids(commander, myr_list_idle_factories(commander, commander->predicted.ids));
}

// Not the headquarters, which makes few kinds, unless there is nothing else.
static void select_factories(myr_commander *commander) {
    const myr_picture *picture = &commander->battle_view->picture;
    uint32_t count = 0;
    for (int vital = 0; vital <= 1 && !count; vital++) {
        for (uint32_t i = 0; i < picture->player_state.building_count && count < MYR_IDS_PER_SELECTION; i++) {
            const myr_building *building = &picture->player_state.buildings[i];
            uint32_t parts = picture->defs->kinds[building->kind].components & (MYR_FACTORY | MYR_VITAL);
            if (building->player == commander->player &&
                parts == (vital ? MYR_FACTORY | MYR_VITAL : MYR_FACTORY))
                commander->predicted.ids[count++] = building->id;
        }
    }
    select_ids(commander, count);
}

void myr_handle_selection_keys(myr_commander *commander) {
    myr_input *input = &commander->app->input;
    bool doubled = input->event.doubled;
    if (myr_input_take(input, MYR_DO_SELECT_ARMY)) myr_select_army(commander, doubled);
    if (myr_input_take(input, MYR_DO_SELECT_IDLE_BUILDERS)) myr_select_idle_builders(commander);
    if (myr_input_take(input, MYR_DO_SELECT_FACTORIES)) select_factories(commander);
    if (myr_input_take(input, MYR_DO_SELECT_IDLE_ARMY)) myr_select_idle_army(commander);
    if (myr_input_take(input, MYR_DO_SPLIT))
        myr_select_units(commander,
                         (myr_order){.verb = MYR_SELECT,
                                     .selector = MYR_BY_SELECTION,
                                     .filter = MYR_NEARER_HALF,
                                     .point = myr_camera_to_world(&commander->battle_view->rig.camera,
                                                                  (myr_vec){input->x, input->y})});
    for (uint32_t group = 0; group < MYR_CONTROL_GROUPS; group++) {
        if (myr_input_take(input, MYR_DO_GROUP + group)) myr_select_group(commander, group, doubled);
        if (myr_input_take(input, MYR_DO_SET_GROUP + group))
            myr_commander_order(
                commander,
                (myr_order){.verb = MYR_SET_GROUP, .number = group, .queue = is_adding(commander)});
    }
}

static void count_predicted(myr_picture *picture, const myr_id *ids, uint32_t count) {
    myr_selection_summary guess = {0};
    int64_t sum_x = 0, sum_y = 0;
    float health = 0, full_health = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = myr_units_row(&picture->units, ids[i]);
        if (row == MYR_NO_ROW) return; // only the server knows of them all
        uint32_t kind = myr_flags_kind(picture->units.flags[row]);
        guess.count++;
        guess.count_of_kind[kind]++;
        sum_x += picture->units.x[row];
        sum_y += picture->units.y[row];
        health += (float)picture->units.health[row] / MYR_HEALTH_POINT;
        full_health += picture->defs->kinds[kind].health;
        if (picture->defs->kinds[kind].components & MYR_BUILDING &&
            guess.building_count < MYR_LISTED_BUILDINGS)
            guess.buildings[guess.building_count++] = ids[i];
    }
    if (count) {
        guess.centre = (myr_point){(myr_fixed)(sum_x / count), (myr_fixed)(sum_y / count)};
        guess.health = health / full_health;
    }
    picture->player_state.selection = guess;
}

void myr_predict_selection(myr_commander *commander) {
    if (commander->app->now >= commander->predicted.until) return;
    myr_picture *picture = &commander->battle_view->picture;
    myr_units *units = &picture->units;
    if (!commander->predicted.adds) {
        for (uint32_t row = 0; row < units->count; row++) units->flags[row] &= ~(uint32_t)MYR_SELECTED;
        count_predicted(picture, commander->predicted.ids, commander->predicted.count);
    }
    for (uint32_t i = 0; i < commander->predicted.count; i++) {
        uint32_t row = myr_units_row(units, commander->predicted.ids[i]);
        if (row != MYR_NO_ROW) units->flags[row] |= MYR_SELECTED;
    }
}
