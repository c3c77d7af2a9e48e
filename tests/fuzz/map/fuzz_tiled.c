#include "shared/base/paths.h"
#include "tests/fuzz/map/parse_map.h"
#include "tools/map/tmx.h"

static myr_path map_path;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // The map may name "self" as its tileset or its template, which puts the input through those readers too.
    myr_fuzz_file("self", data, size);
    parse_map(data, size, map_path.text);
    return 0;
}

static void seed_from_our_writer(void) {
    myr_writer text = {0};
    myr_tmx_write_tileset(&text);
    map_path = myr_path_format("%s", myr_fuzz_file("myriad.tsx", text.data, text.size));
    text.size = 0;
    myr_map *map = myr_map_create(6, 5);
    map->tiles[8] = MYR_WALL;
    map->starts[map->start_count++] = myr_tile_centre(4, 4);
    myr_tmx_write_map(map, &text);
    myr_fuzz_seed(text.data, text.size);
    myr_writer_free(&text);
    myr_map_destroy(map);
}

void myr_fuzz_make_seeds(void) {
    seed_from_our_writer();
    static const char template[] =
        "<template><tileset firstgid='1' source='myriad.tsx'/><object gid='7'/></template>";
    myr_fuzz_file("unit.tx", template, strlen(template));
    myr_fuzz_seed_text(
        "<map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8' infinite='1'>"
        "<tileset firstgid='1' source='myriad.tsx'/><group offsetx='8'><layer><properties>"
        "<property name='terrain' value='rough'/></properties><data encoding='csv'>"
        "<chunk x='-2' y='0' width='2' height='2'>1,2,2147483651,1</chunk></data></layer></group>"
        "<layer><data><chunk x='0' y='0' width='1' height='2'><tile gid='1'/><tile/></chunk></data></layer>"
        "<objectgroup><object template='unit.tx' x='1' y='1' rotation='90'/></objectgroup></map>");
    myr_fuzz_seed_text(
        "{\"orientation\":\"orthogonal\",\"width\":2,\"height\":1,\"tilewidth\":8,\"tileheight\":8,"
        "\"tilesets\":[{\"firstgid\":1,\"source\":\"self\"}],\"object\":{\"class\":\"start\",\"gid\":1},"
        "\"tileset\":{\"source\":\"self\"},"
        "\"tiles\":[{\"id\":1,\"properties\":[{\"name\":\"terrain\",\"value\":\"water\"}]}],\"layers\":["
        "{\"type\":\"tilelayer\",\"width\":2,\"height\":1,\"data\":[1,2]},"
        "{\"type\":\"tilelayer\",\"width\":2,\"height\":1,\"encoding\":\"base64\",\"compression\":\"zstd\","
        "\"data\":\"KLUv/SAIQQAAAQAAAAIAAAA=\"},"
        "{\"type\":\"objectgroup\",\"objects\":[{\"template\":\"self\",\"x\":1,\"y\":1}]}]}");
}
