#include "shared/defs/fields.h"

#include <math.h>

#include "shared/base/fixed.h"
#include "shared/base/text.h"

static bool check_field(const myr_def_field *field, const void *record, myr_error *error) {
    const void *value = myr_def_const_value(field, record);
    if (field->type == MYR_FIELD_SWITCH || field->type == MYR_FIELD_KINDS) return true;
    if (field->type == MYR_FIELD_TEXT)
        return myr_text_is_clean(value) || MYR_FAIL(error, "\"%s\" must be one line of text", field->name);
    double number = field->type == MYR_FIELD_FLOAT ? *(const float *)value : (double)*(const uint32_t *)value;
    if (number >= (float)field->min && number <= (float)field->max) return true;
    if (number == 0) return MYR_FAIL(error, "\"%s\" is missing", field->name);
    return MYR_FAIL(error, "\"%s\" must be from %g to %g", field->name, field->min, field->max);
}

static bool check_fields(myr_def_table table, const void *record, uint32_t components, myr_error *error) {
    for (const myr_def_field *field = table.fields; field < table.fields + table.count; field++) {
        if (field->needs & ~components) {
            if (myr_def_is_initial(field, record)) continue;
            return MYR_FAIL(error, "\"%s\" needs the component \"%s\"", field->name,
                            myr_component_name(field->needs));
        }
        if (!check_field(field, record, error)) return false;
    }
    return true;
}

static bool check_components(const myr_kind *kind, myr_error *error) {
    static const struct {
        uint32_t component, needs;
    } rules[] = {{MYR_BUILDER, MYR_MOBILE},
                 {MYR_FACTORY, MYR_BUILDING},
                 {MYR_INCOME, MYR_BUILDING},
                 {MYR_EXTRACTOR, MYR_BUILDING}};
    uint32_t has = kind->components;
    for (size_t i = 0; i < MYR_COUNT_OF(rules); i++)
        if (has & rules[i].component && !(has & rules[i].needs))
            return MYR_FAIL(error, "the component \"%s\" needs \"%s\" too",
                            myr_component_name(rules[i].component), myr_component_name(rules[i].needs));
    if (has & MYR_MOBILE && has & MYR_BUILDING) return MYR_FAIL(error, "a building cannot be mobile");
    if (has & MYR_MOBILE && kind->speed < 1)
        return MYR_FAIL(error, "a mobile kind needs a \"speed\" of 1 or more");
    if (has & MYR_REPAIRER && !(kind->repair > 0))
        return MYR_FAIL(error, "a repairer needs a \"repair\" above 0");
    if (!(has & MYR_ARMED) != !kind->turret_count)
        return MYR_FAIL(error, "\"turrets\" and the component \"armed\" need each other");
    return kind->hit_box_count || MYR_FAIL(error, "\"hit_boxes\" is empty");
}

static bool check_turret(const myr_turret_def *turret, myr_error *error) {
    if (!check_fields(myr_turret_fields, turret, 0, error)) return false;
    if (turret->min_range >= turret->range)
        return MYR_FAIL(error, "\"min_range\" must be less than \"range\"");
    float flight = turret->range / turret->shell_speed;
    if (flight * MYR_TICK_HZ > MYR_MAX_FLIGHT_TICKS)
        return MYR_FAIL(error, "\"shell_speed\" is too low: a shell may fly for at most %d s",
                        MYR_MAX_FLIGHT_TICKS / MYR_TICK_HZ);
    if (flight / fmaxf(turret->reload, 1.0F / MYR_TICK_HZ) > MYR_MAX_SHELLS_PER_TURRET)
        return MYR_FAIL(error, "\"reload\" is too short: a turret may have at most %d shells in flight",
                        MYR_MAX_SHELLS_PER_TURRET);
    return true;
}

static bool check_hit_box(const myr_hit_box *box, myr_error *error) {
    if (!check_fields(myr_hit_box_fields, box, 0, error)) return false;
    float far_x = fabsf(box->x) + box->length / 2, far_y = fabsf(box->y) + box->width / 2;
    return sqrtf(far_x * far_x + far_y * far_y) <= MYR_MAX_RADIUS ||
           MYR_FAIL(error, "it reaches more than %d px from the centre", MYR_MAX_RADIUS);
}

static bool check_products(const myr_defs *defs, const myr_kind *kind, myr_error *error) {
    for (uint32_t i = 0; i < defs->count; i++) {
        if (!kind->makes[i]) continue;
        const myr_kind *product = &defs->kinds[i];
        uint32_t maker = product->components & MYR_BUILDING ? MYR_BUILDER : MYR_FACTORY;
        if (!(kind->components & maker))
            return MYR_FAIL(error, "making \"%s\" needs the component \"%s\"", product->name,
                            myr_component_name(maker));
    }
    return true;
}

// It may also need itself through others.
static bool check_needs(const myr_defs *defs, const myr_kind *kind, myr_error *error) {
    bool is_listed[MYR_MAX_KINDS] = {0};
    const myr_kind *listed[MYR_MAX_KINDS + 1] = {kind};
    for (uint32_t next = 0, count = 1; next < count; next++) {
        if (listed[next]->needs[kind - defs->kinds])
            return next ? MYR_FAIL(error, "it needs itself, by way of \"%s\"", listed[next]->name)
                        : MYR_FAIL(error, "it needs itself");
        for (uint32_t other = 0; other < defs->count; other++) {
            if (!listed[next]->needs[other] || is_listed[other]) continue;
            is_listed[other] = true;
            listed[count++] = &defs->kinds[other];
        }
    }
    return true;
}

static bool check_kind(const myr_defs *defs, const myr_kind *kind, myr_error *error) {
    if (!check_components(kind, error) || !check_fields(myr_kind_fields, kind, kind->components, error))
        return false;
    for (uint32_t i = 0; i < kind->turret_count; i++)
        if (!check_turret(&kind->turrets[i], error)) return MYR_FAIL_IN(error, "turrets[%u]", i);
    for (uint32_t i = 0; i < kind->hit_box_count; i++)
        if (!check_hit_box(&kind->hit_boxes[i], error)) return MYR_FAIL_IN(error, "hit_boxes[%u]", i);
    return check_products(defs, kind, error) && check_needs(defs, kind, error);
}

bool myr_defs_check(const myr_defs *defs, myr_error *error) {
    for (uint32_t i = 0; i < defs->count; i++) {
        const myr_kind *kind = &defs->kinds[i];
        if (!kind->name[0] || !myr_text_is_clean(kind->name))
            return MYR_FAIL(error, "a kind's name must be one line of text, and not empty");
        if (myr_defs_find(defs, kind->name) != (int)i)
            return MYR_FAIL(error, "\"%s\" is defined twice", kind->name);
        if (!check_kind(defs, kind, error)) return MYR_FAIL_IN(error, "units.%s", kind->name);
    }
    return true;
}
