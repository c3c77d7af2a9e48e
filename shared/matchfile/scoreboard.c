#include "shared/matchfile/scoreboard.h"

// A mark on the count of players. Files of the first release lack it, and the figures that it stands for.
enum { HAS_KILLS_AND_SPENDING = 0x40 };

static void write_player(const myr_player *player, myr_writer *writer) {
    myr_write_u8(writer, player->team);
    myr_write_u8(writer, player->bot);
    myr_write_u8(writer, player->defeated);
    myr_write_varint(writer, player->units);
    myr_write_varint(writer, player->unit_cap);
    myr_write_signed(writer, player->resources);
    myr_write_signed(writer, player->income_per_second);
    myr_write_signed(writer, player->earned);
    myr_write_varint(writer, player->built);
    myr_write_varint(writer, player->lost);
    myr_write_varint(writer, player->kills);
    myr_write_signed(writer, player->spending_per_second);
    myr_write_u8(writer, player->slowed_percent);
}

static void read_player(myr_player *player, bool has_kills_and_spending, myr_reader *reader) {
    player->team = (uint8_t)myr_read_below(reader, MYR_MAX_PLAYERS);
    uint8_t bot = myr_read_u8(reader);
    player->bot = bot <= MYR_RUSH_BOT ? bot : MYR_NORMAL_BOT; // a later release may have more levels
    player->defeated = myr_read_u8(reader);
    player->units = myr_read_below(reader, MYR_MAX_UNITS + 1);
    player->unit_cap = (uint32_t)myr_read_varint(reader);
    player->resources = myr_read_signed(reader);
    player->income_per_second = myr_read_signed(reader);
    player->earned = myr_read_signed(reader);
    player->built = myr_read_varint(reader);
    player->lost = myr_read_varint(reader);
    if (!has_kills_and_spending) return;
    player->kills = myr_read_varint(reader);
    player->spending_per_second = myr_read_signed(reader);
    player->slowed_percent = (uint8_t)myr_read_below(reader, 101);
}

void myr_scoreboard_write(const myr_frame *frame, myr_writer *writer) {
    myr_write_u8(writer, (uint8_t)(frame->player_count | HAS_KILLS_AND_SPENDING));
    for (uint32_t player = 0; player < frame->player_count; player++)
        write_player(&frame->players[player], writer);
    myr_write_u8(writer, frame->outcome.decided);
    myr_write_u8(writer, (uint8_t)(frame->outcome.winning_team + 1));
    myr_write_varint(writer, frame->outcome.tick);
    for (uint32_t index = 0; index < frame->building_count; index++) {
        const myr_building *site = &frame->buildings[index];
        if (!site->standing || site->finished || !site->work_needed) continue;
        myr_write_u32(writer, site->id);
        myr_write_u8(writer, (uint8_t)MYR_MIN((uint64_t)site->work_done * 100 / site->work_needed, 100));
    }
}

bool myr_scoreboard_read(myr_scoreboard *scoreboard, myr_reader *reader) {
    uint32_t marked_count = myr_read_u8(reader);
    myr_scoreboard read = {.player_count = marked_count & ~(uint32_t)HAS_KILLS_AND_SPENDING};
    reader->failed |= read.player_count > MYR_MAX_PLAYERS;
    if (reader->failed) return false;
    for (uint32_t player = 0; player < read.player_count; player++)
        read_player(&read.players[player], marked_count & HAS_KILLS_AND_SPENDING, reader);
    read.outcome.decided = myr_read_u8(reader);
    read.outcome.winning_team = (int8_t)((int)myr_read_below(reader, MYR_MAX_PLAYERS + 1) - 1);
    read.outcome.tick = (uint32_t)myr_read_varint(reader);
    if (!reader->failed) *scoreboard = read;
    return !reader->failed;
}

bool myr_scoreboard_next_site(myr_reader *reader, myr_site_progress *site) {
    site->id = myr_read_u32(reader);
    site->percent = (uint8_t)myr_read_below(reader, 101);
    return !reader->failed;
}
