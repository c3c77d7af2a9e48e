#include "server/setup/scenario_script.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/sim/scripts/scripts.h"
#include "shared/base/file.h"
#include "shared/base/text.h"

enum { USUAL_UNIT_ROOM = 100000, MOST_SECONDS = 1000000 };

// The host's own file has the last word.
static bool read_defs(myr_draft *draft, const json_t *document, const char *path, myr_error *error) {
    const char *name = NULL;
    if (!myr_json_string(document, "defs", &name, error)) return false;
    if (!name) return true;
    myr_defs *defs = myr_defs_load(myr_path_beside(path, name).text, error);
    if (!defs) return false;
    free((myr_defs *)draft->scenario->defs);
    draft->scenario->defs = defs;
    return !draft->options->defs || myr_defs_add_file(defs, draft->options->defs, error);
}

static bool read_label(const json_t *value, char label[MYR_MAX_LABEL_BYTES], myr_error *error) {
    const char *text = json_string_value(value);
    if (json_is_number(value))
        return snprintf(label, MYR_MAX_LABEL_BYTES, "%.14g", json_number_value(value)) > 0;
    return (text && *text && myr_text_is_clean(text) && myr_text_copy(label, MYR_MAX_LABEL_BYTES, text)) ||
           MYR_FAIL(error, "expected a number, or a text of up to %d bytes", MYR_MAX_LABEL_BYTES - 1);
}

static bool read_option(myr_mode_options *options, const json_t *entry, myr_error *error) {
    myr_mode_option option = {0};
    json_t *choices = NULL;
    if (!myr_json_only(entry, MYR_NAMES("name", "choices", "default"), error) ||
        !myr_json_require(entry, MYR_NAMES("name", "choices"), error) ||
        !(read_label(myr_json_get(entry, "name"), option.name, error) || MYR_FAIL_IN(error, "name")) ||
        !myr_json_array(entry, "choices", MYR_MAX_OPTION_CHOICES, &choices, error))
        return false;
    if (myr_mode_option_find(options, option.name) >= 0)
        return MYR_FAIL(error, "name: another option is called \"%s\"", option.name);
    for (; option.choice_count < json_array_size(choices); option.choice_count++)
        if (!read_label(json_array_get(choices, option.choice_count), option.choices[option.choice_count],
                        error))
            return MYR_FAIL_IN(error, "choices");
    if (!option.choice_count) return MYR_FAIL(error, "choices: there are none");
    options->list[options->count++] = option;
    const json_t *usual = myr_json_get(entry, "default");
    char label[MYR_MAX_LABEL_BYTES];
    return !usual ||
           (read_label(usual, label, error) && myr_mode_option_choose(options, option.name, label, error)) ||
           MYR_FAIL_IN(error, "default");
}

static bool read_options(myr_mode_options *options, const json_t *document, myr_error *error) {
    json_t *list = NULL;
    if (!myr_json_array(document, "options", MYR_MAX_OPTIONS, &list, error)) return false;
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read_option(options, json_array_get(list, i), error))
            return MYR_FAIL_IN(error, "options[%zu]", i);
    return true;
}

static bool read_sizes(myr_mode_options *options, const json_t *document, uint32_t wanted, myr_error *error) {
    json_t *list = NULL;
    if (!myr_json_array(document, "sizes", MYR_MAX_OPTION_CHOICES, &list, error)) return false;
    int64_t size = 0;
    for (; options->size_count < json_array_size(list);
         options->sizes[options->size_count++] = (uint32_t)size)
        if (!myr_json_as_integer(json_array_get(list, options->size_count), size + 1, MYR_MAX_WORKLOAD_UNITS,
                                 &size, error))
            return MYR_FAIL_IN(error, "sizes, which must rise");
    if (!options->size_count)
        return !myr_json_get(document, "size") || MYR_FAIL(error, "size: it needs sizes");
    uint32_t least = options->size = options->sizes[0], most = (uint32_t)size;
    if (!myr_json_u32(document, "size", least, most, &options->size, error)) return false;
    if (wanted) options->size = wanted;
    return (options->size >= least && options->size <= most) ||
           MYR_FAIL(error, "--units %u: it takes from %u to %u", wanted, least, most);
}

static bool read_script(myr_scenario_script *script, const char *path, myr_error *error) {
    myr_file file;
    if (!myr_file_read_text(path, MYR_MAX_SCRIPT_BYTES, &file, error)) return false;
    script->text = file.data;
    myr_text_clean(script->name, sizeof script->name, myr_path_name(path));
    return myr_script_check(script, error);
}

bool myr_read_mode(myr_draft *draft, const json_t *document, const char *path, myr_error *error) {
    myr_scenario_script *script = &draft->scenario->script;
    const char *name = NULL;
    if (!read_defs(draft, document, path, error) || !myr_json_string(document, "script", &name, error))
        return false;
    for (const char *const *key = MYR_NAMES("options", "sizes", "size", "time_limit", "unit_room");
         !name && *key; key++)
        if (myr_json_get(document, *key)) return MYR_FAIL(error, "%s: it needs a script", *key);
    if (!name) return true;
    draft->scenario->mode = MYR_SCRIPTED;
    if (!read_options(&script->options, document, error) ||
        !read_sizes(&script->options, document, draft->options->units, error))
        return false;
    script->unit_room =
        script->options.size ? script->options.size + script->options.size / 4 : USUAL_UNIT_ROOM;
    return myr_json_u32(document, "unit_room", 1, MYR_MAX_UNITS, &script->unit_room, error) &&
           myr_json_u32(document, "time_limit", 1, MOST_SECONDS, &script->time_limit_seconds, error) &&
           read_script(script, myr_path_beside(path, name).text, error);
}

bool myr_choose_mode_options(myr_mode_options *offered, const myr_setup_options *options, myr_error *error) {
    for (const myr_option_choice *it = options->choices.list;
         it < options->choices.list + options->choices.count; it++)
        if (!myr_mode_option_choose(offered, it->name, it->choice, error))
            return MYR_FAIL_IN(error, "--option");
    return true;
}
