// A scripted match from the first release, which every later one must show and resume. It was made with
// `myriad-soak --scenario sample.json --ticks 100 --record version-1.myriad`.
#include <criterion/criterion.h>
#include <string.h>

#include "shared/map/region.h"
#include "shared/matchfile/playback.h"
#include "tests/support/dialogue.h"

#define SAMPLE MYR_SOURCE_DIR "/tests/server/scripts/sample/"

static bool holds(const myr_region *region, double column, double row) {
    return myr_region_holds(region, (myr_point){(myr_fixed)(column * MYR_TILE), (myr_fixed)(row * MYR_TILE)});
}

static void assert_regions(const myr_map *map) {
    cr_assert_eq(map->region_count, 3);
    const myr_region *box = &map->regions[0], *ellipse = &map->regions[1], *polygon = &map->regions[2];
    cr_assert_str_eq(ellipse->name, "Pond");
    cr_assert(holds(box, 1.1, 1.1) && holds(box, 10.9, 8.9) && !holds(box, 11.1, 5) && !holds(box, 5, 9.1));
    cr_assert(holds(ellipse, 20.3, 6) && holds(ellipse, 24, 9.7) && !holds(ellipse, 20.5, 2.5));
    cr_assert(holds(polygon, 24.5, 24.5) && !holds(polygon, 25.5, 25.5));
}

Test(sample, shows_its_regions_objectives_and_scores) {
    myr_error error;
    myr_playback *playback = myr_playback_open(SAMPLE "version-1.myriad", &error);
    cr_assert(playback && myr_playback_seek(playback, 70, &error), "%s", error.text);
    assert_regions(playback->map);
    cr_assert_str_eq(playback->objectives.list[0].text, "Hold it");
    cr_assert_eq(playback->objectives.scores.of_team[0], 3);
    myr_playback_close(playback);
}

Test(sample, resumes_with_its_state_and_options) {
    json_t *report =
        MYR_RUN_JSON("myriad-soak", "--resume", SAMPLE "version-1.myriad", "--until-decided", "--json");
    cr_assert(myr_matches(report, "{'first_tick': 100, 'ticks': 151, 'winner': 0}"));
    json_decref(report);
}

Test(sample, is_still_what_its_tiled_map_gives) {
    json_decref(MYR_RUN_JSON("myriad-soak", "--scenario", SAMPLE "sample.json", "--ticks", "1", "--record",
                             "new", "--json"));
    myr_error error;
    myr_playback *playback = myr_playback_open("new", &error);
    cr_assert(playback, "%s", error.text);
    assert_regions(playback->map);
    myr_playback_close(playback);
}
