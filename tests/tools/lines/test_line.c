#include "tools/lines/line.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "tools/lines/line_reader.h"

static myr_defs *defs;
static myr_map *map;
static myr_bot_line line;
static myr_error error;

static void load(void) {
    defs = myr_defs_load(NULL, &error);
    map = myr_map_open_ground(20000, 10000);
    cr_assert(defs, "%s", error.text);
}

static void unload(void) {
    free(defs);
    myr_map_destroy(map);
}

TestSuite(line, .init = load, .fini = unload);

// With ' for ", to keep the cases readable.
static bool parse(const char *quoted) {
    char text[256];
    size_t size = 0;
    for (; quoted[size]; size++) text[size] = (char)(quoted[size] == '\'' ? '"' : quoted[size]);
    myr_line_context context = {defs, map, .seat = 1, .settings = {.scenario = "skirmish", .seed = 5}};
    return myr_bot_line_parse(text, size, &context, &line, &error);
}

Test(line, orders_carry_every_field) {
    const myr_order *order = &line.order;
    cr_assert(parse(
        "{'do':'Attack-Move','BOX':[5e3,5000.0,-10,0],'only':'army','x':900,'y':400.5,'queue':true}\r"));
    cr_assert(order->verb == MYR_ATTACK_MOVE && order->selector == MYR_BY_BOX &&
              order->filter == MYR_ONLY_ARMY);
    cr_assert(order->box.low.x == -10 * MYR_PX && order->box.high.y == 5000 * MYR_PX);
    cr_assert(order->point.y == 801 * MYR_PX / 2 && order->queue && !order->in_line);

    cr_assert(parse("{'do':'move','ids':[7,4294967295],'x':1,'y':2,'line_to':[3,4],'keep_pace':true}"));
    cr_assert(order->id_count == 2 && order->ids[1] == UINT32_MAX && order->keep_pace && !order->queue);
    cr_assert(order->in_line && order->line_end.x == 3 * MYR_PX);

    cr_assert(parse("{'do':'produce','group':9,'type':'scout','count':3}"));
    cr_assert(order->selector == MYR_BY_GROUP && order->subject == 9 && order->number == 3);
    cr_assert_eq(order->kind, myr_defs_find(defs, "scout"));
}

Test(line, requests_default_to_what_holds_now) {
    const myr_request *request = &line.request;
    cr_assert(parse("{'do':'team','team':3}") && request->seat == 1 && request->number == 3);
    cr_assert(parse("{'do':'settings','income':200,'fog':'off'}") && request->settings.income_percent == 200);
    cr_assert(request->settings.fog == 2 && request->settings.seed == 5);
    cr_assert_str_eq(request->settings.scenario, "skirmish");
    cr_assert(parse("{'do':'speed','speed':0.5}") && request->number == MYR_SLOWEST_SPEED);
}

Test(line, any_line_may_name_its_seat) {
    cr_assert(parse("{'do':'units'}") && line.seat == 1);
    cr_assert(parse("{'As':0,'do':'stop','all':true}") && line.seat == 0);
    cr_assert(parse("{'do':'chat','text':'hi','as':'Spectator'}") && line.seat == MYR_SPECTATOR);
    cr_assert(parse("{'do':'grid','as':null,'columns':8}") && line.seat == 1 && line.grid.rows == 8);
}

Test(line, errors_name_their_cause) {
    const char *cases[][2] = {
        {"", "empty"},
        {"[]", "expected an object"},
        {"{}", "\"do\" is missing"},
        {"{'do':'fly'}", "no order \"fly\""},
        {"{'do':'set-bot','all':true}", "no order \"set-bot\""},
        {"{'do':'units','player':1}", "unknown key \"player\""},
        {"{'do':'stop'}", "name the units"},
        {"{'do':'stop','ids':[1],'all':true}", "name the units"},
        {"{'do':'stop','ids':[1,-1]}", "ids[1]"},
        {"{'do':'stop','box':[1,2,3]}", "box: expected a list of 4"},
        {"{'do':'stop','group':10}", "group: 10 is outside"},
        {"{'do':'move','all':true,'x':'east','y':1}", "x: expected a number"},
        {"{'do':'move','all':true,'x':1,'y':10001}", "y: 10001 is outside"},
        {"{'do':'move','all':true,'x':1,'y':1,'qeue':true}", "unknown key \"qeue\""},
        {"{'do':'attack','all':true}", "\"target\" is missing"},
        {"{'do':'build','all':true,'type':'tank','x':1,'y':1}", "is for produce"},
        {"{'do':'produce','all':true,'type':'tnak'}", "no kind \"tnak\""},
        {"{'do':'produce','all':true,'only':'factory','type':'tank'}", "only:"},
        {"{'do':'units','as':16}", "as: "},
        {"{'do':'units','as':0,'AS':1}", "unknown key"},
        {"{'do':'reset','seed':-1}", "seed: -1 is outside"},
        {"{'do':'grid','columns':513}", "columns: 513 is outside"},
        {"{'do':'grid','box':[5,0,5,9]}", "a width and a height"},
        {"{'do':'speed','speed':5}", "speed: 5 is outside"},
        {"{'do':'bot','seat':0,'level':'godlike'}", "no \"godlike\""},
    };
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++)
        cr_assert(!parse(cases[i][0]) && strstr(error.text, cases[i][1]), "%s gave: %s", cases[i][0],
                  error.text);
}

static bool parse_ids(uint32_t count) {
    myr_writer text = {0};
    myr_write_format(&text, "{\"do\":\"stop\",\"ids\":[1");
    for (uint32_t i = 1; i < count; i++) myr_write_bytes(&text, ",1", 2);
    myr_write_format(&text, "]}");
    bool parsed = myr_bot_line_parse((char *)text.data, text.size,
                                     &(myr_line_context){.defs = defs, .map = map}, &line, &error);
    myr_writer_free(&text);
    return parsed;
}

Test(line, ids_have_a_limit) {
    cr_assert(parse_ids(MYR_MAX_BOT_LINE_IDS));
    cr_assert(!parse_ids(MYR_MAX_BOT_LINE_IDS + 1) && strstr(error.text, "limit"));
}

Test(line, an_endless_line_takes_bounded_memory_and_spares_the_next) {
    FILE *file = tmpfile();
    fprintf(file, "%*s\nnext\nlast, without an end", 5 * MYR_MAX_BOT_LINE_BYTES, "");
    rewind(file);
    myr_line_reader reader = {.descriptor = fileno(file)};
    size_t sizes[4], count = 0;
    while (!reader.ended) {
        myr_line_reader_fill(&reader, 0);
        while (count < 4 && myr_line_reader_next(&reader, &sizes[count])) count++;
    }
    cr_assert(count == 3 && sizes[0] > MYR_MAX_BOT_LINE_BYTES && sizes[1] == 4 && sizes[2] == 20);
    cr_assert_lt(reader.held.capacity, 3 * (size_t)MYR_MAX_BOT_LINE_BYTES);
    myr_line_reader_free(&reader);
    fclose(file);
}
