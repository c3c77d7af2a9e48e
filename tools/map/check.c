#include "tools/map/check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/setup/map_check.h"

static void add_problem(void *problems, const char *problem) {
    json_array_append_new(problems, myr_json_from_text(problem));
}

static json_t *list_tiles(const double *tiles, uint32_t count) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(list, isinf(tiles[i]) ? json_null() : json_integer(lround(tiles[i])));
    return list;
}

json_t *myr_check_report(const myr_map *map, const char *defs_path, myr_error *error) {
    myr_defs *defs = myr_defs_load(defs_path, error);
    if (!defs) return NULL;
    json_t *problems = json_array(), *starts = json_array();
    myr_map_check(map, defs, add_problem, problems);
    free(defs);
    uint32_t resource_count = MYR_MIN(map->resource_count, (uint32_t)MYR_NEAREST_RESOURCES);
    for (uint32_t start = 0; start < map->start_count; start++) {
        myr_start_distances distances = myr_start_distances_measure(map, start);
        json_array_append_new(starts, json_pack("{so so ss}", "resources",
                                                list_tiles(distances.resources, resource_count), "rivals",
                                                list_tiles(distances.rivals, map->start_count), "text",
                                                myr_start_distances_describe(map, start, &distances).text));
    }
    return json_pack("{so so}", "problems", problems, "starts", starts);
}

bool myr_check_print(json_t *report) {
    json_t *starts = json_object_get(report, "starts"), *problems = json_object_get(report, "problems"),
           *item;
    size_t i;
    json_array_foreach(starts, i, item) puts(json_string_value(json_object_get(item, "text")));
    if (!json_array_size(starts)) puts("the map has no starts, so a skirmish chooses them");
    json_array_foreach(problems, i, item) puts(json_string_value(item));
    printf("problems: %zu\n", json_array_size(problems));
    json_decref(report);
    return fflush(stdout) == 0;
}
