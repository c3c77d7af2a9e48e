// What a player is told when an online game ends badly, and what they can do next.
#include <stdio.h>

#include "client/scenes/scenes.h"
#include "shared/base/log.h"

static void try_again(myr_app *app) {
    myr_online_game_join(app, &app->online_game.join_options);
}

static void trust_new_key(myr_app *app) {
    app->online_game.join_options.trust_new_key = true;
    try_again(app);
}

static myr_dialog dialog_for(myr_end_reason ending, bool own_server) {
    if (ending == MYR_NOT_ENDED) return (myr_dialog){.title = "The match cannot be shown"};
    if (own_server) return (myr_dialog){.title = "The server stopped"};
    switch (ending) {
    case MYR_ENDED_UNREACHABLE:
        return (myr_dialog){
            .title = "Could not connect",
            .advice =
                "Check the address and the port, that the server is running, and that its host's router "
                "and firewall let that port through.",
            .action = "Try again",
            .act = try_again};
    case MYR_ENDED_WRONG_PASSWORD:
        return (myr_dialog){
            .title = "Password needed", .action = "Join", .act = try_again, .asks_password = true};
    case MYR_ENDED_KEY_CHANGED:
        return (myr_dialog){
            .title = "This server's key has changed",
            .advice =
                "It may have been reinstalled, or someone may be posing as it. Nothing secret was sent. "
                "Ask its host before you trust the new key.",
            .action = "Trust the new key",
            .act = trust_new_key,
            .risky = true};
    case MYR_ENDED_LOST:
        return (myr_dialog){.title = "Connection lost", .action = "Rejoin", .act = try_again};
    case MYR_ENDED_OTHER_VERSION:
        return (myr_dialog){.title = "Another version",
                            .advice = "You and the host need the same version of Myriad."};
    case MYR_ENDED_REFUSED:
        return (myr_dialog){.title = "The server said no", .action = "Try again", .act = try_again};
    default: return (myr_dialog){.title = "The server stopped"};
    }
}

// Whoever came by a link chose no address and installed nothing.
static const char *const advice_after_link[MYR_END_REASONS] = {
    [MYR_ENDED_BY_SERVER] = "Ask the host to start it again, and then reload this page.",
    [MYR_ENDED_UNREACHABLE] = "Ask the host whether the server is still running, and then reload this page.",
    [MYR_ENDED_OTHER_VERSION] =
        "Reload this page. If that does not help, the host must update the package myriad-web."};

void myr_online_game_fail(myr_app *app, myr_end_reason ending, const char *reason) {
    myr_error cause;
    myr_error_set(&cause, "%s", reason);
    bool own_server = app->online_game.server.admin_password[0];
    bool orderly = ending == MYR_ENDED_BY_SERVER && !own_server;
    myr_app_go_to_menu(app);
    if (ending == MYR_ENDED_UNREACHABLE && !own_server && !app->options.link)
        myr_show_join_form(app, &app->online_game.join_options);
    myr_dialog dialog = dialog_for(ending, own_server);
    if (app->options.link && advice_after_link[ending]) dialog.advice = advice_after_link[ending];
    myr_show_dialog(app, dialog, cause.text);
    app->exit_status = myr_give_up(orderly ? MYR_EXIT_DONE : MYR_EXIT_FAILED, &cause);
    if (app->options.unattended) app->quitting = true;
}

void myr_online_game_show_pending_failure(myr_app *app) {
    myr_online_game *online_game = &app->online_game;
    if (!online_game->failure.pending) return;
    online_game->failure.pending = false;
    myr_online_game_fail(app, online_game->failure.ending, online_game->failure.reason.text);
    if (online_game->failure.exit_status) app->exit_status = online_game->failure.exit_status;
}
