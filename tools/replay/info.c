#include "tools/replay/info.h"

#include "shared/base/json.h"
#include "shared/matchfile/block.h"

#include <stdio.h>
#include <time.h>

#define MOST_LISTED 100 // gaps, and places of damage

static void append_within_reason(json_t *list, json_t *item) {
    if (json_array_size(list) < MOST_LISTED) json_array_append(list, item);
    json_decref(item);
}

static void survey_records(myr_matchfile *file, json_t *description) {
    json_t *gaps = json_array(), *damage = json_array();
    uint32_t tick = 0, stride = 0, tolerance_px = 0;
    uint64_t offset = MYR_PREAMBLE_BYTES;
    myr_error error;
    for (myr_record_result result;
         (result = myr_matchfile_read(file, &offset, MYR_PART_BIT(MYR_PART_QUANTISATION), &error)) !=
         MYR_RECORD_NONE;) {
        if (result == MYR_RECORD_DAMAGED) {
            append_within_reason(damage, myr_json_from_text(error.text));
            continue;
        }
        if (file->header.after_gap)
            append_within_reason(gaps, json_pack("[II]", (json_int_t)tick, (json_int_t)file->header.tick));
        tick = file->header.tick;
        myr_quantisation quantisation;
        myr_reader reader = myr_parts_reader(&file->parts, MYR_PART_QUANTISATION);
        if (!myr_quantisation_read(&quantisation, &reader)) continue;
        stride = MYR_MAX(stride, quantisation.stride);
        tolerance_px = MYR_MAX(tolerance_px, quantisation.tolerance_px);
    }
    json_object_set_new(description, "sampled_every", json_integer(stride));
    json_object_set_new(description, "tolerance_px", json_integer(tolerance_px));
    json_object_set_new(description, "gaps", gaps);
    json_object_set_new(description, "damage", damage);
}

static void describe_people(myr_matchfile *file, json_t *description) {
    myr_recorded_seats seats;
    myr_scoreboard scoreboard;
    myr_matchfile_last_players(file, &seats, &scoreboard);
    json_t *players = json_array();
    for (uint32_t index = 0; index < scoreboard.player_count; index++) {
        const myr_player *player = &scoreboard.players[index];
        json_array_append_new(players, json_pack("{so si sb sb si}", "name",
                                                 myr_json_from_text(seats.seats[index].name), "team",
                                                 player->team, "bot", player->bot != MYR_NO_BOT, "defeated",
                                                 player->defeated, "units", (int)player->units));
    }
    myr_outcome outcome = scoreboard.outcome;
    json_object_set_new(description, "players", players);
    json_object_set_new(description, "decided", json_boolean(outcome.decided));
    json_object_set_new(description, "winning_team",
                        outcome.decided && outcome.winning_team >= 0 ? json_integer(outcome.winning_team)
                                                                     : json_null());
}

static json_t *describe_time(int64_t unix_time) {
    time_t moment = (time_t)unix_time;
    struct tm utc;
    char text[64];
    if (!unix_time || !gmtime_r(&moment, &utc) || !strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &utc))
        return json_null();
    return json_string(text);
}

json_t *myr_describe_match(myr_matchfile *file) {
    const myr_match_about *about = &file->about;
    json_t *description = json_object();
    json_object_set_new(description, "ticks", json_integer(file->last_tick));
    json_object_set_new(description, "complete", json_boolean(file->complete));
    json_object_set_new(description, "first_tick",
                        json_integer(file->checkpoint_count ? file->checkpoints[0].tick : 0));
    json_object_set_new(description, "bytes", json_integer((json_int_t)file->size));
    json_object_set_new(description, "full_states", json_integer(file->checkpoint_count));
    json_object_set_new(description, "title", myr_json_from_text(about->title));
    json_object_set_new(description, "map", myr_json_from_text(about->map_name));
    json_object_set_new(description, "fog", json_boolean(about->fog));
    json_object_set_new(description, "release", myr_json_from_text(about->release));
    json_object_set_new(description, "started", describe_time(about->started));
    describe_people(file, description);
    survey_records(file, description);
    return description;
}

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text && *text ? text : "-";
}

static long long count_of(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static bool holds(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

static void print_people(const json_t *description) {
    const json_t *players = json_object_get(description, "players");
    for (size_t index = 0; index < json_array_size(players); index++) {
        const json_t *player = json_array_get(players, index);
        printf("player %-3zu %s: team %lld, %lld units%s%s\n", index, text_of(player, "name"),
               count_of(player, "team"), count_of(player, "units"), holds(player, "bot") ? ", a bot" : "",
               holds(player, "defeated") ? ", defeated" : "");
    }
    if (json_is_integer(json_object_get(description, "winning_team")))
        printf("outcome    team %lld won\n", count_of(description, "winning_team"));
    else
        printf("outcome    %s\n", holds(description, "decided") ? "a draw" : "not decided");
}

void myr_match_description_print(const json_t *description) {
    long long seconds = count_of(description, "ticks") / MYR_TICK_HZ;
    printf("match      %s, map %s%s\n", text_of(description, "title"), text_of(description, "map"),
           holds(description, "fog") ? ", with fog" : "");
    printf("started    %s, by release %s\n", text_of(description, "started"),
           text_of(description, "release"));
    printf("ticks      %lld (%lld:%02lld), recorded from tick %lld\n", count_of(description, "ticks"),
           seconds / 60, seconds % 60, count_of(description, "first_tick"));
    printf("complete   %s\n", holds(description, "complete") ? "yes" : "no");
    printf("size       %.2f MB, with %lld full states\n", (double)count_of(description, "bytes") / 1e6,
           count_of(description, "full_states"));
    printf("positions  within %lld px, sampled at %g Hz\n", count_of(description, "tolerance_px"),
           MYR_TICK_HZ / (double)MYR_MAX(count_of(description, "sampled_every"), 1));
    print_people(description);
    size_t index;
    json_t *item;
    json_array_foreach(json_object_get(description, "gaps"), index, item)
        printf("gap        from tick %lld to %lld\n", json_integer_value(json_array_get(item, 0)),
               json_integer_value(json_array_get(item, 1)));
    json_array_foreach(json_object_get(description, "damage"), index, item)
        printf("damage     %s\n", json_string_value(item));
}
