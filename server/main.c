// myriad-server: reads its settings, then runs the event loop.
#include <stdlib.h>
#include <string.h>

#include "server/loop/server.h"
#include "server/web/page.h"
#include "shared/base/file.h"

#include "shared/base/log.h"
#include "shared/base/output.h"
#include "shared/base/paths.h"
#include "shared/net/disconnect.h"
#include "shared/net/lobby_state.h"

typedef struct {
    myr_server_config server;
    double speed;
    bool no_record;
    const char *password_path, *admin_password_path;
    char password[MYR_MAX_PASSWORD_BYTES], admin_password[MYR_MAX_PASSWORD_BYTES];
    myr_path default_key_path, default_bans_path, recovery_path;
} settings;

static void add_flags(myr_cli *flags, settings *chosen) {
    myr_server_config *server = &chosen->server;
    const myr_cli_flag table[] = {
        {"bind", "ADDR", "the IPv4 address to listen on (default: all)", .text = &server->bind},
        {"port", "N", "the UDP port (default 27450; 0: any free one)", .u32 = &server->port,
         .max = UINT16_MAX},
        {"web-port", "N", "a TCP port for browsers and WebSocket (default: none; 0: any free one)",
         .u32 = &server->web_port, .max = UINT16_MAX, .given = &server->has_web_port},
        {"web-proxy", "ADDR,...", "reverse proxies whose X-Forwarded-For is believed (default: none)",
         .parse = myr_web_proxies_parse, .target = &server->web_proxies},
        {"wait-for", "N",
         "skip the lobby, start once N clients have joined, and exit after the match (default: a lobby)",
         .u32 = &server->lobby.wait_for, .max = MYR_MAX_MEMBERS, .given = &server->lobby.skip_lobby},
        {"password", "P", "what clients must give to join (default: nothing)",
         .text = &server->lobby.password},
        {"password-file", "FILE", "read it from a file's first line (default: none)",
         .path = &chosen->password_path},
        {"admin-password", "P", "lets a client run the lobby and give commands (default: no client can)",
         .text = &server->lobby.admin_password},
        {"admin-password-file", "FILE", "read it from a file's first line (default: none)",
         .path = &chosen->admin_password_path},
        {"name", "TEXT", "the server's name, for the lobby and /status (default: none)",
         .text = &server->lobby.name},
        {"motd", "TEXT", "a notice to each client that joins (default: none)", .text = &server->lobby.motd},
        {"library", "DIR", "also offer what is in DIR/maps and DIR/scenarios (default: only what is shipped)",
         .path = &server->lobby.library},
        {"rotate", "A,B,...", "maps or scenarios, one for each match in turn (default: the host chooses)",
         .text = &server->lobby.rotation},
        {"lock", NULL, "only an admin changes the settings, the bots or the speed",
         .on = &server->lobby.is_locked},
        {"results", "FILE", "append a JSON line for each match (default: none)",
         .path = &server->lobby.results_path},
        {"recover", NULL, "go on with this server's last match if a crash cut it short",
         .on = &server->lobby.recovers},
        {"idle-after", "SECONDS", "when a silent player stops holding up the lobby (default 60; 0: never)",
         .u32 = &server->lobby.idle_seconds},
        {"budget", "KBPS", "what each client may be sent in any second, in kB (default 50)",
         .u32 = &server->lobby.budget_kbps, .min = MYR_SMALLEST_BUDGET_KBPS, .max = MYR_LARGEST_BUDGET_KBPS},
        {"allow-spectators", NULL, "even in a fogged match between people",
         .on = &server->lobby.allow_spectators},
        {"speed", "TIMES", "the game's speed, from 0.5 to 4 (default 1)", .number = &chosen->speed,
         .min = (double)MYR_SLOWEST_SPEED / MYR_NORMAL_SPEED,
         .max = (double)MYR_FASTEST_SPEED / MYR_NORMAL_SPEED},
        {"reset-after", "SECONDS",
         "how long an empty match waits for those who dropped out (default 60); also a recovered one, and if "
         "given a resumed one",
         .u32 = &server->lobby.reset_seconds, .min = 1},
        {"load-within", "SECONDS",
         "how long a client may take to load, beyond the map's transfer (default 30)",
         .u32 = &server->lobby.loading_seconds, .min = 1},
        {"no-record", NULL, "record only if --record or --resume is given", .on = &chosen->no_record},
        {"keep", "MB", "space for the matches recorded by default; the oldest make room (default 2000)",
         .u32 = &server->match.keep_megabytes, .min = 1},
        {"key", "FILE", "the server's static key (default: server.key in the user's data folder)",
         .path = &server->key_path},
        {"bans", "FILE", "the ban list (default: bans.json in the user's data folder)",
         .path = &server->bans_path},
        {"http", "ADDR:PORT", "serve /metrics, /healthz and /status (default: off)", .text = &server->http},
        {"stop-with-stdin", NULL, "stop when standard input ends, for a server that a program starts",
         .on = &server->stop_with_stdin},
    };
    myr_cli_add(flags, table, MYR_COUNT_OF(table));
    myr_server_add_match_flags(flags, server);
}

// A file is never named by accident, so it comes before a password that the environment may hold.
static bool read_password(const char **password, const char *path, char buffer[MYR_MAX_PASSWORD_BYTES],
                          const char *flag, myr_error *error) {
    const char *given = *password ? *password : "";
    if (*password && !*given && !path) MYR_WARNING("--%s is empty, so there is none", flag);
    *password = buffer;
    return myr_read_secret(path ? NULL : given, path, NULL, buffer, MYR_MAX_PASSWORD_BYTES, error) ||
           MYR_FAIL_IN(error, "--%s%s", flag, path ? "-file" : "");
}

// The flags pass over an empty variable, as if it were not set.
static void take_empty_variable(const char **password, const char *variable) {
    if (!*password) *password = getenv(variable);
}

static bool check_length(const char *flag, const char *text, size_t capacity, myr_error *error) {
    return !text || strlen(text) < capacity ||
           MYR_FAIL(error, "--%s may have at most %zu bytes", flag, capacity - 1);
}

static bool complete(settings *chosen, myr_error *error) {
    myr_server_config *server = &chosen->server;
    server->lobby.speed_percent = (uint32_t)(chosen->speed * MYR_NORMAL_SPEED + 0.5);
    server->match.record_by_default = !chosen->no_record;
    chosen->default_key_path = myr_user_path(MYR_USER_DATA, "server.key");
    chosen->default_bans_path = myr_user_path(MYR_USER_DATA, "bans.json");
    if (!server->key_path) server->key_path = chosen->default_key_path.text;
    if (!server->bans_path) server->bans_path = chosen->default_bans_path.text;
    // The address tells apart the servers that share a user.
    chosen->recovery_path = myr_user_path(
        MYR_USER_STATE,
        myr_path_format("running/%s:%u.json", server->bind ? server->bind : "0.0.0.0", server->port).text);
    server->recovery_path = chosen->recovery_path.text;
    if (server->lobby.recovers && chosen->no_record && !server->match.record_path)
        MYR_WARNING("--recover has nothing to go on with under --no-record");
    // In a lobby the host may yet choose a scenario that has a size.
    if (server->lobby.skip_lobby && !server->lobby.library) myr_setup_warn_of_idle_size(&server->setup);
    take_empty_variable(&server->lobby.password, "MYRIAD_PASSWORD");
    take_empty_variable(&server->lobby.admin_password, "MYRIAD_ADMIN_PASSWORD");
    return check_length("name", server->lobby.name, MYR_MAX_NAME_BYTES, error) &&
           check_length("motd", server->lobby.motd, MYR_MAX_CHAT_BYTES, error) &&
           read_password(&server->lobby.password, chosen->password_path, chosen->password, "password",
                         error) &&
           read_password(&server->lobby.admin_password, chosen->admin_password_path, chosen->admin_password,
                         "admin-password", error);
}

static int serve(const myr_server_config *config, myr_error *error) {
    int status = MYR_EXIT_DONE;
    myr_server *server = myr_server_create(config, &status, error);
    if (!server) return status;
    const char *address = config->bind ? config->bind : "0.0.0.0";
    myr_output_print(MYR_STDOUT, "listening on %s:%u\n", address, myr_server_port(server));
    if (config->has_web_port)
        myr_output_print(MYR_STDOUT, "web on http://%s:%u/\n", address, myr_server_web_port(server));
    if (config->has_web_port && !myr_page_is_installed())
        MYR_WARNING("browsers cannot join until myriad-web is installed, or `tools/build web` has run");
    status = myr_server_run(server, error) ? MYR_EXIT_DONE : MYR_EXIT_FAILED;
    myr_server_destroy(server);
    return status;
}

int main(int argc, char **argv) {
    settings chosen = {.server = {.port = MYR_DEFAULT_PORT,
                                  .agones = true,
                                  .owns_process = true,
                                  .lobby.idle_seconds = MYR_DEFAULT_IDLE_SECONDS},
                       .speed = 1};
    myr_cli flags = {.program = "myriad-server",
                     .usage = "[flags]",
                     .about = "Hosts Myriad matches. Without --wait-for it opens a lobby.",
                     .epilogue =
                         "Switches are off by default. While it runs, type help for the admin commands.",
                     .layered = true,
                     .logs = true};
    add_flags(&flags, &chosen);
    myr_cli_parse_or_exit(&flags, argc, argv);
    myr_output_start_threads();
    myr_error error;
    int status = complete(&chosen, &error) ? serve(&chosen.server, &error) : MYR_EXIT_BAD_INPUT;
    myr_cli_free(&flags);
    return status == MYR_EXIT_DONE ? status : myr_give_up(status, &error);
}
