#include "client/scenes/match/notifications.h"

#include <stdio.h>

#define ALARM_GAP_SECONDS 12
#define CAP_WARNING_GAP_SECONDS 45
#define PILE_SECONDS 45 // of income
#define LEAST_FRONT_UNITS 30

const char *myr_player_title(const myr_app *app, const myr_player_state *player_state, uint32_t player) {
    const myr_lobby_seat *seat = &app->online_game.lobby.seats[player];
    if (seat->closed) return seat->role == MYR_SCRIPT_SEAT ? myr_role_title(seat->role) : NULL;
    const char *title = myr_title_in_seat(player, seat->name, player_state->players[player].bot);
    return title ? title : "Open seat";
}

bool myr_has_unspent_pile(const myr_player *player) {
    return player->income_per_second > player->spending_per_second &&
           player->earned > PILE_SECONDS * player->income_per_second &&
           player->resources > PILE_SECONDS * player->income_per_second && player->units < player->unit_cap;
}

static void greet(myr_app *app, const myr_player_state *player_state) {
    myr_feed *feed = &app->online_game.feed;
    const myr_ui *ui = &app->ui;
    // A script tells its players itself what to do.
    if (!myr_objectives_are_empty(&player_state->objectives)) return;
    if (player_state->idle_builders.count)
        myr_feed_add(feed, app->now, MYR_INK,
                     "%s selects your builders. Right-click resource points to earn, and build a factory.",
                     myr_ui_key(ui, MYR_DO_SELECT_IDLE_BUILDERS).text);
    else if (player_state->player != MYR_SPECTATOR)
        myr_feed_add(feed, app->now, MYR_INK, "Drag a box to select, and right-click to command.");
    myr_feed_add(feed, app->now, MYR_INK, "%s shows the controls.", myr_ui_key(ui, MYR_DO_HELP).text);
}

static const char *part_of_map(myr_point at, myr_point map_size) {
    static const char *const parts[3][3] = {{"north-west", "north", "north-east"},
                                            {"west", "centre", "east"},
                                            {"south-west", "south", "south-east"}};
    return parts[MYR_MIN(at.y / (map_size.y / 3 + 1), 2)][MYR_MIN(at.x / (map_size.x / 3 + 1), 2)];
}

static void raise_alarm(myr_notifications *notifications, myr_app *app, const myr_battle_view *battle_view,
                        const myr_alert *alert) {
    const myr_picture *picture = &battle_view->picture;
    bool is_own = alert->player == picture->player_state.player;
    double *next = is_own ? &notifications->next_alarm : &notifications->next_ally_alarm;
    const myr_kind *kind = &picture->defs->kinds[alert->kind];
    // On the whole map an attack on one's base is in view, and yet easy to miss.
    bool is_watched =
        myr_box_holds(myr_camera_box(&battle_view->rig.camera), alert->at) &&
        !(is_own && kind->components & MYR_BUILDING && myr_rig_shows_whole_map(&battle_view->rig));
    bool is_told = app->now >= *next && !is_watched;
    // The key keeps to the place that a line has just promised.
    if (is_told || !notifications->has_latest_place ||
        (is_own && app->now >= fmax(*next, notifications->next_ally_alarm - ALARM_GAP_SECONDS))) {
        notifications->latest_place = alert->at;
        notifications->has_latest_place = true;
    }
    if (!is_told || !notifications->began) return;
    *next = app->now + (is_own ? 1 : 2) * ALARM_GAP_SECONDS;
    const char *ally = is_own ? NULL : myr_player_title(app, &picture->player_state, alert->player);
    char what[MYR_MAX_NAME_BYTES + 32];
    if (kind->components & MYR_BUILDING || alert->units_near < LEAST_FRONT_UNITS)
        snprintf(what, sizeof what, "%s", kind->title);
    else
        snprintf(what, sizeof what, "A front of %s units", myr_format_count(alert->units_near).text);
    myr_feed_add(&app->online_game.feed, app->now, is_own ? MYR_BAD : MYR_ACCENT,
                 "%s%s%s%s under attack in the %s (%s goes there)", ally ? "[Ally] " : "", ally ? ally : "",
                 ally ? ": " : "", what, part_of_map(alert->at, picture->map_size),
                 myr_ui_key(&app->ui, MYR_DO_GO_TO_ALERT).text);
    if (is_own) myr_audio_play(app->audio, MYR_SOUND_ALERT);
}

static void take_alerts_and_marks(myr_notifications *notifications, myr_app *app,
                                  const myr_battle_view *battle_view) {
    const myr_player_state *player_state = &battle_view->picture.player_state;
    for (uint32_t i = player_state->alert_count; i--;)
        if (player_state->alerts[i].tick > notifications->last_alert_tick)
            raise_alarm(notifications, app, battle_view, &player_state->alerts[i]);
    if (player_state->alert_count) notifications->last_alert_tick = player_state->alerts[0].tick;

    const myr_online_game *game = &app->online_game;
    if (game->mark_count == notifications->seen_marks) return;
    notifications->seen_marks = game->mark_count;
    const myr_mark *mark = &game->marks[(game->mark_count - 1) % MYR_KEPT_MARKS].mark;
    notifications->latest_place = mark->points[mark->count / 2];
    notifications->has_latest_place = true;
}

static void warn_of_cap(myr_notifications *notifications, myr_app *app,
                        const myr_player_state *player_state) {
    for (uint32_t i = 0; i < player_state->building_count && app->now >= notifications->next_cap_warning;
         i++) {
        const myr_building *building = &player_state->buildings[i];
        if (building->player != player_state->player || building->waiting != MYR_WAITING_FOR_ROOM) continue;
        notifications->next_cap_warning = app->now + CAP_WARNING_GAP_SECONDS;
        myr_feed_add(&app->online_game.feed, app->now, MYR_ACCENT,
                     "You are at the unit cap. Production waits until there is room.");
        myr_audio_play(app->audio, MYR_SOUND_REFUSED);
    }
}

static void announce_defeats(myr_notifications *notifications, myr_app *app,
                             const myr_player_state *player_state) {
    for (uint32_t player = 0; player < player_state->player_count; player++) {
        if (!player_state->players[player].defeated || notifications->defeated >> player & 1) continue;
        notifications->defeated |= 1U << player;
        const char *title = myr_player_title(app, player_state, player);
        if (notifications->began && title)
            myr_feed_add(&app->online_game.feed, app->now, MYR_ACCENT, "%s has been defeated.", title);
    }
}

void myr_notifications_update(myr_notifications *notifications, myr_app *app,
                              const myr_battle_view *battle_view) {
    const myr_player_state *player_state = &battle_view->picture.player_state;
    if (!player_state->player_count) return;
    if (!notifications->began && !app->options.unattended) greet(app, player_state);
    take_alerts_and_marks(notifications, app, battle_view);
    warn_of_cap(notifications, app, player_state);
    announce_defeats(notifications, app, player_state);
    notifications->began = true;
}
