// The forms for joining a server and for hosting one.
#include <stdio.h>
#include <string.h>

#include "client/scenes/scenes.h"
#include "shared/base/text.h"

typedef struct {
    myr_join_options join_options;
    char port[8];
    myr_path saved_match; // empty for a new one
} connect_state;

static void ask_name_and_password(myr_app *app, myr_join_options *join_options, myr_ui *ui, myr_rect *form,
                                  char *first_field) {
    if (myr_ui_field(ui, myr_ui_form_row(ui, form, "Your name"), app->settings.name,
                     sizeof app->settings.name, (myr_field_style){0}))
        app->options.name = NULL;
    myr_ui_field(ui, myr_ui_form_row(ui, form, "Password"), join_options->password,
                 sizeof join_options->password, (myr_field_style){.hint = "None", .secret = true});
    if (myr_input_take_key(ui->input, SDLK_TAB))
        myr_ui_focus(ui, ui->focus == first_field          ? app->settings.name
                         : ui->focus == app->settings.name ? join_options->password
                                                           : first_field);
}

static void join_enter(myr_app *app, void *state) {
    myr_ui_focus(&app->ui, ((connect_state *)state)->join_options.address);
}

static void offer_recent_servers(myr_app *app, myr_join_options *join_options, myr_ui *ui, myr_rect rest) {
    const myr_settings *settings = &app->settings;
    if (settings->recent_count) myr_ui_label(ui, myr_cut_top(&rest, 28, 0), MYR_FAINT, "Recent servers");
    for (uint32_t i = 0; i < settings->recent_count; i++) {
        const char *address = settings->recent_servers[i];
        bool chosen = strcmp(address, join_options->address) == 0;
        if (!myr_ui_button(ui, myr_cut_top(&rest, 28, 4), address, myr_chosen_if(chosen))) continue;
        myr_text_copy(join_options->address, sizeof join_options->address, address);
        myr_ui_focus(ui, join_options->address);
        if (chosen) myr_online_game_join(app, join_options);
    }
}

static void join_interface(myr_app *app, void *state, myr_ui *ui) {
    myr_join_options *join_options = &((connect_state *)state)->join_options;
    uint32_t recent = app->settings.recent_count;
    myr_rect form = myr_ui_sheet(ui, 540, 310 + (recent ? 28 + 32 * (float)recent : 0), "Join a server");
    myr_rect buttons = myr_cut_bottom(&form, MYR_ROW, 16);
    myr_ui_field(ui, myr_ui_form_row(ui, &form, "Address"), join_options->address,
                 sizeof join_options->address, (myr_field_style){.hint = "HOST, HOST:PORT or a link"});
    ask_name_and_password(app, join_options, ui, &form, join_options->address);
    myr_ui_switch(ui, myr_ui_form_row(ui, &form, "Only watch"), &join_options->spectate);
    offer_recent_servers(app, join_options, ui, form);
    if (myr_ui_back_button(ui, &buttons, "Back")) myr_scenes_close(&app->scenes, state);
    if (myr_ui_row_button(ui, &buttons, "Join", MYR_PRIMARY | myr_enabled_if(join_options->address[0]))) {
        const char *trimmed = myr_text_trim(join_options->address);
        memmove(join_options->address, trimmed, strlen(trimmed) + 1);
        myr_online_game_join(app, join_options);
    }
}

static void host_enter(myr_app *app, void *state) {
    connect_state *host = state;
    snprintf(host->port, sizeof host->port, "%d", MYR_DEFAULT_PORT);
    myr_ui_focus(&app->ui, app->settings.name);
}

static const char *host_advice(const connect_state *host) {
    if (host->saved_match.text[0])
        return "Use the same port as before, and your friends get their seats back by joining as they did "
               "then.";
    return "The lobby shows a link that your friends open in a browser. For those outside your home network, "
           "forward this port on your router, for TCP and UDP.";
}

static void host_interface(myr_app *app, void *state, myr_ui *ui) {
    connect_state *host = state;
    myr_rect form =
        myr_ui_sheet(ui, 540, 330, host->saved_match.text[0] ? "Host the saved match" : "Host a server");
    myr_rect buttons = myr_cut_bottom(&form, MYR_ROW, 16);
    myr_ui_field(ui, myr_ui_form_row(ui, &form, "Port"), host->port, sizeof host->port, (myr_field_style){0});
    ask_name_and_password(app, &host->join_options, ui, &form, host->port);

    int64_t port = 0;
    bool usable = myr_parse_integer(host->port, &port) && port >= 1 && port <= UINT16_MAX;
    myr_cut_top(&form, MYR_GAP, 0);
    myr_ui_paragraph(ui, form, MYR_STYLE(MYR_BODY_TEXT, .colour = usable ? MYR_FAINT_INK : MYR_BAD),
                     usable ? host_advice(host) : "The port is a number from 1 to 65535.");
    if (myr_ui_back_button(ui, &buttons, "Back")) myr_scenes_close(&app->scenes, state);
    if (myr_ui_row_button(ui, &buttons, "Host", MYR_PRIMARY | myr_enabled_if(usable))) {
        myr_app_save_settings(app);
        const char *saved = host->saved_match.text;
        myr_online_game_host(app, &host->join_options,
                             &(myr_hosting){.flags = {*saved ? "--resume" : NULL, saved},
                                            .public_port = (uint16_t)port,
                                            .starts_paused = *saved});
    }
}

const myr_scene_kind myr_join_scene = {
    .state_size = sizeof(connect_state), .enter = join_enter, .interface = join_interface};
const myr_scene_kind myr_host_scene = {
    .state_size = sizeof(connect_state), .enter = host_enter, .interface = host_interface};

void myr_show_join_form(myr_app *app, const myr_join_options *join_options) {
    connect_state *join = myr_scenes_push(&app->scenes, &myr_join_scene);
    // A seat or a trusted key was meant for that address, which may now be changed.
    join->join_options.spectate = join_options->spectate;
    myr_text_copy(join->join_options.address, sizeof join->join_options.address, join_options->address);
}

void myr_host_saved_match(myr_app *app, const myr_join_options *join_options, const char *path) {
    connect_state *host = myr_scenes_push(&app->scenes, &myr_host_scene);
    host->join_options = *join_options;
    host->saved_match = myr_path_format("%s", path);
}
