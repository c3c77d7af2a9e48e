#include "shared/defs/kind_json.h"

#include <string.h>

#include "shared/base/text.h"
#include "shared/defs/fields.h"
#include "shared/map/map.h"

enum { MOST_KEYS = 48 };

typedef struct {
    const char *names[MOST_KEYS]; // ended by NULL
    size_t count;
} key_list;

static void add_keys(key_list *keys, myr_def_table table, bool only_shared) {
    MYR_ASSERT(keys->count + table.count < MOST_KEYS);
    for (size_t i = 0; i < table.count; i++)
        if (!only_shared || table.fields[i].shared) keys->names[keys->count++] = table.fields[i].name;
}

static bool read_bits(const myr_def_field *field, uint32_t *bits, const json_t *object, myr_error *error) {
    json_t *names = NULL;
    if (!myr_json_array(object, field->name, MOST_KEYS, &names, error)) return false;
    if (!names) return true;
    *bits = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        uint32_t bit = 0;
        json_t *item = json_pack("{s:O}", field->name, json_array_get(names, i));
        bool is_known = myr_json_require(item, MYR_NAMES(field->name), error) &&
                        myr_json_choice(item, field->name, field->names, &bit, error);
        json_decref(item);
        if (!is_known) return false;
        *bits |= 1U << bit;
    }
    return *bits || MYR_FAIL(error, "%s: the list is empty", field->name);
}

static bool read_field(const myr_def_field *field, void *record, const json_t *object, const myr_defs *defs,
                       myr_error *error) {
    void *value = myr_def_value(field, record);
    if (field->type == MYR_FIELD_KINDS) {
        const json_t *names = myr_json_get(object, field->name);
        return !names || myr_kinds_from_json(names, defs, value, error) ||
               MYR_FAIL_IN(error, "%s", field->name);
    }
    if (field->type == MYR_FIELD_TEXT) return myr_json_text(object, field->name, value, field->size, error);
    if (field->type == MYR_FIELD_SWITCH) return myr_json_bool(object, field->name, value, error);
    if (field->type == MYR_FIELD_CHOICE)
        return myr_json_choice(object, field->name, field->names, value, error);
    if (field->type == MYR_FIELD_BITS) return read_bits(field, value, object, error);
    if (field->type == MYR_FIELD_COUNT)
        return myr_json_u32(object, field->name, (uint32_t)field->min, (uint32_t)field->max, value, error);
    double number = *(float *)value;
    if (!myr_json_number(object, field->name, field->min, field->max, &number, error)) return false;
    *(float *)value = (float)number;
    return true;
}

// An item of "turrets" or "hit_boxes".
static bool read_part(myr_def_table table, void *part, const json_t *object, const myr_defs *defs,
                      myr_error *error) {
    key_list keys = {0};
    add_keys(&keys, table, false);
    if (!myr_json_only(object, keys.names, error)) return false;
    for (size_t i = 0; i < table.count; i++)
        if (!read_field(&table.fields[i], part, object, defs, error)) return false;
    return true;
}

static bool has_known_keys(const json_t *entry, myr_error *error) {
    key_list keys = {{"like", "components", "turrets", "hit_boxes", "made_by"}, 5};
    add_keys(&keys, myr_kind_fields, false);
    add_keys(&keys, myr_turret_fields, true);
    return myr_json_only(entry, keys.names, error);
}

// Drops, with each component, what only that component uses.
static void set_components(myr_kind *kind, uint32_t components) {
    kind->components = components;
    for (size_t i = 0; i < myr_kind_fields.count; i++) {
        const myr_def_field *field = &myr_kind_fields.fields[i];
        if (field->needs & ~components) myr_def_reset_field(field, kind);
    }
    if (!(components & MYR_ARMED)) kind->turret_count = 0;
    if (!(components & (MYR_BUILDER | MYR_FACTORY))) memset(kind->makes, 0, sizeof kind->makes);
}

static uint32_t component_named(const char *name) {
    for (uint32_t bit = 0; myr_component_names[bit]; bit++)
        if (myr_names_match(name, myr_component_names[bit])) return 1U << bit;
    return 0;
}

static bool read_components(myr_kind *kind, const json_t *entry, myr_error *error) {
    json_t *names = NULL;
    if (!myr_json_array(entry, "components", MOST_KEYS, &names, error)) return false;
    if (!names) return true;
    uint32_t components = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!name) return MYR_FAIL(error, "components[%zu] must be a name in quotes", i);
        uint32_t component = component_named(name);
        if (!component) return MYR_FAIL(error, "components[%zu]: there is no component \"%s\"", i, name);
        components |= component;
    }
    set_components(kind, components);
    return true;
}

static bool read_plain_fields(myr_kind *kind, const json_t *entry, const myr_defs *defs, myr_error *error) {
    for (size_t i = 0; i < myr_kind_fields.count; i++)
        if (!read_field(&myr_kind_fields.fields[i], kind, entry, defs, error)) return false;
    if (myr_json_get(entry, "speed") && kind->speed == 0)
        set_components(kind, kind->components & ~MYR_MOBILE);
    if (myr_json_get(entry, "repair"))
        kind->components =
            kind->repair > 0 ? kind->components | MYR_REPAIRER : kind->components & ~MYR_REPAIRER;
    return true;
}

static bool read_shared_turret_fields(myr_kind *kind, const json_t *entry, const myr_defs *defs,
                                      myr_error *error) {
    for (size_t i = 0; i < myr_turret_fields.count; i++) {
        const myr_def_field *field = &myr_turret_fields.fields[i];
        if (!field->shared || !myr_json_get(entry, field->name)) continue;
        if (!kind->turret_count) return MYR_FAIL(error, "\"%s\" needs a turret", field->name);
        for (uint32_t mount = 0; mount < kind->turret_count; mount++)
            if (!read_field(field, &kind->turrets[mount], entry, defs, error)) return false;
    }
    return true;
}

// Each turret starts as the inherited one in its place, or else as the last inherited one.
static void resize_turrets(myr_kind *kind, uint32_t count) {
    myr_turret_def model = {0};
    myr_def_reset_record(myr_turret_fields, &model);
    myr_text_copy(model.sprite, sizeof model.sprite, "tank_turret");
    if (kind->turret_count) model = kind->turrets[kind->turret_count - 1];
    for (uint32_t mount = kind->turret_count; mount < count; mount++) kind->turrets[mount] = model;
    kind->turret_count = count;
    kind->components = count ? kind->components | MYR_ARMED : kind->components & ~MYR_ARMED;
}

static bool read_turrets(myr_kind *kind, const json_t *entry, const myr_defs *defs, myr_error *error) {
    json_t *turrets = NULL;
    if (!myr_json_array(entry, "turrets", MYR_MAX_TURRETS, &turrets, error)) return false;
    if (turrets) resize_turrets(kind, (uint32_t)json_array_size(turrets));
    if (!read_shared_turret_fields(kind, entry, defs, error)) return false;
    for (size_t i = 0; i < json_array_size(turrets); i++)
        if (!read_part(myr_turret_fields, &kind->turrets[i], json_array_get(turrets, i), defs, error))
            return MYR_FAIL_IN(error, "turrets[%zu]", i);
    return true;
}

static void give_square_body(myr_kind *kind, float side) {
    kind->hit_box_count = 1;
    myr_def_reset_record(myr_hit_box_fields, &kind->hit_boxes[0]);
    kind->hit_boxes[0].length = kind->hit_boxes[0].width = side;
}

static bool read_body(myr_kind *kind, const json_t *entry, const myr_defs *defs, myr_error *error) {
    if (myr_json_get(entry, "footprint")) {
        float side = (float)kind->footprint * MYR_TILE_PX;
        if (!myr_json_get(entry, "radius")) kind->radius = side / 2;
        give_square_body(kind, side);
    }
    if (!kind->hit_box_count) give_square_body(kind, kind->radius * 1.4F);

    json_t *boxes = NULL;
    if (!myr_json_array(entry, "hit_boxes", MYR_MAX_HIT_BOXES, &boxes, error)) return false;
    if (boxes) kind->hit_box_count = (uint32_t)json_array_size(boxes);
    for (size_t i = 0; i < json_array_size(boxes); i++) {
        myr_def_reset_record(myr_hit_box_fields, &kind->hit_boxes[i]);
        if (!read_part(myr_hit_box_fields, &kind->hit_boxes[i], json_array_get(boxes, i), defs, error))
            return MYR_FAIL_IN(error, "hit_boxes[%zu]", i);
    }
    return true;
}

bool myr_kinds_from_json(const json_t *names, const myr_defs *defs, bool listed[MYR_MAX_KINDS],
                         myr_error *error) {
    if (!json_is_array(names)) return MYR_FAIL(error, "must be a list of kinds");
    memset(listed, 0, MYR_MAX_KINDS * sizeof *listed);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!name) return MYR_FAIL(error, "item %zu must be a name in quotes", i);
        int kind = myr_defs_find(defs, name);
        if (kind < 0) return MYR_FAIL(error, "there is no kind \"%s\"", name);
        listed[kind] = true;
    }
    return true;
}

bool myr_kind_apply_json(myr_kind *kind, const json_t *entry, const myr_defs *defs, myr_error *error) {
    return has_known_keys(entry, error) && read_components(kind, entry, error) &&
           read_plain_fields(kind, entry, defs, error) && read_turrets(kind, entry, defs, error) &&
           read_body(kind, entry, defs, error);
}
