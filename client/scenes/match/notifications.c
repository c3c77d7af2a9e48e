#include "client/scenes/match/notifications.h"

#define ALARM_GAP_SECONDS 12
#define CAP_WARNING_GAP_SECONDS 45

const char *myr_player_title(const myr_app *app, const myr_player_state *player_state, uint32_t player) {
    const myr_lobby_seat *seat = &app->online_game.lobby.seats[player];
    if (seat->closed) return seat->role == MYR_SCRIPT_SEAT ? myr_role_title(seat->role) : NULL;
    const char *title = myr_seat_title(seat->name, player_state->players[player].bot);
    return title ? title : "Open seat";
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

static void raise_alarm(myr_notifications *notifications, myr_app *app, const myr_battle_view *battle_view) {
    const myr_player_state *player_state = &battle_view->picture.player_state;
    const myr_alert *alert = &player_state->alerts[0];
    if (!player_state->alert_count || alert->tick == notifications->last_alert_tick) return;
    notifications->last_alert_tick = alert->tick;
    if (!notifications->began || app->now < notifications->next_alarm ||
        myr_box_holds(myr_camera_box(&battle_view->rig.camera), alert->at))
        return;
    notifications->next_alarm = app->now + ALARM_GAP_SECONDS;
    myr_feed_add(&app->online_game.feed, app->now, MYR_BAD, "%s under attack (%s goes there)",
                 battle_view->picture.defs->kinds[alert->kind % MYR_MAX_KINDS].title,
                 myr_ui_key(&app->ui, MYR_DO_GO_TO_ALERT).text);
    myr_audio_play(app->audio, MYR_SOUND_ALERT);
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
    raise_alarm(notifications, app, battle_view);
    warn_of_cap(notifications, app, player_state);
    announce_defeats(notifications, app, player_state);
    notifications->began = true;
}
