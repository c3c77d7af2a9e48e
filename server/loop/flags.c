#include "server/loop/server.h"

void myr_server_add_match_flags(myr_cli *flags, myr_server_config *config) {
    myr_setup_add_flags(flags, &config->setup);
    const myr_cli_flag table[] = {
        {"ticks", "T", "run to tick T, whoever has won, then exit (default: until the match is decided)",
         .u32 = &config->match.last_tick, .given = &config->match.has_last_tick},
        {"threads", "T", "simulation threads (default: one for each usable core)", .u32 = &config->threads,
         .min = 1, .max = MYR_MAX_THREADS},
        {"simd", "auto|off", "off takes the scalar path (default auto)", .choice = &config->simd_off},
        {"dump", "FILE", "write the living units after the last tick (default: no dump)",
         .path = &config->match.dump_path},
        {"dump-every", "K", "and also after every Kth tick (default: never)",
         .u32 = &config->match.dump_every, .min = 1},
        {"record", "FILE", "write a match file (default: a server's goes to the user's data folder)",
         .path = &config->match.record_path},
        {"resume", "FILE", "go on from the end of a match file (default: a new match)",
         .path = &config->match.resume_path},
    };
    myr_cli_add(flags, table, MYR_COUNT_OF(table));
}
