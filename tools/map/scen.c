#include "tools/map/scen.h"

#include <string.h>
#include <strings.h>

#include "server/setup/generator/drive.h"
#include "shared/base/text.h"

// The last columns of a row. Before them come a bucket and the map's name, which may hold spaces.
enum { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, OPTIMAL, NUMBERS };

static bool parse_row(char *line, double numbers[NUMBERS]) {
    for (int i = NUMBERS - 1; i >= 0; i--) {
        char *word = line + strlen(line);
        while (word > line && word[-1] != ' ' && word[-1] != '\t') word--;
        if (word == line || !myr_parse_number(word, &numbers[i]) || numbers[i] < 0) return false;
        *word = '\0';
        line = myr_text_trim(line);
    }
    return true;
}

static bool place_of(const myr_map *map, const double xy[2], const char *what, myr_point *point,
                     myr_error *error) {
    if (xy[0] >= map->columns || xy[1] >= map->rows)
        return MYR_FAIL(error, "the %s %g,%g lies outside the map", what, xy[0], xy[1]);
    *point = myr_tile_centre((int32_t)xy[0], (int32_t)xy[1]);
    return myr_terrain_is_passable(myr_map_terrain_at(map, *point)) ||
           MYR_FAIL(error, "the %s %g,%g is not passable", what, xy[0], xy[1]);
}

static bool run_row(const myr_map *map, myr_routes *routes, char *line, myr_scen_report *report,
                    myr_error *error) {
    double row[NUMBERS];
    if (!parse_row(line, row))
        return MYR_FAIL(error,
                        "expected bucket, map, width, height, start x and y, goal x and y, and length");
    if (row[WIDTH] != map->columns || row[HEIGHT] != map->rows)
        return MYR_FAIL(error, "the row is for a map of %g x %g tiles, but this one has %u x %u", row[WIDTH],
                        row[HEIGHT], map->columns, map->rows);
    myr_route_query trip = {0};
    if (!place_of(map, &row[START_X], "start", &trip.from, error) ||
        !place_of(map, &row[GOAL_X], "goal", &trip.goal, error))
        return false;
    trip.destination = trip.goal;
    myr_drive drive = myr_drive_trip(routes, trip);
    report->rows++;
    if (!drive.arrived || myr_distance_squared(drive.end, trip.goal) > (int64_t)MYR_PX * MYR_PX) return true;
    double ratio = row[OPTIMAL] > 0 ? drive.length_tiles / row[OPTIMAL] : 1;
    report->solved++;
    report->ratio_mean += (ratio - report->ratio_mean) / report->solved;
    report->ratio_max = MYR_MAX(report->ratio_max, ratio);
    report->most_waited_ticks = MYR_MAX(report->most_waited_ticks, drive.waited_ticks);
    return true;
}

bool myr_scen_run(const myr_map *map, char *text, myr_scen_report *report, myr_error *error) {
    *report = (myr_scen_report){0};
    myr_routes *routes = myr_routes_create(map, NULL);
    bool done = true;
    for (uint32_t number = 1; text && done; number++) {
        char *line = myr_text_trim(strsep(&text, "\n"));
        if (!*line || (report->rows == 0 && strncasecmp(line, "version", strlen("version")) == 0)) continue;
        done = run_row(map, routes, line, report, error) || MYR_FAIL_IN(error, "line %u", number);
    }
    myr_routes_destroy(routes);
    return done && (report->rows > 0 || MYR_FAIL(error, "there are no rows"));
}
