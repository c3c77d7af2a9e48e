// What stands in for a server's lobby in a stepped match: the names, the program's seat, and the settings
// that the next reset uses.
#pragma once

#include "shared/base/paths.h"
#include "tools/lines/line.h"
#include "tools/soak/stepping/stepped_match.h"

typedef struct {
    const myr_soak_options *options;
    int seat; // that lines without "as" speak for
    myr_recorded_seats names;
    myr_lobby_settings settings;
    // What the settings' scenario and map stand for. At first those may be paths, longer than a name.
    myr_path scenario, map;
} myr_stepped_lobby;

void myr_stepped_lobby_init(myr_stepped_lobby *lobby, const myr_soak_options *options);
// Takes the title, the seed and the names from a match file.
void myr_stepped_lobby_follow_resumed(myr_stepped_lobby *lobby, const myr_stepped_match *match);
// Borrows its texts from the lobby.
myr_setup_options myr_stepped_lobby_setup(const myr_stepped_lobby *lobby);
// A spectator's is always there.
bool myr_stepped_has_seat(const myr_stepped_match *match, int seat, myr_error *error);

// Carries out a request of this seat's. If it is refused, nothing has changed.
bool myr_stepped_lobby_request(myr_stepped_lobby *lobby, myr_stepped_match *match, int seat,
                               const myr_request *request, myr_error *error);

json_t *myr_stepped_describe_lobby(const myr_stepped_lobby *lobby, const myr_stepped_match *match);
json_t *myr_stepped_describe_result(const myr_stepped_lobby *lobby, const myr_stepped_match *match);
json_t *myr_stepped_describe_choices(void);

// As a lobby's members count: from one, and the spectator last.
static inline uint32_t myr_stepped_member(int seat) {
    return seat == MYR_SPECTATOR ? MYR_MAX_PLAYERS + 1 : (uint32_t)seat + 1;
}
