#include "tests/fuzz/fuzz.h"
#include "tools/lines/line.h"

static myr_line_context context;

// Whatever the bot accepts, the server must be able to read.
static void check_order(myr_order order) {
    static myr_id ids[MYR_MAX_ORDER_IDS];
    order.id_count = MYR_MIN(order.id_count, MYR_MAX_ORDER_IDS);
    myr_writer writer = {0};
    myr_order_write(&order, &writer);
    myr_reader reader = myr_reader_over(writer.data, writer.size);
    MYR_ASSERT(myr_order_read(&order, ids, &reader));
    myr_writer_free(&writer);
}

static void check_request(myr_request request) {
    myr_writer writer = {0};
    myr_request_write(&request, &writer);
    myr_reader reader = myr_reader_over(writer.data, writer.size);
    myr_request_read(&request, &reader);
    MYR_ASSERT(!reader.failed);
    myr_writer_free(&writer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static myr_bot_line line;
    myr_error error;
    myr_bot_line_parse((const char *)data, size, &(myr_line_context){.seat = MYR_SPECTATOR}, &line, &error);
    if (!myr_bot_line_parse((const char *)data, size, &context, &line, &error)) return 0;
    if (line.type == MYR_LINE_ORDER) check_order(line.order);
    if (line.type == MYR_LINE_REQUEST) check_request(line.request);
    return 0;
}

void myr_fuzz_make_seeds(void) {
    myr_error error;
    context =
        (myr_line_context){.defs = myr_defs_load(NULL, &error), .map = myr_map_open_ground(20000, 10000)};
    MYR_ASSERT(context.defs);
    const char *lines[] = {
        "{\"do\":\"units\"}",
        "{\"do\":\"reset\",\"seed\":5}",
        "{\"do\":\"events\",\"as\":\"spectator\"}",
        "{\"do\":\"grid\",\"as\":1,\"columns\":8,\"rows\":4,\"box\":[0,0,900,400]}",
        "{\"do\":\"wait\",\"ticks\":30}",
        "{\"do\":\"view\",\"view\":\"0,0,4000,3000\"}",
        "{\"do\":\"site\",\"type\":\"tower\",\"x\":900,\"y\":400}",
        "{\"do\":\"move\",\"ids\":[7,9],\"x\":900,\"y\":400,\"line_to\":[900,4000],\"keep_pace\":true}",
        "{\"do\":\"attack-move\",\"box\":[0,0,5000,5000],\"only\":\"army\",\"x\":900,\"y\":400,\"queue\":"
        "true}",
        "{\"do\":\"guard\",\"group\":3,\"only\":\"scout\",\"target\":4194305}",
        "{\"do\":\"set-group\",\"selection\":true,\"number\":2}",
        "{\"do\":\"build\",\"all\":true,\"only\":\"idle-builders\",\"type\":\"factory\",\"x\":1e3,\"y\":1e3}",
        "{\"do\":\"produce\",\"all\":true,\"type\":\"tank\",\"count\":3}",
        "{\"do\":\"set-repeat\",\"all\":true,\"on\":false}",
        "{\"do\":\"chat\",\"text\":\"gl hf\"}",
        "{\"do\":\"seat\",\"spectate\":true}",
        "{\"do\":\"team\",\"seat\":1,\"team\":0}",
        "{\"do\":\"bot\",\"seat\":1,\"level\":\"hard\"}",
        "{\"do\":\"speed\",\"speed\":2.5}",
        "{\"do\":\"kick\",\"member\":2}",
        "{\"do\":\"settings\",\"scenario\":\"brawl\",\"units\":500,\"income\":200,\"unit_cap\":900,\"fog\":"
        "\"on\"}",
    };
    for (size_t i = 0; i < MYR_COUNT_OF(lines); i++) myr_fuzz_seed_text(lines[i]);
}
