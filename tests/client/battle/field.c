#include "tests/client/battle/field.h"

#include <criterion/criterion.h>

enum { CAPACITY = 4096 };

test_field field;

void open_field(void) {
    myr_error error;
    field.map = myr_map_open_ground(FIELD_PX, FIELD_PX);
    field.defs = myr_defs_load(NULL, &error);
    cr_assert(field.defs && (field.battle = myr_battle_create(field.map, field.defs, &error)), "%s",
              error.text);
    myr_picture_init(&field.picture, field.defs,
                     (myr_units_config){.map_size = field.map->size,
                                        .capacity = CAPACITY,
                                        .slot_count = CAPACITY,
                                        .max_turrets = MYR_MAX_TURRETS});
    field.picture.unit_opacity = 1;
}

void close_field(void) {
    myr_picture_free(&field.picture);
    myr_battle_destroy(field.battle);
    myr_map_destroy(field.map);
    free(field.defs);
}

myr_point point_at(double x, double y) {
    return (myr_point){myr_from_px(x), myr_from_px(y)};
}

uint8_t kind_named(const char *name) {
    int kind = myr_defs_find(field.defs, name);
    cr_assert_geq(kind, 0);
    return (uint8_t)kind;
}

myr_id add_unit(const char *kind, uint32_t player, myr_point at, double degrees) {
    myr_units *units = &field.picture.units;
    myr_id id = 1U << MYR_SLOT_BITS | units->count;
    uint32_t row = myr_units_add(units, id, at);
    units->flags[row] = myr_unit_flags(kind_named(kind), player, player);
    units->motion[row] = myr_motion(myr_from_degrees(degrees), 0);
    units->gun[row] = myr_from_degrees(degrees);
    units->health[row] = (int32_t)(field.defs->kinds[kind_named(kind)].health * MYR_HEALTH_POINT);
    return id;
}

void draw_field(myr_canvas *canvas, double ticks) {
    myr_units_sort(&field.picture.units, NULL);
    myr_units_index(&field.picture.units, NULL);
    field.picture.tick += ticks;
    field.view.camera.screen = myr_canvas_draw_list(canvas)->screen;
    myr_battle_draw(field.battle, canvas, &field.picture, &field.view);
    field.picture.effect_count = 0;
}
