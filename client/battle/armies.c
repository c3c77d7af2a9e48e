// Continuous zoom: a unit's sprites fade into its icon, icons shrink to dots, and crowds are the same dots.
#include "client/battle/parts.h"

#include "client/battle/fog_mask.h"
#include "shared/base/random.h"
#include "shared/world/prefetch.h"

#define DOT_BUDGET 40000.0F // beyond this, one dot stands for several of a crowd
#define LARGEST_DOT_PX 3.5F
#define MOST_COVER 0.75F // of the ground, by the dots of a dense crowd
// The R2 sequence, in 1/65536 of a cell: however many of its first points are taken, they lie evenly.
#define EVEN_STEP_X 49472U
#define EVEN_STEP_Y 37345U
#define FETCH_AHEAD 16
#define CELL_STEPS 65536
#define SPARK 0xfff0b0ffU
#define SPARK_PERIOD_SECONDS 2
#define SPARK_SHARE 12 // of 256: of that period, and so of a firing crowd's dots

// One frame's icon of each kind, ready but for its place and player.
typedef struct {
    myr_sprite icons[MYR_MAX_KINDS], dot;
    myr_colour dot_colours[2][MYR_MAX_PLAYERS]; // plain and selected
    uint32_t dot_share;                         // of 256: icons too small for their shape to show
    uint8_t spark_phase;
    myr_sprites *list, *dots;
} icon_templates;

float myr_building_icon_px(const myr_kind *kind) {
    return kind->components & MYR_VITAL ? 19 : 11;
}

// Icons keep to a tank's size down to a least size, which is smaller the more of them there are.
static float icon_px(const myr_battle *battle) {
    myr_rect view = battle->draw_list->view;
    float screen_area = view.width * view.height * battle->zoom * battle->zoom;
    float least = sqrtf(0.02F * screen_area / (battle->icon_count + 1));
    return MYR_CLAMP(MYR_TANK_PX * battle->zoom, MYR_CLAMP(least, 2.2F, 7), 10);
}

static myr_sprite square(const myr_art *art, float size) {
    myr_sprite sprite = myr_sprite_sized(art, (myr_vec){0}, size, MYR_WHITE, MYR_MATRIX_PLAIN);
    sprite.width = sprite.height = fmaxf(sprite.width, sprite.height);
    return sprite;
}

static void prepare_icon_templates(const myr_battle *battle, icon_templates *ready) {
    float size = icon_px(battle);
    ready->list = myr_battle_layer(battle, MYR_LAYER_ICONS);
    ready->dots = myr_battle_layer(battle, MYR_LAYER_DOTS);
    float side = fmaxf(size * 0.7F, 1.9F) * battle->pixel; // like the inside of an icon
    ready->dot = (myr_sprite){.width = side, .height = side};
    ready->spark_phase = (uint8_t)(fmod(battle->now / SPARK_PERIOD_SECONDS, 1) * 256);
    ready->dot_share = (uint32_t)(256 * myr_ramp(size, 6, 5));
    for (uint32_t player = 0; player < MYR_MAX_PLAYERS; player++) {
        ready->dot_colours[0][player] = myr_player_colour(player);
        ready->dot_colours[1][player] = myr_colour_mix(myr_player_colour(player), MYR_WHITE, 0.75F);
    }
    for (uint32_t kind = 0; kind < battle->defs->count; kind++) {
        const myr_look *look = &battle->looks[kind];
        float px = look->is_building ? myr_building_icon_px(look->kind)
                                     : size * sqrtf(fmaxf(look->size.x / MYR_TANK_PX, 1));
        ready->icons[kind] = square(look->icon, fminf(px, 20) * battle->pixel);
    }
}

static inline myr_sprite *stamp(const icon_templates *ready, myr_vec at, uint32_t kind, uint32_t player,
                                bool selected, bool as_dot, uint8_t alpha) {
    myr_sprite *sprite =
        as_dot ? myr_sprites_add(ready->dots, ready->dot) : myr_sprites_add(ready->list, ready->icons[kind]);
    sprite->x = at.x;
    sprite->y = at.y;
    sprite->tint = ((as_dot ? ready->dot_colours[selected][player] : MYR_WHITE) & 0xffffff00) | alpha;
    if (!as_dot)
        sprite->matrix =
            (uint8_t)((selected ? MYR_MATRIX_FLASH : MYR_MATRIX_TEAM) + myr_player_paint(player));
    return sprite;
}

static myr_box box_in_view(const myr_battle *battle) {
    float reach = 12 * battle->pixel;
    for (uint32_t kind = 0; kind < battle->defs->count; kind++)
        reach = fmaxf(reach, battle->looks[kind].size.x * 0.75F);
    myr_rect view = myr_rect_grow(battle->draw_list->view, reach);
    return (myr_box){{myr_from_px(view.x), myr_from_px(view.y)},
                     {myr_from_px(view.x + view.width), myr_from_px(view.y + view.height)}};
}

// Returns how many are in view.
static uint32_t draw_units(myr_battle *battle, icon_templates *ready) {
    const myr_units *units = &battle->picture->units;
    myr_sprites *vehicles = ready->list,
                *buildings = &battle->draw_list->batch.lists[MYR_LAYER_ICONS][MYR_AFTER_LAYER];
    myr_box box = box_in_view(battle);
    uint32_t in_view = 0;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); units->count && myr_grid_next(&walk);)
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++) {
            if (!myr_box_holds(box, myr_unit_at(units, row))) continue;
            in_view++;
            uint32_t flags = units->flags[row], kind = myr_flags_kind(flags);
            float share = battle->sprite_share[kind];
            if (share > 0 && !myr_bodies_pose(battle, row)) share = 0;
            if (share >= 1) continue;
            float opacity = myr_cross_fade(1 - share) * battle->picture->unit_opacity *
                            (flags & MYR_UNFINISHED ? 0.55F : 1);
            bool is_building = battle->looks[kind].is_building;
            ready->list = is_building ? buildings : vehicles;
            stamp(ready, myr_vec_at(myr_unit_at(units, row)), kind, myr_flags_player(flags),
                  flags & MYR_SELECTED,
                  !is_building && (units->id[row] * 0x9e3779b1U) >> 24 < ready->dot_share,
                  (uint8_t)(opacity * 255));
        }
    ready->list = vehicles;
    battle->draw_list->culled += units->count - in_view;
    return in_view;
}

static myr_crowd_phase *phase_of(myr_battle *battle, const myr_crowd *crowd) {
    return &battle->phases[crowd->seed % MYR_CROWD_PHASES];
}

// The drift is summed from frame to frame, so that a change in it does not move the dots all at once.
static const myr_crowd_phase *drift(myr_battle *battle, const myr_crowd *crowd, float side) {
    myr_crowd_phase *phase = phase_of(battle, crowd);
    if (phase->frame != (uint16_t)battle->frame) {
        float steps = battle->step / side * CELL_STEPS;
        *phase = (myr_crowd_phase){(uint16_t)(phase->x + (int64_t)(crowd->drift_x * steps)),
                                   (uint16_t)(phase->y + (int64_t)(crowd->drift_y * steps)),
                                   (uint16_t)battle->frame};
    }
    return phase;
}

static float members_of(const myr_crowd *crowd) {
    return (float)crowd->count + crowd->easing;
}

static void draw_crowd(myr_battle *battle, const icon_templates *ready, const myr_crowd *drawn, float kept) {
    const myr_crowd copy = *drawn, *crowd = &copy; // which no store to a sprite can change
    float side = (float)crowd->side / MYR_PX, members = members_of(crowd);
    float dots = MYR_CLAMP(members * kept, MYR_MIN(members, 1), DOT_BUDGET);
    myr_vec corner = myr_vec_at(crowd->corner), map_size = myr_vec_at(battle->map->size);
    // The last cells reach past the map's edge.
    myr_vec step = {MYR_MIN(side, map_size.x - corner.x) / CELL_STEPS,
                    MYR_MIN(side, map_size.y - corner.y) / CELL_STEPS};
    const myr_crowd_phase *phase = drift(battle, crowd, side);
    uint32_t shift_x = phase->x, shift_y = phase->y;
    uint32_t selected = (uint32_t)(crowd->selected * 256);
    uint32_t dot_share = battle->looks[crowd->kind].is_building ? 256 : ready->dot_share;
    // Up to a dot's width, or the even places would look like a mesh.
    uint32_t jitter = (uint32_t)MYR_MIN(1.3F * ready->dot.width / side * CELL_STEPS / 256, 255.0F);
    uint64_t start = myr_mix((uint64_t)crowd->seed << 32 | crowd->player);
    const myr_map *terrain = battle->map->tiles ? battle->map : NULL;
    for (uint32_t dot = 0; (float)dot < dots; dot++) {
        uint64_t bits = myr_mix((uint64_t)crowd->seed << 32 | (dot * MYR_MAX_PLAYERS + crowd->player));
        uint32_t x = (uint32_t)start + dot * EVEN_STEP_X + (uint8_t)bits * jitter + shift_x,
                 y = (uint32_t)(start >> 16) + dot * EVEN_STEP_Y + (uint8_t)(bits >> 8) * jitter + shift_y;
        myr_vec at = {corner.x + (float)(uint16_t)x * step.x, corner.y + (float)(uint16_t)y * step.y};
        if (terrain && !myr_kind_crosses(
                           battle->looks[crowd->kind].kind,
                           myr_map_tile(terrain, (int32_t)at.x / MYR_TILE_PX, (int32_t)at.y / MYR_TILE_PX)))
            continue;
        float opacity = crowd->opacity * MYR_MIN(dots - (float)dot, 1);
        bool sparks = crowd->firing && (uint8_t)((bits >> 48) + ready->spark_phase) < SPARK_SHARE;
        myr_sprite *member = stamp(ready, at, crowd->kind, crowd->player, (uint8_t)(bits >> 32) < selected,
                                   sparks || (uint8_t)(bits >> 40) < dot_share, (uint8_t)(opacity * 255));
        if (sparks) member->tint = myr_colour_fade(SPARK, opacity);
    }
}

static inline bool crowd_shows(const myr_battle *battle, const myr_crowd *crowd) {
    float half = (float)crowd->side / MYR_PX / 2;
    myr_vec corner = myr_vec_at(crowd->corner);
    return members_of(crowd) > 0 &&
           myr_battle_shows(battle, (myr_vec){corner.x + half, corner.y + half}, half);
}

// Returns how many units they hold.
static float draw_crowds(myr_battle *battle, icon_templates *ready) {
    const myr_crowd *crowds = battle->picture->crowds, *end = crowds + battle->picture->crowd_count;
    float members = 0, density_sum = 0, squared_sum = 0;
    for (const myr_crowd *crowd = crowds; crowd < end; crowd++) {
        if (!crowd_shows(battle, crowd)) continue;
        float side = (float)crowd->side / MYR_PX, density = members_of(crowd) / (side * side);
        float weight = members_of(crowd) * crowd->opacity;
        members += weight;
        density_sum += weight * density;
        squared_sum += weight * density * density;
    }
    // Dots that overlap would make a dense army look smaller than a loose one. So each dot stands for so many
    // units that those of the denser crowds just fit, and an army's colour grows with its number.
    float room =
        density_sum > 0 ? MOST_COVER * density_sum / squared_sum : INFINITY; // for each unit, in px squared
    myr_sprite usual = ready->dot;
    float budget = DOT_BUDGET * myr_lerp(0.3F, 1, battle->draw_list->detail);
    float kept = fminf(budget / fmaxf(members, budget), room / (usual.width * usual.width));
    // Where the budget leaves fewer dots than would fit, they are larger.
    ready->dot.width = ready->dot.height = fmaxf(
        usual.width, fminf(fminf(usual.width, sqrtf(room)) / sqrtf(kept), LARGEST_DOT_PX * battle->pixel));
    for (const myr_crowd *crowd = crowds; crowd < end; crowd++) {
        // The phases lie scattered, and software GL has pushed them out of the cache since the last frame.
        if (end - crowd > FETCH_AHEAD) myr_prefetch_soon(phase_of(battle, crowd + FETCH_AHEAD));
        if (crowd_shows(battle, crowd)) draw_crowd(battle, ready, crowd, kept);
    }
    ready->dot = usual;
    return members;
}

// Buildings that do not come one by one: enemies' as last seen, and any that a crowd holds.
static void draw_known_buildings(myr_battle *battle, const icon_templates *ready) {
    const myr_picture *picture = battle->picture;
    const myr_player_state *player_state = &picture->player_state;
    for (const myr_building *known = player_state->buildings;
         known < player_state->buildings + player_state->building_count; known++) {
        const myr_look *look = &battle->looks[known->kind];
        myr_vec at = myr_vec_at(known->at);
        bool held = myr_units_row(&picture->units, known->id) != MYR_NO_ROW;
        if ((held && picture->unit_opacity >= 1) ||
            !myr_battle_shows(battle, at, look->size.x + 12 * battle->pixel))
            continue;
        bool dimmed = !held && player_state->fog && myr_fog_mask_at(&picture->view_fog, known->at) < 128;
        uint8_t matrix =
            (uint8_t)((dimmed ? MYR_MATRIX_DIMMED : MYR_MATRIX_TEAM) + myr_player_paint(known->player));
        float share = battle->sprite_share[known->kind], opacity = known->finished ? 1 : 0.55F;

        myr_sprite parts[MYR_LOOK_PARTS];
        myr_colour tint = myr_colour_fade(MYR_WHITE, opacity * myr_cross_fade(share));
        uint32_t count =
            share > 0 ? myr_look_at_rest(look, (myr_transform){at.x, at.y, 0, 1}, tint, matrix, parts) : 0;
        for (uint32_t i = 0; i < count; i++)
            myr_sprites_add(&battle->draw_list->batch.lists[MYR_LAYER_HULLS][MYR_BEFORE_LAYER], parts[i]);
        if (share >= 1) continue;
        stamp(ready, at, known->kind, known->player, false, false,
              (uint8_t)(255 * opacity * myr_cross_fade(1 - share)))
            ->matrix = matrix;
    }
}

void myr_armies_draw(myr_battle *battle) {
    icon_templates ready;
    prepare_icon_templates(battle, &ready);
    float count = draw_crowds(battle, &ready);
    count += (float)draw_units(battle, &ready) * battle->picture->unit_opacity;
    battle->icon_count = myr_lerp(battle->icon_count, count, myr_ramp(battle->wall_step, 0, 0.25F));
    draw_known_buildings(battle, &ready);
    myr_bodies_draw(battle);
}
