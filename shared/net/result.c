#include "shared/net/result.h"

#include "shared/net/coding.h"

static uint32_t saturate(uint64_t value) {
    return (uint32_t)MYR_MIN(value, UINT32_MAX - 1);
}

static void add_sample(myr_result *result, const myr_frame *frame) {
    myr_result_sample *sample = &result->samples[result->sample_count++];
    *sample = (myr_result_sample){.tick = frame->tick};
    for (uint32_t seat = 0; seat < frame->player_count; seat++) {
        const myr_player *player = &frame->players[seat];
        uint32_t *stats = sample->stats[seat];
        stats[MYR_STAT_UNITS] = player->units;
        stats[MYR_STAT_BUILT] = saturate(player->built);
        stats[MYR_STAT_LOST] = saturate(player->lost);
        stats[MYR_STAT_EARNED] = saturate((uint64_t)MYR_MAX(player->earned, 0) / MYR_RESOURCE);
    }
}

static uint32_t next_sample_tick(const myr_result *result) {
    if (result->sample_count == 0) return 0;
    uint32_t spacing =
        result->sample_count == 1 ? MYR_TICK_HZ : result->samples[1].tick - result->samples[0].tick;
    return result->samples[result->sample_count - 1].tick + spacing;
}

// Dropping every other sample when all are used also keeps a place free for the final one.
void myr_result_observe(myr_result *result, const myr_frame *frame) {
    if (frame->tick < next_sample_tick(result)) return;
    add_sample(result, frame);
    if (result->sample_count < MYR_MAX_RESULT_SAMPLES) return;
    result->sample_count /= 2;
    for (size_t i = 1; i < result->sample_count; i++) result->samples[i] = result->samples[2 * i];
}

void myr_result_close(myr_result *result, const myr_frame *frame) {
    if (!result->sample_count || result->samples[result->sample_count - 1].tick != frame->tick)
        add_sample(result, frame);
    result->last_tick = frame->tick;
    result->outcome = frame->outcome;
    result->player_count = frame->player_count;
    for (uint32_t seat = 0; seat < frame->player_count; seat++) {
        result->players[seat].team = frame->players[seat].team;
        result->players[seat].defeated = frame->players[seat].defeated;
    }
}

void myr_result_write(const myr_result *result, myr_writer *writer) {
    myr_write_u32(writer, result->last_tick);
    myr_write_u8(writer, result->outcome.decided);
    myr_write_varint(writer, (uint64_t)(result->outcome.winning_team + 1));
    myr_write_u32(writer, result->outcome.tick);
    myr_write_varint(writer, result->player_count);
    for (uint32_t seat = 0; seat < result->player_count; seat++) {
        myr_write_text(writer, result->players[seat].name);
        myr_write_u8(writer, result->players[seat].team);
        myr_write_u8(writer, result->players[seat].defeated);
    }
    myr_write_varint(writer, result->sample_count);
    for (const myr_result_sample *sample = result->samples; sample < result->samples + result->sample_count;
         sample++) {
        myr_write_varint(writer, sample->tick);
        for (uint32_t seat = 0; seat < result->player_count; seat++)
            for (int stat = 0; stat < MYR_STAT_COUNT; stat++)
                myr_write_varint(writer, sample->stats[seat][stat]);
    }
}

void myr_result_read(myr_result *result, myr_reader *reader) {
    *result = (myr_result){0};
    result->last_tick = myr_read_u32(reader);
    result->outcome.decided = myr_read_flag(reader);
    result->outcome.winning_team = (int8_t)((int)myr_read_below(reader, MYR_MAX_PLAYERS + 1) - 1);
    result->outcome.tick = myr_read_u32(reader);
    result->player_count = myr_read_below(reader, MYR_MAX_PLAYERS + 1);
    for (uint32_t seat = 0; seat < result->player_count; seat++) {
        myr_result_player *player = &result->players[seat];
        myr_read_clean_text(reader, player->name, sizeof player->name);
        player->team = (uint8_t)myr_read_below(reader, MYR_MAX_PLAYERS);
        player->defeated = myr_read_flag(reader);
    }
    result->sample_count = myr_read_below(reader, MYR_MAX_RESULT_SAMPLES + 1);
    for (myr_result_sample *sample = result->samples; sample < result->samples + result->sample_count;
         sample++) {
        sample->tick = myr_read_count(reader);
        for (uint32_t seat = 0; seat < result->player_count; seat++)
            for (int stat = 0; stat < MYR_STAT_COUNT; stat++)
                sample->stats[seat][stat] = myr_read_count(reader);
    }
}

static json_t *player_to_json(const myr_result *result, uint32_t seat) {
    static const char *const figure_names[MYR_STAT_COUNT] = {"units", "built", "lost", "earned"};
    const myr_result_player *player = &result->players[seat];
    json_t *described = json_pack("{s:o, s:i, s:b}", "name", myr_json_from_text(player->name), "team",
                                  player->team, "defeated", player->defeated);
    for (int figure = 0; result->sample_count && figure < MYR_STAT_COUNT; figure++)
        json_object_set_new(described, figure_names[figure],
                            json_integer(result->samples[result->sample_count - 1].stats[seat][figure]));
    return described;
}

json_t *myr_result_to_json(const myr_result *result) {
    json_t *players = json_array();
    for (uint32_t seat = 0; seat < result->player_count; seat++)
        json_array_append_new(players, player_to_json(result, seat));
    bool won = result->outcome.decided && result->outcome.winning_team >= 0;
    return json_pack("{s:I, s:b, s:o, s:o}", "tick", (json_int_t)result->last_tick, "decided",
                     result->outcome.decided, "winning_team",
                     won ? json_integer(result->outcome.winning_team) : json_null(), "players", players);
}
