// myriad-map: looks at maps, measures routes over them, and makes new ones.
#include <stdio.h>
#include <stdlib.h>

#include "server/setup/generator/generate.h"
#include "shared/base/cli.h"
#include "shared/base/file.h"
#include "shared/base/json.h"
#include "shared/base/limits.h"
#include "shared/base/text.h"
#include "shared/map/load.h"
#include "tools/map/check.h"
#include "tools/map/preview.h"
#include "tools/map/scen.h"
#include "tools/map/tmx.h"

enum { PREVIEW_PX = 1024, LARGEST_PREVIEW_PX = 8192 };

typedef struct {
    const char *const *files;
    myr_map *map; // the first file, for the commands that read one
    myr_map_source source;
    myr_map_options options;
    uint32_t size;
    const char *defs, *description;
    bool (*print)(json_t *report); // for a person
    bool has_found_problems;
    myr_error error;
} job;

// Each command returns its report, or NULL after an error.
static json_t *describe(job *j) {
    const myr_map *map = j->map;
    json_int_t tiles[MYR_WALL + 1] = {0};
    for (size_t i = 0; i < (size_t)map->columns * map->rows; i++) tiles[map->tiles[i]]++;
    json_t *report = json_pack("{si si sI sI sI sI si si si}", "width", map->columns, "height", map->rows,
                               "passable", tiles[MYR_OPEN] + tiles[MYR_ROUGH], "rough", tiles[MYR_ROUGH],
                               "water", tiles[MYR_WATER], "wall", tiles[MYR_WALL], "starts", map->start_count,
                               "resources", map->resource_count, "units", map->unit_count);
    if (j->source.format && !myr_names_match(j->source.format, "movingai"))
        json_object_update_new(report, json_pack("{si si si}", "tile_layers", j->source.tile_layers, "cells",
                                                 j->source.cells, "objects", j->source.objects));
    return report;
}

static json_t *run_check(job *j) {
    json_t *report = myr_check_report(j->map, j->defs, &j->error);
    j->has_found_problems = json_array_size(json_object_get(report, "problems"));
    j->print = myr_check_print;
    return report;
}

static json_t *run_scen(job *j) {
    myr_file file;
    if (!myr_file_read_text(j->files[1], MYR_MAX_MAP_FILE_BYTES, &file, &j->error)) return NULL;
    myr_scen_report r;
    bool done = myr_scen_run(j->map, file.data, &r, &j->error) || MYR_FAIL_IN(&j->error, "%s", j->files[1]);
    free(file.data);
    if (!done) return NULL;
    return json_pack("{si si sf sf si}", "rows", r.rows, "solved", r.solved, "ratio_mean", r.ratio_mean,
                     "ratio_max", r.ratio_max, "wait_ticks_max", r.most_waited_ticks);
}

static json_t *save(job *j, const char *path, myr_writer *content) {
    bool saved = myr_file_write(path, content->data, content->size, &j->error);
    myr_writer_free(content);
    return saved ? json_pack("{so}", "saved", myr_json_from_text(path)) : NULL;
}

static json_t *run_preview(job *j) {
    myr_writer png = {0};
    myr_preview_png(j->map, j->size ? j->size : PREVIEW_PX, &png);
    return save(j, j->files[1], &png);
}

static json_t *run_generate(job *j) {
    j->options.size_tiles = j->size;
    j->map = myr_map_generate(j->options, &j->error);
    if (!j->map) return NULL;
    myr_text_clean(j->map->notes.description, sizeof j->map->notes.description, j->description);
    myr_writer text = {0};
    myr_tmx_write_map(j->map, &text);
    json_t *report = save(j, j->files[0], &text);
    if (report) json_object_update_new(report, describe(j));
    return report;
}

static json_t *run_tileset(job *j) {
    myr_writer text = {0};
    myr_tmx_write_tileset(&text);
    return save(j, j->files[0], &text);
}

static const struct {
    const char *name, *operands;
    uint32_t file_count;
    bool reads_map;
    json_t *(*run)(job *);
} commands[] = {
    {"info", "MAP", 1, true, describe},
    {"check", "MAP", 1, true, run_check},
    {"scen", "MAP SCEN", 2, true, run_scen},
    {"preview", "MAP FILE.png", 2, true, run_preview},
    {"generate", "FILE.tmx", 1, false, run_generate},
    {"tileset", "FILE.tsx", 1, false, run_tileset},
};

static json_t *run(job *j, const myr_cli *flags) {
    for (size_t i = 0; i < MYR_COUNT_OF(commands) && flags->operand_count > 0; i++) {
        if (!myr_names_match(flags->operands[0], commands[i].name)) continue;
        if (flags->operand_count != 1 + commands[i].file_count) {
            myr_error_set(&j->error, "usage: myriad-map %s %s", commands[i].name, commands[i].operands);
            return NULL;
        }
        j->files = &flags->operands[1];
        if (commands[i].reads_map) j->map = myr_map_load_source(j->files[0], &j->source, &j->error);
        return j->map || !commands[i].reads_map ? commands[i].run(j) : NULL;
    }
    myr_error_set(&j->error, "expected info, check, scen, preview, generate or tileset; see --help");
    if (flags->operand_count > 0) myr_error_prefix(&j->error, "unknown command \"%s\"", flags->operands[0]);
    return NULL;
}

static bool print_table(json_t *report) {
    const char *key;
    json_t *value;
    json_object_foreach(report, key, value) {
        if (json_is_string(value))
            printf("%-15s %s\n", key, json_string_value(value));
        else
            printf("%-15s %.*f\n", key, json_is_real(value) ? 4 : 0, json_number_value(value));
    }
    json_decref(report);
    return fflush(stdout) == 0;
}

int main(int argc, char **argv) {
    job j = {.options = {.seed = 1, .players = 2}, .description = "", .print = print_table};
    bool as_json = false;
    myr_cli flags = {.program = "myriad-map",
                     .usage = "COMMAND FILE... [flags]",
                     .about = "Looks at maps, measures routes over them, and makes new ones.\n\n"
                              "  info MAP              size, terrain and places\n"
                              "  check MAP             list what would spoil a match, and then exit 1\n"
                              "  scen MAP SCEN         drive the trips of a Moving AI scenario file\n"
                              "  preview MAP FILE.png  draw the map\n"
                              "  generate FILE.tmx     make a fair, connected map\n"
                              "  tileset FILE.tsx      write the tileset for Tiled",
                     .epilogue = "MAP is a Tiled or Moving AI file, or the name of a shipped map.",
                     .max_operands = 3};
    const myr_cli_flag table[] = {
        {"json", NULL, "print one JSON object", .on = &as_json},
        {"size", "N",
         "side of a generated map in tiles, or of a preview in pixels (default: to suit the players; 1024)",
         .u32 = &j.size, .min = 1, .max = LARGEST_PREVIEW_PX},
        {"players", "N", "starts of a generated map (default 2)", .u32 = &j.options.players, .min = 2,
         .max = MYR_MAX_PLAYERS},
        {"pass", "TILES", "least width of its main passes (default: to suit its size)",
         .u32 = &j.options.pass_tiles, .min = 1},
        {"seed", "S", "its seed (default 1)", .u64 = &j.options.seed},
        {"style", MYR_MAP_STYLE_WORDS, "what lies between its roads (default mixed)",
         .choice = &j.options.style},
        {"description", "TEXT", "what lobbies say of it (default: nothing)", .text = &j.description},
        {"defs", "FILE", "unit definitions to check with (default: only the shipped ones)", .path = &j.defs},
    };
    myr_cli_add(&flags, table, MYR_COUNT_OF(table));
    myr_cli_parse_or_exit(&flags, argc, argv);
    json_t *report = run(&j, &flags);
    myr_map_destroy(j.map);
    if (!report) {
        fprintf(stderr, "myriad-map: %s\n", j.error.text);
        return MYR_EXIT_BAD_INPUT;
    }
    bool is_printed = as_json ? myr_json_print(report) : j.print(report);
    return is_printed && !j.has_found_problems ? MYR_EXIT_DONE : MYR_EXIT_FAILED;
}
