#include "client/battle/look.h"

#include "shared/map/map.h"

#include <stdio.h>

myr_vec myr_kind_size(const myr_kind *kind) {
    if (kind->components & MYR_BUILDING)
        return (myr_vec){(float)kind->footprint * MYR_TILE_PX, (float)kind->footprint * MYR_TILE_PX};
    myr_vec size = {0};
    for (const myr_hit_box *box = kind->hit_boxes; box < kind->hit_boxes + kind->hit_box_count; box++)
        size = (myr_vec){fmaxf(size.x, 2 * fabsf(box->x) + box->length),
                         fmaxf(size.y, 2 * fabsf(box->y) + box->width)};
    return size.x > 0 ? size : (myr_vec){2 * kind->radius, 2 * kind->radius};
}

// NULL if the kind's art has no such part.
static const myr_art *find_part(const myr_kind *kind, const myr_atlas *atlas, const char *part) {
    char name[2 * MYR_MAX_NAME_BYTES];
    (void)snprintf(name, sizeof name, "%s_%s", kind->sprite, part);
    return myr_atlas_find(atlas, name);
}

myr_look myr_look_of(const myr_kind *kind, const myr_atlas *atlas) {
    myr_look look = {.kind = kind,
                     .hull = myr_atlas_art(atlas, kind->sprite),
                     .icon = myr_atlas_find(atlas, kind->icon),
                     .rotor = find_part(kind, atlas, "rotor"),
                     .track = find_part(kind, atlas, "track"),
                     .size = myr_kind_size(kind),
                     .is_building = kind->components & MYR_BUILDING};
    if (!look.icon) look.icon = myr_atlas_art(atlas, look.is_building ? "icon_factory" : "icon_tank");
    if (!look.track) look.track = myr_atlas_art(atlas, "track");
    look.scale = look.size.x / look.hull->extent.x;
    for (uint32_t mount = 0; mount < kind->turret_count; mount++)
        look.turrets[mount] = myr_atlas_art(atlas, kind->turrets[mount].sprite);
    return look;
}

float myr_look_sprite_share(const myr_look *look, float zoom) {
    // Vehicles all change together; what is much larger stays longer.
    return myr_ramp(fmaxf(look->size.x * 0.55F, MYR_TANK_PX) * zoom, 9, 11.5F);
}

uint32_t myr_look_at_rest(const myr_look *look, myr_transform at, myr_colour tint, uint8_t matrix,
                          myr_sprite *parts) {
    uint32_t count = 0;
    myr_transform part = {at.x, at.y, at.angle, at.scale * look->scale};
    parts[count++] = myr_sprite_placed(look->hull, part, tint, matrix);
    if (look->rotor) parts[count++] = myr_sprite_placed(look->rotor, part, tint, matrix);
    for (uint32_t mount = 0; mount < look->kind->turret_count; mount++) {
        const myr_turret_def *turret = &look->kind->turrets[mount];
        myr_vec pivot = myr_transform_point(at, (myr_vec){turret->x, turret->y});
        parts[count++] = myr_sprite_placed(
            look->turrets[mount], (myr_transform){pivot.x, pivot.y, part.angle, part.scale}, tint, matrix);
    }
    return count;
}
