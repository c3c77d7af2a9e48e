#include <string.h>

#include "shared/base/cli.h"
#include "shared/base/file.h"
#include "shared/base/log.h"
#include "shared/base/output.h"
#include "shared/base/signals.h"
#include "tools/bot/bot.h"

static volatile sig_atomic_t interrupted;

static void interrupt(int signal_number) {
    (void)signal_number;
    interrupted = true;
}

static void handle_signals(void) {
    struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (myr_should_catch_hangup()) sigaction(SIGHUP, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
}

static bool check_usage(const myr_bot_config *config, myr_error *error) {
    const myr_session_config *session = &config->session;
    if (!session->address) return MYR_FAIL(error, "name a server, as HOST[:PORT] or a link (see --help)");
    if (session->spectate && (session->wants_seat || session->token))
        return MYR_FAIL(error, "--spectate cannot go with --seat or --token");
    if (config->dump_every && !config->dump_path) return MYR_FAIL(error, "--dump-every needs --dump");
    if (config->stdio && config->dump_path && !strcmp(config->dump_path, "-"))
        return MYR_FAIL(error, "--dump: stdout is taken by --stdio");
    return true;
}

int main(int argc, char **argv) {
    myr_bot_config config = {.session = {.name = "Bot", .reconnect_seconds = MYR_DEFAULT_RECONNECT_SECONDS},
                             .seed = 1,
                             .interrupted = &interrupted};
    myr_session_config *session = &config.session;
    const char *view = NULL, *password_path = NULL, *admin_password_path = NULL;
    uint32_t level = MYR_NORMAL_BOT - MYR_EASY_BOT;
    bool matches_given = false;
    const myr_cli_flag table[] = {
        {"name", "NAME", "the name that others see (default Bot)", .text = &session->name},
        {"password", "P", "the server's password (default $MYRIAD_PASSWORD)", .text = &session->password},
        {"password-file", "FILE", "read the password from a file's first line", .path = &password_path},
        {"admin-password", "P", "the server's admin password (default $MYRIAD_ADMIN_PASSWORD)",
         .text = &session->admin_password},
        {"admin-password-file", "FILE", "read it from a file's first line", .path = &admin_password_path},
        {"reconnect-for", "SECONDS", "how long to try after a lost connection (default 60; 0: not at all)",
         .u32 = &session->reconnect_seconds},
        {"seat", "K", "take this seat (default: the first free one)", .u32 = &session->seat,
         .max = MYR_MAX_PLAYERS - 1, .given = &session->wants_seat},
        {"spectate", NULL, "only watch", .on = &session->spectate},
        {"token", "T", "take back the seat that this token was given for", .text = &session->token},
        {"trust-new-key", NULL, "join even if the server's key has changed", .on = &session->trust_new_key},
        {"view", "whole|overview|X,Y,W,H", "what to be sent (default whole)", .text = &view},
        {"dump", "FILE", "write the units that it sees after the last tick", .path = &config.dump_path},
        {"dump-every", "K", "also after every Kth tick", .u32 = &config.dump_every, .min = 1},
        {"level", "easy|normal|hard|rush", "how the built-in AI plays (default normal)", .choice = &level},
        {"seed", "S", "the built-in AI's seed (default 1)", .u64 = &config.seed},
        {"matches", "N", "leave after N matches; 0: stay (default 1, or 0 with --stdio)",
         .u32 = &config.matches, .given = &matches_given},
        {"stdio", NULL, "let a program play, with one JSON object a line", .on = &config.stdio},
    };
    myr_cli flags = {.program = "myriad-bot",
                     .usage = "HOST[:PORT] | LINK [flags]",
                     .about = "Joins a Myriad server without a window, to play or to watch.",
                     .max_operands = 1,
                     .logs = true};
    myr_cli_add(&flags, table, MYR_COUNT_OF(table));
    myr_cli_parse_or_exit(&flags, argc, argv);
    session->address = flags.operands[0];
    config.level = (myr_bot_level)(MYR_EASY_BOT + level);
    if (!matches_given) config.matches = config.stdio ? 0 : 1;

    myr_error error;
    char password[MYR_MAX_PASSWORD_BYTES], admin_password[MYR_MAX_PASSWORD_BYTES];
    if (!check_usage(&config, &error) || (view && !myr_view_parse(view, &config.view, &error)) ||
        !myr_read_secret(session->password, password_path, "MYRIAD_PASSWORD", password, sizeof password,
                         &error) ||
        !myr_read_secret(session->admin_password, admin_password_path, "MYRIAD_ADMIN_PASSWORD",
                         admin_password, sizeof admin_password, &error))
        return myr_give_up(MYR_EXIT_BAD_INPUT, &error);
    session->password = password;
    session->admin_password = admin_password;

    handle_signals();
    myr_output_start_threads();
    int status = myr_bot_run(&config, &error);
    return status == MYR_EXIT_DONE ? status : myr_give_up(status, &error);
}
