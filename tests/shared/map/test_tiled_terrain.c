// Terrain that shows in Tiled without being a plain property of a tile in its cell.
#include <criterion/criterion.h>
#include <string.h>

#include "tests/shared/map/reading.h"
#include "tests/support/scratch.h"

#define PROPERTIES(content) "<properties>" content "</properties>"
#define WALL PROPERTIES("<property name='terrain' value='wall'/>")
#define HEAD "<map orientation='orthogonal' width='4' height='3' tilewidth='10' tileheight='10'>"
#define TILESET(attributes, content) "<tileset firstgid='1' " attributes ">" content "</tileset>"
#define CELL(gid)                                                                                            \
    "<layer width='4' height='3'><data encoding='csv'>0,0,0,0,0,0,0,0,0," gid ",0,0</data></layer></map>"
#define ONE_TILE(content) HEAD TILESET("", "<tile id='0'" content "</tile>") CELL("1")
#define OBJECT(tileset, object)                                                                              \
    HEAD tileset "<objectgroup><object id='7' " object "</object></objectgroup></map>"
#define NUMBERED(number)                                                                                     \
    ">" PROPERTIES("<property name='terrain' type='int' propertytype='Kind' value='" number "'/>")

static void write_project(const char *path) {
    myr_scratch_write(
        path, "{\"propertyTypes\": ["
              "{\"name\": \"Kind\", \"type\": \"enum\", \"storageType\": \"int\", \"values\": [\"Wall\", "
              "\"Water\"]},"
              "{\"name\": \"Cliff\", \"type\": \"class\", \"members\": ["
              "  {\"name\": \"terrain\", \"type\": \"int\", \"propertyType\": \"Kind\", \"value\": 0}]},"
              "{\"name\": \"Loop\", \"type\": \"class\", \"members\": ["
              "  {\"name\": \"next\", \"type\": \"class\", \"propertyType\": \"Loop\", \"value\": {}}]}]}");
}

Test(tiled_terrain, classes_and_enums_come_from_the_project_file) {
    expect_refusal(ONE_TILE(NUMBERED("1")), ".tiled-project");
    write_project("game.tiled-project");
    expect_tiles(read_map(ONE_TILE(" type='Cliff'>")), "..../..../.#..");
    expect_tiles(read_map(ONE_TILE(" class='Cliff'" NUMBERED("1"))), "..../..../.~..");
    expect_tiles(read_map(HEAD TILESET("class='Cliff'", "") CELL("1")), "..../..../.#..");
    expect_tiles(read_map(ONE_TILE(" type='Loop'>")), "..../..../....");
    expect_refusal(ONE_TILE(NUMBERED("2")), "no such value");
    myr_scratch_write("game.tiled-project", "{");
    expect_refusal(ONE_TILE(">"), "game.tiled-project");
}

Test(tiled_terrain, a_value_of_a_class_holds_it) {
    write_project("cartes été/game.tiled-project");
    expect_tiles(read_map(ONE_TILE(">" PROPERTIES("<property name='g' type='class'>" WALL "</property>"))),
                 "..../..../.#..");
    expect_tiles(read_map(ONE_TILE(">" PROPERTIES("<property name='g' type='class' propertytype='Cliff'/>"))),
                 "..../..../.#..");
    myr_scratch_write("cartes été/sets/rock.tsj",
                      "{\"properties\": [{\"name\": \"g\", \"type\": \"class\", "
                      "\"propertytype\": \"Cliff\", \"value\": {\"terrain\": 1}}]}");
    expect_tiles(read_map(HEAD "<tileset firstgid='1' source='sets\\rock.tsj'/>" CELL("1")),
                 "..../..../.~..");
}

Test(tiled_terrain, a_tile_covers_the_cells_that_its_picture_does) {
    expect_tiles(read_map(HEAD TILESET("tilewidth='30' tileheight='20'", WALL) CELL("1")), "..../.###/.###");
    expect_tiles(read_map(HEAD TILESET("tilewidth='30' tileheight='20'", WALL) CELL("536870913")),
                 ".##./.##./.##.");
    expect_tiles(read_map(HEAD TILESET("tilewidth='30' tilerendersize='grid'", WALL) CELL("1")),
                 "..../..../.#..");
    expect_tiles(read_map(HEAD TILESET("tilewidth='2' tileheight='2'", WALL) CELL("1")), "..../..../.#..");
    expect_tiles(read_map(HEAD TILESET("", "<tileoffset x='-10' y='-20'/>" WALL) CELL("1")),
                 "#.../..../....");
    expect_tiles(read_map(ONE_TILE("><image width='10' height='900'/>" WALL)), ".#../.#../.#..");
}

Test(tiled_terrain, an_object_gives_terrain_to_what_it_covers) {
    expect_tiles(read_map(OBJECT(TILESET("", WALL), "gid='1' x='10' y='20' width='20' height='20'>")),
                 ".##./.##./....");
    expect_tiles(read_map(OBJECT(TILESET("", "<tileoffset x='10'/>" WALL), "gid='1' x='10' y='20'>")),
                 "..../..#./....");
    expect_tiles(read_map(OBJECT("", "x='40' y='0' width='30' height='10' rotation='90'>" WALL)),
                 "...#/...#/...#");
    expect_tiles(read_map(OBJECT("", "width='40' height='30'><ellipse/>" WALL)), ".##./####/.##.");
    expect_tiles(read_map(OBJECT("", "><polygon points='0,0 31,0 0,31'/>" WALL)), "###./##../#...");
    expect_tiles(read_map(OBJECT("", "x='-1e300' y='5' width='1' height='1e300'>" WALL)), "..../..../....");
    expect_refusal(OBJECT("", "><polyline points='0,0 31,0'/>" WALL), "object 7: a line");
}

Test(tiled_terrain, a_polygon_stands_at_its_centre) {
    myr_map *map = read_map(OBJECT("", "type='start' x='10' y='10'><polygon points='0,0 20,0 20,10 0,10'/>"));
    cr_assert(map->starts[0].x == 2 * MYR_TILE && map->starts[0].y == 3 * MYR_TILE / 2);
    myr_map_destroy(map);
    myr_writer text = {0};
    myr_write_format(&text, HEAD "<objectgroup><object type='start'><polygon points='");
    for (int i = 0; i <= MYR_MAX_TILED_CORNERS; i++) myr_write_format(&text, "1,1 ");
    myr_write_format(&text, "'/></object></objectgroup></map>");
    myr_write_u8(&text, 0);
    expect_refusal((const char *)text.data, "corners");
    myr_writer_free(&text);
}
