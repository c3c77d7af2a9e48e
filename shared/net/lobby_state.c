#include "shared/net/lobby_state.h"

#include <string.h>

#include "shared/map/map.h"
#include "shared/net/coding.h"

enum { FOG_CHOICES = 3, MOST_MARK_PX = MYR_MAX_MAP_TILES * MYR_TILE_PX };

const myr_lobby_member *myr_lobby_state_find(const myr_lobby_state *lobby, uint32_t id) {
    for (uint32_t i = 0; i < lobby->member_count; i++)
        if (lobby->members[i].id == id) return &lobby->members[i];
    return NULL;
}

const char *myr_phase_name(myr_phase phase) {
    static const char *const names[MYR_PHASE_COUNT] = {"lobby", "countdown", "waiting", "playing"};
    return names[phase];
}

static void write_settings(const myr_lobby_settings *settings, myr_writer *writer) {
    myr_write_text(writer, settings->scenario);
    myr_write_text(writer, settings->map);
    myr_write_varint(writer, settings->units);
    myr_write_varint(writer, settings->seed);
    myr_write_varint(writer, settings->income_percent);
    myr_write_varint(writer, settings->unit_cap);
    myr_write_varint(writer, settings->fog);
    myr_write_u8(writer, settings->allow_spectators);
    myr_write_varint(writer, settings->choices.count);
    for (uint32_t i = 0; i < settings->choices.count; i++) {
        myr_write_text(writer, settings->choices.list[i].name);
        myr_write_text(writer, settings->choices.list[i].choice);
    }
}

static void read_settings(myr_lobby_settings *settings, myr_reader *reader) {
    myr_read_clean_text(reader, settings->scenario, sizeof settings->scenario);
    myr_read_clean_text(reader, settings->map, sizeof settings->map);
    settings->units = myr_read_count(reader);
    settings->seed = myr_read_varint(reader);
    settings->income_percent = myr_read_count(reader);
    settings->unit_cap = myr_read_count(reader);
    settings->fog = (uint8_t)myr_read_below(reader, FOG_CHOICES);
    settings->allow_spectators = myr_read_flag(reader);
    settings->choices = (myr_option_choices){.count = myr_read_below(reader, MYR_MAX_OPTIONS + 1)};
    for (uint32_t i = 0; i < settings->choices.count; i++) {
        myr_read_clean_text(reader, settings->choices.list[i].name, MYR_MAX_LABEL_BYTES);
        myr_read_clean_text(reader, settings->choices.list[i].choice, MYR_MAX_LABEL_BYTES);
    }
}

static void write_seat(const myr_lobby_seat *seat, myr_writer *writer) {
    myr_write_text(writer, seat->name);
    myr_write_u8(writer, seat->team);
    myr_write_u8(writer, seat->bot);
    myr_write_u8(writer, seat->role);
    myr_write_u8(writer,
                 (uint8_t)(seat->held | seat->connected << 1 | seat->closed << 2 | seat->has_army << 3));
}

static void read_seat(myr_lobby_seat *seat, myr_reader *reader) {
    myr_read_clean_text(reader, seat->name, sizeof seat->name);
    seat->team = (uint8_t)myr_read_below(reader, MYR_MAX_PLAYERS);
    seat->bot = (uint8_t)myr_read_below(reader, MYR_RUSH_BOT + 1);
    seat->role = (uint8_t)myr_read_below(reader, MYR_SEAT_ROLES);
    uint8_t flags = myr_read_u8(reader);
    seat->held = flags & 1;
    seat->connected = flags & 2;
    seat->closed = flags & 4;
    seat->has_army = flags & 8;
}

static void write_member(const myr_lobby_member *member, myr_writer *writer) {
    myr_write_varint(writer, member->id);
    myr_write_text(writer, member->name);
    myr_write_seat(writer, member->seat);
    myr_write_u8(writer, (uint8_t)(member->ready | member->loaded << 1 | member->wants_pause << 2 |
                                   member->is_host << 3 | member->is_admin << 4));
}

static void read_member(myr_lobby_member *member, myr_reader *reader) {
    member->id = myr_read_count(reader);
    myr_read_clean_text(reader, member->name, sizeof member->name);
    member->seat = myr_read_seat(reader);
    uint8_t flags = myr_read_u8(reader);
    member->ready = flags & 1;
    member->loaded = flags & 2;
    member->wants_pause = flags & 4;
    member->is_host = flags & 8;
    member->is_admin = flags & 16;
}

void myr_lobby_state_write(const myr_lobby_state *lobby, myr_writer *writer) {
    myr_write_u8(writer, lobby->phase);
    myr_write_u8(writer, lobby->countdown_seconds);
    myr_write_u8(writer, lobby->paused);
    myr_write_varint(writer, lobby->speed_percent);
    write_settings(&lobby->settings, writer);
    myr_write_varint(writer, lobby->seat_count);
    for (uint32_t i = 0; i < lobby->seat_count; i++) write_seat(&lobby->seats[i], writer);
    myr_write_varint(writer, lobby->member_count);
    for (uint32_t i = 0; i < lobby->member_count; i++) write_member(&lobby->members[i], writer);
    myr_write_text(writer, lobby->server_name);
    myr_write_text(writer, lobby->description);
    myr_write_u8(writer, lobby->is_locked);
    myr_mode_options_write(&lobby->mode_options, writer);
}

void myr_lobby_state_read(myr_lobby_state *lobby, myr_reader *reader) {
    *lobby = (myr_lobby_state){0};
    lobby->phase = (uint8_t)myr_read_below(reader, MYR_PHASE_COUNT);
    lobby->countdown_seconds = myr_read_u8(reader);
    lobby->paused = myr_read_flag(reader);
    lobby->speed_percent = (uint16_t)myr_read_below(reader, MYR_FASTEST_SPEED + 1);
    if (lobby->speed_percent < MYR_SLOWEST_SPEED) reader->failed = true;
    read_settings(&lobby->settings, reader);
    lobby->seat_count = myr_read_below(reader, MYR_MAX_PLAYERS + 1);
    for (uint32_t i = 0; i < lobby->seat_count; i++) read_seat(&lobby->seats[i], reader);
    lobby->member_count = myr_read_below(reader, MYR_MAX_MEMBERS + 1);
    for (uint32_t i = 0; i < lobby->member_count; i++) {
        read_member(&lobby->members[i], reader);
        if (lobby->members[i].seat >= (int)lobby->seat_count) reader->failed = true;
    }
    myr_read_clean_text(reader, lobby->server_name, sizeof lobby->server_name);
    myr_read_clean_text(reader, lobby->description, sizeof lobby->description);
    lobby->is_locked = myr_read_flag(reader);
    myr_mode_options_read(&lobby->mode_options, reader);
}

static void write_choice_list(const myr_lobby_choice *choices, uint32_t count, myr_writer *writer) {
    myr_write_varint(writer, count);
    for (uint32_t i = 0; i < count; i++) {
        myr_write_text(writer, choices[i].name);
        myr_write_text(writer, choices[i].description);
        myr_write_varint(writer, choices[i].seats);
        myr_write_u8(writer, choices[i].sized);
        myr_write_u8(writer, choices[i].is_workload);
    }
}

static uint32_t read_choice_list(myr_lobby_choice *choices, myr_reader *reader) {
    uint32_t count = myr_read_below(reader, MYR_CHOICES_PER_PAGE + 1);
    for (uint32_t i = 0; i < count; i++) {
        myr_read_clean_text(reader, choices[i].name, sizeof choices[i].name);
        myr_read_clean_text(reader, choices[i].description, sizeof choices[i].description);
        choices[i].seats = myr_read_below(reader, MYR_MAX_PLAYERS + 1);
        choices[i].sized = myr_read_flag(reader);
        choices[i].is_workload = myr_read_flag(reader);
    }
    return count;
}

void myr_choices_page_write(const myr_choices_page *page, myr_writer *writer) {
    myr_write_varint(writer, page->first);
    write_choice_list(page->scenarios, page->scenario_count, writer);
    write_choice_list(page->maps, page->map_count, writer);
}

void myr_choices_page_read(myr_choices_page *page, myr_reader *reader) {
    page->first = myr_read_below(reader, MYR_MAX_LOBBY_CHOICES - MYR_CHOICES_PER_PAGE + 1);
    page->scenario_count = read_choice_list(page->scenarios, reader);
    page->map_count = read_choice_list(page->maps, reader);
}

void myr_lobby_choices_add_page(myr_lobby_choices *choices, const myr_choices_page *page) {
    memcpy(choices->scenarios + page->first, page->scenarios, page->scenario_count * sizeof *page->scenarios);
    memcpy(choices->maps + page->first, page->maps, page->map_count * sizeof *page->maps);
    if (page->scenario_count || !page->first) choices->scenario_count = page->first + page->scenario_count;
    if (page->map_count || !page->first) choices->map_count = page->first + page->map_count;
}

void myr_mark_write(const myr_mark *mark, myr_writer *writer) {
    myr_write_seat(writer, mark->seat);
    myr_write_varint(writer, mark->count);
    for (const myr_point *it = mark->points; it < mark->points + mark->count; it++) {
        myr_write_varint(writer, (uint32_t)MYR_CLAMP(it->x / MYR_PX, 0, MOST_MARK_PX));
        myr_write_varint(writer, (uint32_t)MYR_CLAMP(it->y / MYR_PX, 0, MOST_MARK_PX));
    }
}

void myr_mark_read(myr_mark *mark, myr_reader *reader) {
    mark->seat = myr_read_seat(reader);
    mark->count = myr_read_below(reader, MYR_MAX_MARK_POINTS + 1);
    reader->failed |= !mark->count;
    for (myr_point *it = mark->points; it < mark->points + mark->count; it++) {
        it->x = (myr_fixed)myr_read_below(reader, MOST_MARK_PX + 1) * MYR_PX;
        it->y = (myr_fixed)myr_read_below(reader, MOST_MARK_PX + 1) * MYR_PX;
    }
}

void myr_request_write(const myr_request *request, myr_writer *writer) {
    myr_write_u8(writer, request->type);
    myr_write_u8(writer, (uint8_t)request->seat);
    myr_write_u32(writer, request->number);
    myr_write_text(writer, request->text);
    if (request->type == MYR_REQUEST_SETTINGS) write_settings(&request->settings, writer);
    if (request->type == MYR_REQUEST_MARK) myr_mark_write(&request->mark, writer);
}

// A seat or a number out of range is a request to deny, not a malformed one. A password must stay as it is.
void myr_request_read(myr_request *request, myr_reader *reader) {
    *request = (myr_request){0};
    request->type = (uint8_t)myr_read_below(reader, MYR_REQUEST_COUNT);
    request->seat = (int8_t)myr_read_u8(reader);
    request->number = myr_read_u32(reader);
    if (request->type == MYR_REQUEST_LOGIN)
        myr_read_text(reader, request->text, sizeof request->text);
    else
        myr_read_clean_text(reader, request->text, sizeof request->text);
    if (request->type == MYR_REQUEST_SETTINGS) read_settings(&request->settings, reader);
    if (request->type == MYR_REQUEST_MARK) myr_mark_read(&request->mark, reader);
}

const char *myr_seat_title(const char *name, uint8_t bot_level) {
    static const char *const bots[] = {NULL, "Easy bot", "Normal bot", "Hard bot", "Rush bot"};
    if (*name) return name;
    return bot_level < MYR_COUNT_OF(bots) ? bots[bot_level] : "Bot";
}

const char *myr_role_title(uint8_t role) {
    static const char *const titles[MYR_SEAT_ROLES] = {
        [MYR_SCRIPT_SEAT] = "Script", [MYR_NEUTRAL_SEAT] = "Neutral"};
    return titles[role];
}
