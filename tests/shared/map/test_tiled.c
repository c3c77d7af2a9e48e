#include <criterion/criterion.h>
#include <string.h>

#include "shared/base/limits.h"
#include "tests/shared/map/reading.h"
#include "tests/support/scratch.h"

#define TERRAIN(name) "<properties><property name='terrain' value='" name "'/></properties>"
#define TILES                                                                                                \
    "<tile id='1'>" TERRAIN("rough") "</tile><tile id='2'>" TERRAIN("Water") "</tile><tile id='3'>" TERRAIN( \
        "wall") "</tile>"
#define HEAD "<map orientation='orthogonal' width='3' height='2' tilewidth='10' tileheight='20'"
#define MAP HEAD ">\n<tileset firstgid='1'>" TILES "</tileset>\n"
#define LAYER "<layer name='ground' width='3' height='2'>"
#define CSV(cells) LAYER "<data encoding='csv'>" cells "</data></layer>\n"
#define OBJECTS(objects) MAP CSV("1,1,1,1,3,4") "<objectgroup>\n" objects "</objectgroup></map>"
#define PROPERTY(name, value) "<properties><property name='" name "' value='" value "'/></properties>"
#define JSON_HEAD                                                                                            \
    "{\"orientation\":\"orthogonal\",\"width\":3,\"height\":2,\"tilewidth\":10,\"tileheight\":20,"

static const char *packed(const char *compression, const char *base64) {
    return text_of(MAP LAYER "<data encoding='base64' compression='%s'>\n %s\n </data></layer></map>",
                   compression, base64);
}

static void expect_at(myr_point point, double column, double row) {
    cr_expect(myr_distance(point, (myr_point){column * MYR_TILE, row * MYR_TILE}) < MYR_PX,
              "%g,%g is not %g,%g", (double)point.x / MYR_TILE, (double)point.y / MYR_TILE, column, row);
}

Test(tiled, every_encoding_gives_the_same_tiles) {
    const char *rows = ".r~/#.#";
    expect_tiles(read_map(MAP CSV("\r\n1,2,3.0,\r\n4,0,3758096388\r\n") "</map>\r\n\r\n"), rows);
    expect_tiles(read_map(MAP LAYER
                          "<data><tile gid='1'/><tile gid='2'/><tile gid='3'/>\n<tile gid='4'/><tile/>"
                          "<tile gid='1073741828'/></data></layer></map>"),
                 rows);
    expect_tiles(read_map(packed("", "AQAAAAIAAAADAAAABAAAAAAAAAAEAACA")), rows);
    expect_tiles(read_map(packed("zlib", "eJxjZGBgYAJiZiBmYYAAIN0AAAFIAI8=")), rows);
    expect_tiles(read_map(packed("gzip", "H4sIAAAAAAACA2NkYGBgAmJmIGZhgAAg3QAAcUI+oBgAAAA=")), rows);
    expect_tiles(read_map(packed("zstd", "KLUv/QBYwQAAAQAAAAIAAAADAAAABAAAAAAAAAAEAACA")), rows);
}

Test(tiled, either_format_uses_tilesets_of_either) {
    myr_scratch_write("sets/a.tsx", "\xef\xbb\xbf\n<?xml version='1.0'?><tileset>" TILES "</tileset>");
    myr_scratch_write("sets/b.tsj", "{\"properties\":[{\"name\":\"terrain\",\"value\":\"water\"}]}");
    expect_tiles(read_map(JSON_HEAD
                          "\"tilesets\":[{\"firstgid\":1,\"source\":\"../sets/a.tsx\"},"
                          "{\"firstgid\":9,\"source\":\"../sets/b.tsj\"}],\"layers\":["
                          "{\"type\":\"tilelayer\",\"width\":3,\"height\":2,\"data\":[2,4,8,9,1e1,0]}]}"),
                 "r#./~~.");
    expect_tiles(read_map(HEAD "><tileset firstgid='1' source='../sets/b.tsj'/>" CSV("0,1,0,0,0,7") "</map>"),
                 ".~./..~");
}

Test(tiled, the_top_layer_wins_and_a_tile_overrides_its_layer_and_group) {
    expect_tiles(read_map(MAP CSV("4,4,4,4,4,4") "<group visible='0'>" TERRAIN("open") "<group>" CSV(
                     "1,2,0,0,0,0") "</group></group>" CSV("0,0,1,3,0,0") "</map>"),
                 ".r#/~##");
}

Test(tiled, an_infinite_map_reaches_as_far_as_its_tiles) {
    myr_map *map =
        read_map(HEAD " infinite='1'><tileset firstgid='1'>" TILES "</tileset><layer><data encoding='csv'>"
                      "<chunk x='-2' y='-2' width='2' height='2'>0,0,0,4</chunk>"
                      "<chunk x='0' y='0' width='2' height='2'>0,2,0,0</chunk></data></layer>"
                      "<layer><data encoding='csv'/></layer>"
                      "<objectgroup><object type='start' x='5' y='-10'/></objectgroup></map>");
    expect_at(map->starts[0], 1.5, 0.5);
    expect_tiles(map, "#../..r");
}

Test(tiled, objects_give_places_and_units) {
    myr_scratch_write("cartes été/parts/set.tsx",
                      "<tileset><tile id='4' class='unit'>" PROPERTY("type", "scout") "</tile></tileset>");
    myr_scratch_write("cartes été/parts/scout.tx", "<template><tileset firstgid='3' source='set.tsx'/>"
                                                   "<object gid='7' width='10' height='20'>" PROPERTY(
                                                       "player", "2") "</object></template>");
    myr_map *map = read_map(
        OBJECTS("<object type='Start' x='0' y='0' width='10' height='20'/>"
                "<object class='start' x='25' y='10'>" PROPERTY(
                    "player",
                    "0") "<point/></object>"
                         "<object type='resource' x='10' y='20'/><object type='tree' x='-99' y='0'/>"
                         "<object template='parts/scout.tx' x='0' y='40'/>"
                         "<object template='parts/scout.tx' x='10' y='5' rotation='90'>" PROPERTY(
                             "player",
                             "5") "</object>"
                                  "</objectgroup><objectgroup offsetx='10'><object type='unit' x='0' y='0'/>"
                                  "</objectgroup><layer width='3' height='2'><data "
                                  "encoding='csv'>0,0,0,0,2,0</data></layer><objectgroup>"));
    cr_assert(map->start_count == 2 && map->resource_count == 1 && map->unit_count == 3);
    expect_at(map->starts[0], 2.5, 0.5);
    expect_at(map->starts[1], 0.5, 0.5);
    expect_at(map->resources[0], 1, 1);
    expect_at(map->units[0].at, 0.5, 1.5);
    expect_at(map->units[1].at, 2, 0.5);
    expect_at(map->units[2].at, 1, 0);
    cr_expect(strcmp(map->units[0].kind, "scout") == 0 && map->units[0].player == 2);
    cr_expect(map->units[1].player == 5 && map->units[1].angle == MYR_FULL_TURN / 4);
    cr_expect(strcmp(map->units[2].kind, "tank") == 0 && map->units[2].player == 0);
    myr_map_destroy(map);
}

Test(tiled, a_dtd_is_not_read_and_entities_are_refused) {
    myr_scratch_write("cartes été/map.dtd", "this would not parse");
    expect_tiles(read_map("<!DOCTYPE map SYSTEM 'map.dtd'>" MAP "</map>"), ".../...");
    expect_refusal("<!DOCTYPE map [\n<!ENTITY a SYSTEM 'map.dtd'>]>" MAP "&a;</map>",
                   "line 2: XML entities are not read");
    expect_refusal("<!DOCTYPE map [<!ENTITY a 'aa'>]>" MAP "&a;</map>", "XML entities are not read");
}

Test(tiled, faults_of_the_map_name_their_place) {
    expect_refusal("<map orientation='isometric'/>", "isometric");
    expect_refusal("{\"orientation\":\"hexagonal\"}", "hexagonal");
    expect_refusal("<tileset/>", "not a Tiled map");
    expect_refusal("{\"units\":[]}", "not a Tiled map");
    expect_refusal("<map orientation='orthogonal' width='4097' height='1' tilewidth='1' tileheight='1'/>",
                   "from 1 to 4096");
    expect_refusal(MAP LAYER, "line 3: the file ends too soon");
    expect_refusal(JSON_HEAD "\n\"layers\":[", "line 2");
    expect_refusal(HEAD ">\n<tileset firstgid='1' source='gone.tsx'/></map>", "line 2: tileset: ");
    expect_refusal(HEAD "><tileset firstgid='1' source='gone.tsx'/></map>", "gone.tsx");
    expect_refusal(HEAD "><tileset firstgid='1' source='bad.map'/></map>", "not a Tiled tileset");
    expect_refusal(HEAD ">" CSV("0,0,0,0,7,0") "</map>", "tile 1,1: no tileset holds the id 7");
    expect_refusal(MAP "<group>" TERRAIN("lava") "</group></map>", "line 3: layer: terrain must be");
    expect_refusal(MAP "<group>" PROPERTY("terrian", "wall") "</group></map>", "did you mean \"terrain\"");
}

Test(tiled, faults_of_the_data_name_their_layer) {
    expect_refusal(MAP CSV("1,1,1,1,1") "</map>",
                   "line 3: layer \"ground\": the data holds 5 cells, but the size calls for 6");
    expect_refusal(MAP CSV("1,1,1,1,1,1,1") "</map>", "holds 7 cells");
    expect_refusal(MAP CSV("1,1,-1,1,1,1") "</map>", "cell 2 is not a tile id");
    expect_refusal(MAP "<layer width='2' height='3'/></map>", "it is 2 x 3 tiles, but the map is 3 x 2");
    expect_refusal(packed("", "AQAAAA=="), "holds 1 cells");
    expect_refusal(packed("", "!!"), "not base64");
    expect_refusal(packed("lzma", "AQAAAA=="), "compression must be");
    expect_refusal(packed("zlib", "eJxjZGBgYAJiZiBmYYAAIN0="), "damaged or cut short");
    expect_refusal(packed("zlib", "eJztwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB"),
                   "unpacks to more");
    expect_refusal(packed("zstd", "KLUv/QBYVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAMSCgA="),
                   "unpacks to more");
    expect_refusal(
        HEAD " infinite='1'><layer><data encoding='csv'><chunk x='0' y='0' width='1' height='1'>1</chunk>"
             "<chunk x='4096' y='0' width='1' height='1'>1</chunk></data></layer></map>",
        "more than 4096 a side");
}

Test(tiled, faults_of_objects_name_them) {
    expect_refusal(OBJECTS("<object id='8' type='unit' x='25' y='30'/>"),
                   "line 5: object 8: it stands in a wall, at tile 2,1");
    expect_refusal(OBJECTS("<object type='start' x='15' y='30'/>"), "stands in water");
    expect_refusal(OBJECTS("<object type='resource' x='30' y='0'/>"), "outside the map");
    expect_refusal(OBJECTS("<object type='resorce'/>"), "did you mean \"resource\"");
    expect_refusal(OBJECTS("<object type='unit'>" PROPERTY("palyer", "1") "</object>"),
                   "unknown property \"palyer\"");
    expect_refusal(OBJECTS("<object type='unit'>" PROPERTY("player", "16") "</object>"), "from 0 to 15");
    expect_refusal(OBJECTS("<object type='start'>" PROPERTY("player", "1") "</object>"),
                   "player 0 has no start");
    expect_refusal(OBJECTS("<object template='gone.tx'/>"), "gone.tx");
}

static void expect_too_many(const char *opening, const char *item, uint32_t count, const char *closing,
                            const char *cause) {
    myr_writer text = {0};
    myr_write_bytes(&text, opening, strlen(opening));
    for (uint32_t i = 0; i < count; i++) myr_write_bytes(&text, item, strlen(item));
    myr_write_bytes(&text, closing, strlen(closing) + 1);
    expect_refusal((const char *)text.data, cause);
    myr_writer_free(&text);
}

Test(tiled, what_is_just_past_a_limit_is_refused) {
    const char *opening = HEAD "><objectgroup>", *closing = "</objectgroup></map>";
    expect_too_many(opening, "<object type='start'/>", MYR_MAX_PLAYERS + 1, closing, "16 starts");
    expect_too_many(opening, "<object type='resource'/>", MYR_MAX_MAP_RESOURCES + 1, closing,
                    "resource points");
    expect_too_many(opening, "<object type='unit'/>", MYR_MAX_MAP_UNITS + 1, closing, " units");
    expect_too_many(HEAD ">", "<group>", MYR_MAX_TILED_DEPTH, "", "nest more than");
    expect_too_many(HEAD ">", "<a/>", MYR_MAX_TILED_ELEMENTS, "</map>", " elements");
    expect_too_many(HEAD ">", "<tileset/>", MYR_MAX_TILED_FILES + 1, "</map>", "tilesets");
}

Test(tiled, an_empty_file_is_refused_as_what_its_name_says) {
    myr_error error;
    cr_assert_null(myr_map_load(myr_scratch_write("empty.TMX", "").text, &error));
    cr_assert(strstr(error.text, "empty.TMX: line 1: a Tiled map begins"), "%s", error.text);
}
