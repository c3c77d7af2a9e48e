// The console's commands. Any other line goes to the server, as an admin command.
#include <stdio.h>
#include <string.h>

#include "client/scenes/scenes.h"
#include "shared/base/text.h"

#define SAY(app, ...) myr_feed_add(&(app)->console, (app)->now, MYR_INK, __VA_ARGS__)

// Ends the first word, and returns what follows it.
static char *split_word(char *text) {
    char *rest = text + strcspn(text, " ");
    if (*rest) *rest++ = '\0';
    return myr_text_trim(rest);
}

static void list_chords(myr_app *app, myr_action action) {
    const myr_binds *binds = &app->settings.binds;
    char list[MYR_MAX_BINDS_PER_ACTION * (sizeof(myr_chord_text) + 2)] = "";
    for (uint32_t i = 0; i < myr_binds_count(binds, action); i++) {
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", i ? ", " : "",
                 myr_chord_name(binds->chords[action][i]).text);
    }
    SAY(app, "%s: %s", myr_action_name(action), *list ? list : "not bound");
}

static bool run_bind(myr_app *app, char *arguments, myr_error *error) {
    const char *key = split_word(arguments);
    myr_action action = myr_action_from_name(arguments);
    myr_chord chord;
    if (!action) return MYR_FAIL(error, "there is no action \"%s\"; actions lists them", arguments);
    if (*key) {
        if (!myr_chord_parse(&chord, key)) return MYR_FAIL(error, "there is no key or button \"%s\"", key);
        if (!myr_app_bind(app, action, chord))
            return MYR_FAIL(error, "%s has %d keys already; unbind one", arguments, MYR_MAX_BINDS_PER_ACTION);
        myr_app_save_settings(app);
    }
    list_chords(app, action);
    return true;
}

static bool run_unbind(myr_app *app, char *key, myr_error *error) {
    myr_chord chord;
    myr_action action =
        myr_chord_parse(&chord, key) ? myr_binds_remove(&app->settings.binds, chord) : MYR_NO_ACTION;
    if (!action) return MYR_FAIL(error, "nothing is bound to \"%s\"", key);
    myr_app_save_settings(app);
    list_chords(app, action);
    return true;
}

static void run_actions(myr_app *app) {
    char line[400] = "";
    for (myr_action action = MYR_NO_ACTION + 1; action < MYR_ACTION_COUNT; action++) {
        size_t used = strlen(line);
        snprintf(line + used, sizeof line - used, "%s  ", myr_action_name(action));
        if (used < sizeof line / 3 && action + 1 < MYR_ACTION_COUNT) continue;
        SAY(app, "%s", line);
        line[0] = '\0';
    }
}

static bool run_set(myr_app *app, char *arguments, myr_error *error) {
    const char *value = split_word(arguments);
    if (!myr_settings_set(&app->settings, arguments, value, error)) return false;
    myr_app_apply_settings(app);
    myr_app_save_settings(app);
    return true;
}

static bool run_connect(myr_app *app, char *address, myr_error *error) {
    if (myr_online_game_has_guests(&app->online_game))
        return MYR_FAIL(error, "you are hosting; disconnect first");
    myr_join_options join_options = {0};
    myr_text_copy(join_options.address, sizeof join_options.address, address);
    myr_online_game_join(app, &join_options);
    return true;
}

static bool ask_server(myr_app *app, myr_request_type ask, const char *text, myr_error *error) {
    if (!app->online_game.session) return MYR_FAIL(error, "that needs a server; help lists what works here");
    myr_online_game_say(&app->online_game, ask, text);
    return true;
}

static bool run_chat(myr_app *app, char *text, myr_error *error) {
    return ask_server(app, MYR_REQUEST_CHAT, text, error);
}

static bool run_login(myr_app *app, char *password, myr_error *error) {
    return ask_server(app, MYR_REQUEST_LOGIN, password, error);
}

static void run_help(myr_app *app);

// A command has `run` if it takes arguments, and `run_bare` if not.
static const struct {
    const char *name, *arguments, *purpose;
    bool (*run)(myr_app *app, char *arguments, myr_error *error);
    void (*run_bare)(myr_app *app);
} commands[] = {
    {"bind", "ACTION [KEY]", "adds a key, such as Ctrl+K, Scan:Q, Mouse:Back or Pad:Y", .run = run_bind},
    {"unbind", "KEY", "frees a key", .run = run_unbind},
    {"actions", "", "lists what can be bound", .run_bare = run_actions},
    {"set", "NAME VALUE", "changes a setting, such as volume 50 or edge_scroll false", .run = run_set},
    {"connect", "HOST[:PORT]", "joins a server", .run = run_connect},
    {"disconnect", "", "goes back to the menu", .run_bare = myr_app_leave},
    {"chat", "TEXT", "speaks to all", .run = run_chat},
    {"login", "PASSWORD", "gives the server's admin password", .run = run_login},
    {"quit", "", "closes Myriad", .run_bare = myr_app_quit},
    {"help", "", "shows this", .run_bare = run_help},
};

static void run_help(myr_app *app) {
    for (size_t i = 0; i < MYR_COUNT_OF(commands); i++)
        SAY(app, "%s%s%s: %s", commands[i].name, commands[i].run ? " " : "", commands[i].arguments,
            commands[i].purpose);
    SAY(app, "Anything else goes to the server, for its admin: status, kick, ban, say, pause, save, next "
             "map, stop.");
}

static bool run(myr_app *app, const char *line, myr_error *error) {
    char name[MYR_MAX_CHAT_BYTES];
    myr_text_copy(name, sizeof name, line);
    char *arguments = split_word(name);
    myr_feed_add(&app->console, app->now, MYR_ACCENT, "> %s", myr_names_match(name, "login") ? name : line);
    for (size_t i = 0; i < MYR_COUNT_OF(commands); i++) {
        if (!myr_names_match(name, commands[i].name)) continue;
        if (commands[i].run_bare) {
            commands[i].run_bare(app);
            return true;
        }
        if (!*arguments) return MYR_FAIL(error, "usage: %s %s", commands[i].name, commands[i].arguments);
        return commands[i].run(app, arguments, error);
    }
    return ask_server(app, MYR_REQUEST_COMMAND, line, error);
}

void myr_run_console_command(myr_app *app, char *line) {
    myr_error error;
    if (!run(app, myr_text_trim(line), &error))
        myr_feed_add(&app->console, app->now, MYR_BAD, "%s", error.text);
}
