// Messages past the encryption, from three clients to a real lobby and its matches. In the input each message
// is preceded by one that names its sender and how much time passes.
#include "server/lobby/delivery.h"
#include "server/lobby/members.h"
#include "server/lobby/phases.h"
#include "server/lobby/requests.h"
#include "shared/base/log.h"
#include "shared/transports/native/enet.h"
#include "tests/fuzz/fuzz.h"
#include "tests/shared/net/examples.h"

enum { CLIENTS = 3, MOST_MESSAGES = 40, MOST_UNITS = 40, STEP_MS = 100 };

static const myr_match_options match_options;
static uv_async_t wake;
static myr_peer *idle_peer; // of a transport that is never flushed

static void check_seats(myr_lobby *lobby) {
    uint32_t occupied = 0;
    MYR_EACH_MEMBER(member, lobby) {
        if (member->seat == MYR_SPECTATOR) continue;
        const myr_seat_state *seat = &lobby->seats[member->seat];
        MYR_ASSERT(member->seat < (int)lobby->seat_count && !(occupied >> member->seat & 1));
        MYR_ASSERT(seat->holder.has_token && !seat->closed && !seat->bot);
        occupied |= 1U << member->seat;
    }
}

// Whatever the server sends, a client must be able to read.
static void check_answers(myr_connection *connection) {
    static myr_server_message message;
    for (myr_reader reader; myr_message_buffer_take(&connection->link.outbox, &reader);)
        MYR_ASSERT(myr_server_message_read(&message, &reader));
}

static bool is_slow(const myr_client_message *message) {
    const myr_request *request = &message->request;
    return message->kind == MYR_CLIENT_REQUEST && request->type == MYR_REQUEST_SETTINGS &&
           (request->settings.units == 0 || request->settings.units > MOST_UNITS);
}

static void take(myr_lobby *lobby, myr_connection *connection, myr_reader *reader) {
    myr_client_message message;
    if (!myr_client_message_read(&message, reader)) {
        myr_listener_close(lobby->listener, connection, MYR_DISCONNECT_MALFORMED);
    } else if (connection->stage == MYR_CONNECTION_CLOSED && message.kind == MYR_CLIENT_JOIN) {
        *connection =
            (myr_connection){.stage = MYR_CONNECTION_JOINED, .budget = 50000, .link = {.peer = idle_peer}};
        myr_members_admit(lobby, connection, &message.join);
    } else if (connection->stage == MYR_CONNECTION_JOINED && !is_slow(&message)) {
        myr_requests_take(lobby, connection->owner, &message);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    myr_metrics *metrics = myr_metrics_create();
    myr_lobby *lobby = myr_lobby_create(&(myr_lobby_config){.options.admin_password = "a",
                                                            .setup = {.scenario = "idle", .units = 4},
                                                            .match = &match_options,
                                                            .metrics = metrics,
                                                            .wake = &wake},
                                        &(myr_error){0});
    MYR_REQUIRE(lobby && myr_lobby_open(lobby, &(myr_error){0}));
    // Listing the shipped maps would take most of the time.
    static myr_catalog_entry offers[] = {{.name = "idle", .source = "idle"},
                                         {.name = "war", .source = "war"},
                                         {.name = "charge", .source = "charge"},
                                         {.name = "crush", .source = "crush"},
                                         {.name = "duel", .source = "duel"}};
    lobby->catalog = (myr_catalog){.scenarios = {offers, 4}, .maps = {offers + 4, 1}};
    myr_connection connections[CLIENTS] = {0};
    myr_message_buffer input = {0};
    myr_message_buffer_put_bytes(&input, data, size);
    myr_reader heading;
    myr_reader message;
    for (int i = 0; i < MOST_MESSAGES && !lobby->is_stopping && myr_message_buffer_take(&input, &heading) &&
                    myr_message_buffer_take(&input, &message);
         i++) {
        lobby->now_ns = myr_ms_after(lobby->now_ns + 1, (uint64_t)(heading.data[0] / CLIENTS) * STEP_MS);
        take(lobby, &connections[heading.data[0] % CLIENTS], &message);
        myr_members_review(lobby);
        myr_phases_advance(lobby);
        myr_delivery_run(lobby);
        check_seats(lobby);
        for (int client = 0; client < CLIENTS; client++) check_answers(&connections[client]);
    }
    for (int client = 0; client < CLIENTS; client++)
        myr_listener_close(lobby->listener, &connections[client], MYR_DISCONNECT_LEAVING);
    myr_message_buffer_free(&input);
    lobby->catalog = (myr_catalog){0};
    myr_lobby_destroy(lobby);
    myr_metrics_destroy(metrics);
    return 0;
}

static void add(myr_message_buffer *seed, int client, int steps, myr_client_message message) {
    myr_message_buffer_put(seed, &(uint8_t){(uint8_t)(client + CLIENTS * steps)}, 1);
    myr_client_message_post(&message, seed);
}

static void add_request(myr_message_buffer *seed, int client, myr_request request) {
    add(seed, client, 0, (myr_client_message){.kind = MYR_CLIENT_REQUEST, .request = request});
}

static void make_seed(bool in_match) {
    static const myr_request commands[] = {{.text = "status"},     {.text = "pause"},   {.text = "speed 2"},
                                           {.text = "bot 1 hard"}, {.text = "free 1"},  {.text = "ban #2"},
                                           {.text = "bans"},       {.text = "next map"}};
    myr_message_buffer seed = {0};
    add(&seed, 0, 0,
        (myr_client_message){.kind = MYR_CLIENT_JOIN, .join = {.admin_password = "a", .seat = MYR_ANY_SEAT}});
    add(&seed, 1, 0, myr_example_client_message(MYR_CLIENT_JOIN));
    if (in_match) {
        add_request(&seed, 0, (myr_request){.type = MYR_REQUEST_START});
        add(&seed, 2, 40, myr_example_client_message(MYR_CLIENT_JOIN));
        for (myr_client_message_type kind = MYR_CLIENT_LOADED; kind > MYR_CLIENT_REQUEST; kind--)
            add(&seed, 0, 1, myr_example_client_message(kind));
    }
    myr_request request = myr_example_client_message(MYR_CLIENT_REQUEST).request;
    for (request.type = 0; request.type < MYR_REQUEST_COUNT; request.type++)
        if (request.type != MYR_REQUEST_KICK) add_request(&seed, 0, request);
    for (size_t i = 0; i < MYR_COUNT_OF(commands); i++) {
        request = commands[i];
        request.type = MYR_REQUEST_COMMAND;
        add_request(&seed, 0, request);
    }
    myr_fuzz_seed(seed.bytes.data, seed.bytes.size);
    myr_message_buffer_free(&seed);
}

void myr_fuzz_make_seeds(void) {
    myr_log_configure(MYR_LOG_OFF, MYR_LOG_TEXT);
    uv_async_init(uv_default_loop(), &wake, NULL);
    myr_transport *idle = myr_enet_open_client(NULL);
    idle_peer = idle->ops->connect(idle, myr_address_from_ipv4(0), 1, 0);
    myr_peer_disconnect(idle_peer, 0, false);
    make_seed(false);
    make_seed(true);
}
