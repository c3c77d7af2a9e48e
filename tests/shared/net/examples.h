// One message of every kind with all its fields in use, for tests and as seeds for fuzzing.
#pragma once

#include "shared/net/messages.h"

static inline myr_client_message myr_example_client_message(myr_client_message_type kind) {
    static const uint8_t stop_all[] = {0, 5, 5, 0, 0, 0};
    myr_client_message message = {.kind = kind};
    if (kind == MYR_CLIENT_JOIN)
        message.join = (myr_join){"Åsa", "open sesame", "", 1, MYR_TOKEN_IF_KNOWN, {{1, 2, 3}}};
    else if (kind == MYR_CLIENT_REQUEST)
        message.request = (myr_request){MYR_REQUEST_SETTINGS,
                                        1,
                                        2,
                                        "status",
                                        {"charge", "", 20, 7, 200, 500, 1, true, {1, {{"length", "short"}}}},
                                        {0}};
    else if (kind == MYR_CLIENT_ORDER)
        message.order = (myr_blob){stop_all, sizeof stop_all};
    else
        message.epoch = 1;
    return message;
}

static inline void myr_example_server_message(myr_server_message *message, myr_server_message_type kind) {
    *message = (myr_server_message){.kind = kind};
    switch (kind) {
    case MYR_SERVER_SEAT: message->grant = (myr_seat_grant){7, 1, {{9, 8, 7}}}; break;
    case MYR_SERVER_LOBBY:
        message->lobby =
            (myr_lobby_state){.phase = MYR_PHASE_PLAYING,
                              .countdown_seconds = 2,
                              .paused = true,
                              .speed_percent = 150,
                              .settings = {"skirmish", "duel", 10, UINT64_MAX, 200, 500, 2, true, {0}},
                              .mode_options = {1, {{"length", 2, 1, {"short", "long"}}}, 500, 2, {100, 1000}},
                              .server_name = "Club",
                              .is_locked = true,
                              .seat_count = 2,
                              .member_count = 2,
                              .seats = {{"", 3, MYR_HARD_BOT, .closed = true},
                                        {"Åsa", 1, 0, MYR_SCRIPT_SEAT, true, true, false, true}},
                              .members = {{7, "Åsa", 1, true, false, true, false, true},
                                          {9, "Ζωή", MYR_SPECTATOR, false, true, false, true, false}}};
        break;
    case MYR_SERVER_CHOICES:
        message->choices = (myr_choices_page){
            32, 1, 1, {{"brawl", "A fight.", 2, true, true}}, {{"duel", "Small.", 2, false, false}}};
        break;
    case MYR_SERVER_PICTURE:
        message->picture = (myr_scenario_picture){3, {true, {{1, 1, 7}, {MYR_SHOWS_HOLDER}}}};
        break;
    case MYR_SERVER_CHAT: message->chat = (myr_chat){"Åsa", "привет", 1, true, true}; break;
    case MYR_SERVER_MARK: message->mark = (myr_mark){1, 2, {{5 * MYR_PX, 0}, {0, 900 * MYR_PX}}}; break;
    case MYR_SERVER_FAREWELL:
    case MYR_SERVER_NOTICE:
    case MYR_SERVER_DENIED:
        *message = (myr_server_message){.kind = kind, .text = "only the host can do that"};
        break;
    case MYR_SERVER_OFFER: message->offer = (myr_match_offer){1, 3, {{4, 5}}}; break;
    case MYR_SERVER_CONTENT: message->content = (myr_blob){(const uint8_t *)"map", 3}; break;
    case MYR_SERVER_TICK_TIME: message->tick_microseconds = 6500; break;
    default:
        message->result =
            (myr_result){900,
                         {true, 1, 899},
                         2,
                         2,
                         {{"Bot 0", 0, true}, {"Åsa", 1, false}},
                         {{0, {{5, 0, 0, 0}, {6, 0, 0, 0}}}, {900, {{0, 1, 6, 70}, {4, 2, 4, 100000}}}}};
    }
}
