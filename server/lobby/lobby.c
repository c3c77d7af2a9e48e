#include "server/lobby/lobby.h"

#include "server/lobby/admin.h"
#include "server/lobby/delivery.h"
#include "server/lobby/idleness.h"
#include "server/lobby/members.h"
#include "server/lobby/monitoring.h"
#include "server/lobby/named_save.h"
#include "server/lobby/phases.h"
#include "server/lobby/requests.h"
#include "server/lobby/saving.h"
#include "server/lobby/seats.h"
#include "shared/base/memory.h"

#include <stdlib.h>

static void on_join(void *context, myr_connection *connection, const myr_join *join) {
    myr_lobby *lobby = context;
    uint64_t flushes_before = lobby->flushes_asked;
    myr_members_admit(lobby, connection, join);
    if (connection->owner) myr_saving_hold_answers(lobby, connection->owner, flushes_before);
}

static void on_message(void *context, myr_connection *connection, const myr_client_message *message) {
    myr_lobby *lobby = context;
    uint64_t flushes_before = lobby->flushes_asked;
    myr_requests_take(lobby, connection->owner, message);
    if (connection->owner) myr_saving_hold_answers(lobby, connection->owner, flushes_before);
}

static void on_feedback(void *context, myr_connection *connection, const uint8_t *packet, size_t size) {
    myr_lobby *lobby = context;
    const myr_member *member = connection->owner;
    if (member->load_state == MYR_LOAD_STREAMING)
        myr_streaming_pass_feedback(lobby->match->streaming, myr_member_slot(lobby, member), packet, size);
}

static void on_closed(void *lobby, myr_connection *connection, myr_disconnect_reason reason) {
    myr_members_remove(lobby, connection->owner, reason);
}

static void apply_defaults(myr_lobby_options *options) {
    if (!options->budget_kbps) options->budget_kbps = MYR_DEFAULT_BUDGET_KBPS;
    options->budget_kbps = MYR_CLAMP(options->budget_kbps, MYR_SMALLEST_BUDGET_KBPS, MYR_LARGEST_BUDGET_KBPS);
    if (!options->speed_percent) options->speed_percent = MYR_NORMAL_SPEED;
    if (!options->loading_seconds) options->loading_seconds = MYR_MAX_LOADING_SECONDS;
}

static bool create_listener(myr_lobby *lobby, myr_error *error) {
    const myr_lobby_config *config = &lobby->config;
    lobby->bans = myr_bans_load(config->bans_path, error);
    if (!lobby->bans) return false;
    lobby->listener = myr_listener_create(
        &(myr_listener_config){.budget = config->options.budget_kbps * 1000,
                               .key_path = config->key_path,
                               .bans = lobby->bans,
                               .metrics = config->metrics,
                               .handlers = {lobby, on_join, on_message, on_feedback, on_closed}},
        error);
    myr_passwords_set(&lobby->passwords, MYR_JOIN_PASSWORD, config->options.password);
    myr_passwords_set(&lobby->passwords, MYR_ADMIN_PASSWORD, config->options.admin_password);
    return lobby->listener;
}

myr_lobby *myr_lobby_create(const myr_lobby_config *config, myr_error *error) {
    MYR_ASSERT(config->options.skip_lobby || !config->match->offline);
    myr_lobby *lobby = MYR_NEW(myr_lobby);
    lobby->config = *config;
    apply_defaults(&lobby->config.options);
    if (config->match->offline || create_listener(lobby, error)) return lobby;
    myr_lobby_destroy(lobby);
    return NULL;
}

void myr_lobby_destroy(myr_lobby *lobby) {
    if (!lobby) return;
    if (lobby->match) myr_match_close(lobby->match, &lobby->failure);
    myr_named_save_finish(lobby);
    myr_listener_destroy(lobby->listener);
    myr_bans_destroy(lobby->bans);
    myr_catalog_free(&lobby->catalog);
    free(lobby->rotation.steps);
    myr_writer_free(&lobby->coded_state);
    myr_writer_free(&lobby->console_answers);
    free(lobby);
}

myr_listener *myr_lobby_listener(const myr_lobby *lobby) {
    return lobby->listener;
}

bool myr_lobby_open(myr_lobby *lobby, myr_error *error) {
    return myr_phases_begin(lobby, error);
}

void myr_lobby_limit_to_one_match(myr_lobby *lobby) {
    lobby->plays_one_match = true;
}

void myr_lobby_stop_when_unused(myr_lobby *lobby) {
    lobby->stops_when_unused = true;
}

void myr_lobby_start(myr_lobby *lobby) {
    if (lobby->match) myr_match_launch(lobby->match);
}

bool myr_lobby_update(myr_lobby *lobby) {
    lobby->now_ns = myr_now_ns();
    if (lobby->listener && myr_listener_receive(lobby->listener)) uv_async_send(lobby->config.wake);
    myr_idleness_review(lobby);
    myr_members_review(lobby);
    bool goes_on = myr_phases_advance(lobby);
    myr_saving_update(lobby);
    if (!lobby->listener) return goes_on;
    myr_requests_send_refusals(lobby);
    myr_delivery_run(lobby);
    myr_listener_flush(lobby->listener);
    return goes_on;
}

void myr_lobby_publish_metrics(myr_lobby *lobby) {
    myr_monitoring_update(lobby);
}

bool myr_lobby_run_command(myr_lobby *lobby, const char *line, myr_error *error) {
    lobby->now_ns = myr_now_ns();
    uint64_t flushes_before = lobby->flushes_asked;
    myr_sides sides = myr_seats_get_sides(lobby);
    bool is_done = myr_admin_run(lobby, NULL, line, error);
    myr_seats_clear_ready_if_changed(lobby, &sides, NULL);
    myr_saving_hold_answers(lobby, NULL, flushes_before);
    return is_done;
}

void myr_lobby_stop(myr_lobby *lobby) {
    lobby->is_stopping = true;
    uv_async_send(lobby->config.wake);
}

uint32_t myr_lobby_free_seats(const myr_lobby *lobby) {
    uint32_t count = 0;
    for (int seat = 0; seat < (int)lobby->seat_count; seat++) count += myr_seat_is_free(lobby, seat);
    return count;
}

bool myr_lobby_has_been_used(const myr_lobby *lobby) {
    return lobby->has_seated_anyone || lobby->phase == MYR_PHASE_PLAYING ||
           (lobby->match && !lobby->match->scenario) || lobby->config.match->resume_path;
}

bool myr_lobby_ended_well(const myr_lobby *lobby, myr_error *error) {
    if (lobby->failed) *error = lobby->failure;
    return !lobby->failed;
}
