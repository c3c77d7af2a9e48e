// A host's own maps and scenarios, and the rotation among them.
#include <string.h>

#include "tests/e2e/net/rig.h"

TestSuite(library, .fini = rig_clean_up);

static void write_map(const char *path, const char *name) {
    myr_scratch_write(
        path,
        myr_path_format("<map orientation='orthogonal' width='60' height='30' tilewidth='1' tileheight='1'>"
                        "<properties><property name='name' value='%s'/></properties><objectgroup>"
                        "<object type='start' x='10' y='15'/><object type='start' x='50' y='15'/>"
                        "<object type='resource' x='30' y='15'/></objectgroup></map>",
                        name)
            .text);
}

#define SHOWS(session, field, text) MYR_EVENTUALLY(strcmp(rig_lobby(session)->settings.field, text) == 0)

Test(library, hundreds_are_offered_by_name_and_broken_ones_are_left_out) {
    for (int i = 0; i < 300; i++)
        write_map(myr_path_format("club/maps/m%d.tmx", i).text, myr_path_format("Río %d", i).text);
    write_map("club/maps/duel.tmx", "");
    myr_scratch_write("club/maps/broken.tmx", "<map");
    myr_scratch_write("club/scenarios/small.json",
                      "{\"description\": \"Café\", \"map\": \"..\\\\maps\\\\m1.tmx\","
                      "\"units\": [{\"player\": 0, \"x\": 500, \"y\": 500}]}");
    rig_serve((myr_server_config){.setup.map = "m7",
                                  .lobby = {.library = "club", .name = "Club", .motd = "Fridays"}});
    myr_session *host = rig_join((myr_session_config){0});
    rig_await(host, MYR_EVENT_NOTICE, "Fridays");
    cr_assert_str_eq(rig_lobby(host)->server_name, "Club");
    SHOWS(host, map, "Río 7");
    static myr_lobby_choices choices;
    MYR_EVENTUALLY((myr_session_get_choices(host, &choices),
                    choices.map_count && strcmp(choices.maps[choices.map_count - 1].name, "Río 299") == 0));
    cr_assert_eq(choices.maps[choices.map_count - 1].seats, 2);
    cr_assert_str_eq(choices.maps[choices.map_count - 301].name, "duel.tmx");
    uint32_t games = 0;
    while (!choices.scenarios[games].is_workload) games++;
    cr_assert_str_eq(choices.scenarios[games - 1].description, "Café");

    ASK(host, .type = MYR_REQUEST_SETTINGS, .settings = {.scenario = "skirmish", .map = "M8"});
    SHOWS(host, map, "Río 8");
    ASK(host, .type = MYR_REQUEST_SETTINGS, .settings = {.scenario = "skirmish", .map = "broken"});
    rig_await(host, MYR_EVENT_DENIED, "no map");
    ASK(host, .type = MYR_REQUEST_SETTINGS, .settings = {.scenario = "skirmish", .map = "club/maps/m8.tmx"});
    rig_await(host, MYR_EVENT_DENIED, "no map");
    myr_scratch_write("club/maps/m9.tmx", "<map");
    ASK(host, .type = MYR_REQUEST_SETTINGS, .settings = {.scenario = "skirmish", .map = "m9"});
    cr_assert_null(strchr(rig_await(host, MYR_EVENT_DENIED, "m9.tmx").text, '/'));
}

Test(library, the_map_of_the_command_line_does_not_get_in_a_scenarios_way) {
    write_map("own/friday.tmx", "");
    rig_serve((myr_server_config){.setup.map = "own/friday.tmx", .lobby.admin_password = "a"});
    myr_session *host = rig_join((myr_session_config){.admin_password = "a"});
    SHOWS(host, map, "friday");
    ASK(host, .type = MYR_REQUEST_SETTINGS, .settings = {.scenario = "siege", .map = "friday"});
    SHOWS(host, scenario, "siege");
    ASK(host, .type = MYR_REQUEST_SETTINGS, .settings = {.scenario = "siege", .map = "friday.tmx"});
    cr_assert_null(strchr(rig_await(host, MYR_EVENT_DENIED, "off the map").text, '/'));
    ASK(host, .type = MYR_REQUEST_COMMAND, .text = "next map friday");
    SHOWS(host, map, "friday");
    SHOWS(host, scenario, "skirmish");
}

Test(library, the_rotation_goes_on_after_each_match_and_in_an_empty_lobby) {
    write_map("club/maps/friday.tmx", "");
    myr_scratch_write("club/maps/broken.tmx", "<map");
    rig_serve((myr_server_config){
        .setup.bots = 1,
        .lobby = {.library = "club", .rotation = "Friday, broken,random,siege", .admin_password = "a"}});
    myr_session *admin = rig_join((myr_session_config){.admin_password = "a"});
    SHOWS(admin, map, "friday");
    ASK(admin, .type = MYR_REQUEST_START);
    MYR_EVENTUALLY(rig_count_units(admin) > 0);
    ASK(admin, .type = MYR_REQUEST_COMMAND, .text = "end");
    SHOWS(admin, map, "random");
    rig_leave(admin);
    admin = rig_join((myr_session_config){.admin_password = "a"});
    SHOWS(admin, map, "random");
    ASK(admin, .type = MYR_REQUEST_START);
    MYR_EVENTUALLY(rig_count_units(admin) > 0);
    ASK(admin, .type = MYR_REQUEST_COMMAND, .text = "next map");
    SHOWS(admin, scenario, "siege");
    MYR_EVENTUALLY(rig_lobby(admin)->phase == MYR_PHASE_LOBBY);
    ASK(admin, .type = MYR_REQUEST_COMMAND, .text = "next map");
    SHOWS(admin, map, "friday");
    SHOWS(admin, scenario, "skirmish");
}
