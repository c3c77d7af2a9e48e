// Selection marks, bars, range rings, orders and the ghosts of buildings.
#include "client/battle/parts.h"

#include "client/battle/fog_mask.h"

#include <stdio.h>

#define GOOD 0x7cf0a0ffU
#define POOR 0xffd040ffU
#define BAD 0xff5040ffU
#define WORKING 0x90d0ffffU
#define UNHARMED 0.995F // of full health, which may have been rounded on its way here
enum { MOST_RINGS = 64, RING_SEGMENTS = 72 };

typedef struct {
    myr_vec centre;
    float radius;
} ring;

static myr_colour colour_of_verb(myr_verb verb) {
    switch (verb) {
    case MYR_ATTACK:
    case MYR_ATTACK_MOVE: return BAD;
    case MYR_PATROL: return 0x70b8ffffU;
    case MYR_REPAIR:
    case MYR_GUARD: return 0x70f0f0ffU;
    case MYR_BUILD:
    case MYR_SET_RALLY: return POOR;
    default: return GOOD;
    }
}

static void add_line(const myr_battle *battle, myr_sprites *list, myr_vec from, myr_vec to,
                     myr_colour colour) {
    myr_sprite line = myr_sprite_line(battle->art.stroke, from, to, 1.5F * battle->pixel, colour);
    if (myr_sprite_meets(&line, battle->draw_list->view)) myr_sprites_add(list, line);
}

static void add_mark(const myr_battle *battle, myr_sprites *list, const myr_art *art, myr_vec at, float px,
                     myr_colour colour) {
    myr_sprites_add(list, myr_sprite_sized(art, at, px * battle->pixel, colour, MYR_MATRIX_PLAIN));
}

static const myr_art *art_of_verb(const myr_battle *battle, myr_verb verb) {
    char name[MYR_MAX_NAME_BYTES];
    (void)snprintf(name, sizeof name, "order_%s", myr_verb_name(verb));
    const myr_art *art = myr_atlas_find(battle->atlas, name);
    return art ? art : battle->art.ring;
}

static bool is_selected(const myr_battle *battle, const myr_body *body) {
    return battle->picture->units.flags[body->row] & MYR_SELECTED;
}

static myr_vec place_of(const myr_battle *battle, const myr_body *body) {
    return (myr_vec){battle->tree.world[body->node].x, battle->tree.world[body->node].y};
}

void myr_overlays_draw_selection(void *context, myr_sprites *list) {
    const myr_battle *battle = context;
    for (const myr_body *body = battle->bodies; body < battle->bodies + battle->body_count; body++) {
        bool selected = is_selected(battle, body);
        if (!selected && body->id != battle->view->hovered) continue;
        const myr_look *look = &battle->looks[body->kind];
        myr_colour colour =
            myr_colour_fade(selected ? 0xb0ffc8c8 : 0xffffff80, battle->sprite_share[body->kind]);
        myr_sprites_add(
            list, myr_sprite_sized(look->is_building ? battle->art.brackets : battle->art.selection,
                                   place_of(battle, body), look->size.x * 1.2F, colour, MYR_MATRIX_PLAIN));
    }
}

static void draw_order_line(const myr_battle *battle, myr_sprites *list, const myr_order_line *line) {
    myr_colour colour = colour_of_verb(line->verb);
    myr_vec from = myr_vec_at(line->from), to = myr_vec_at(line->to);
    add_line(battle, list, from, to, myr_colour_fade(colour, 0.6F));
    if (!line->is_bare) add_mark(battle, list, art_of_verb(battle, line->verb), to, 16, colour);
}

void myr_overlays_draw_orders(void *context, myr_sprites *list) {
    const myr_battle *battle = context;
    for (uint32_t i = 0; i < battle->view->line_count; i++)
        draw_order_line(battle, list, &battle->view->lines[i]);
    for (uint32_t i = 0; i < battle->view->place_count && battle->view->line_count; i++)
        add_mark(battle, list, battle->art.disc, myr_vec_at(battle->view->places[i]), 5,
                 colour_of_verb(battle->view->lines[battle->view->line_count - 1].verb));

    const myr_picture *picture = battle->picture;
    for (uint32_t i = 0; i < picture->player_state.building_count; i++) {
        const myr_building *factory = &picture->player_state.buildings[i];
        uint32_t row = factory->rally_count ? myr_units_row(&picture->units, factory->id) : MYR_NO_ROW;
        if (row == MYR_NO_ROW || !(picture->units.flags[row] & MYR_SELECTED)) continue;
        for (const myr_point *to = factory->rallies, *from = &factory->at;
             to < factory->rallies + factory->rally_count; from = to++)
            draw_order_line(battle, list, &(myr_order_line){*from, *to, MYR_SET_RALLY, 0});
    }
    for (const myr_order_mark *mark = battle->order_marks; mark < battle->order_marks + MYR_ORDER_MARKS;
         mark++) {
        if (myr_tween_is_done(&mark->fade, battle->wall_now)) continue;
        float left = myr_tween_value(&mark->fade, battle->wall_now), closing = myr_ease(MYR_EASE_IN, left);
        myr_colour colour = myr_colour_fade(colour_of_verb(mark->verb), 2 * left);
        add_mark(battle, list, battle->art.ring, mark->at, 30 + 30 * closing, myr_colour_fade(colour, 0.7F));
        add_mark(battle, list, art_of_verb(battle, mark->verb), mark->at, 18 + 10 * closing, colour);
    }
}

// Bars hang over a body, one above another from `place` 0.
static void draw_bar(const myr_battle *battle, const myr_body *body, float place, float share,
                     myr_colour colour, float opacity) {
    float length = battle->looks[body->kind].size.x, pixel = battle->pixel;
    myr_vec at = place_of(battle, body);
    float width = fminf(length * 0.62F, 90 * pixel), height = (length * battle->zoom > 70 ? 4 : 2) * pixel;
    myr_rect bar = {at.x - width / 2, at.y - length * 0.52F - height - place * (height + 2 * pixel), width,
                    height};
    myr_sprites *list = myr_battle_layer(battle, MYR_LAYER_OVERLAYS);
    myr_sprites_add(list, myr_sprite_solid(battle->art.solid, myr_rect_grow(bar, pixel),
                                           myr_colour_fade(0x080a0ca0, opacity)));
    bar.width *= share;
    myr_sprites_add(list, myr_sprite_solid(battle->art.solid, bar, myr_colour_fade(colour, opacity)));
}

static void draw_health_bar(const myr_battle *battle, const myr_body *body) {
    float health = myr_battle_health_share(battle, body->row);
    float on_screen = battle->looks[body->kind].size.x * battle->zoom;
    bool wanted = battle->view->all_health_bars || body->id == battle->view->hovered;
    float opacity = wanted || is_selected(battle, body) ? myr_ramp(on_screen, 12, 18)
                                                        : 0.85F * myr_ramp(on_screen, 24, 34);
    if (opacity > 0 && (wanted || health < UNHARMED))
        draw_bar(battle, body, 0, health, health > 0.6F ? GOOD : health > 0.3F ? POOR : BAD, opacity);
}

// Of a site, or of the squad that a factory is making.
static void draw_work_bars(myr_battle *battle) {
    const myr_player_state *player_state = &battle->picture->player_state;
    for (const myr_building *building = player_state->buildings;
         building < player_state->buildings + player_state->building_count; building++) {
        const myr_body *body = myr_bodies_find(battle, building->id);
        if (body && building->work_needed && (!building->finished || building->queue_length))
            draw_bar(battle, body, 1, myr_ramp((float)building->work_done, 0, (float)building->work_needed),
                     building->waiting ? BAD : WORKING, battle->sprite_share[body->kind]);
    }
}

static bool lies_within_another(const ring *rings, uint32_t count, uint32_t own, myr_vec point) {
    for (uint32_t i = 0; i < count; i++) {
        float dx = point.x - rings[i].centre.x, dy = point.y - rings[i].centre.y;
        if (i != own && dx * dx + dy * dy < rings[i].radius * rings[i].radius * 0.999F) return true;
    }
    return false;
}

// Where the line from a point in the open to a hidden one goes under another ring.
static myr_vec last_in_the_open(const ring *rings, uint32_t count, uint32_t own, myr_vec open,
                                myr_vec hidden) {
    for (int halving = 0; halving < 5; halving++) {
        myr_vec middle = {(open.x + hidden.x) / 2, (open.y + hidden.y) / 2};
        *(lies_within_another(rings, count, own, middle) ? &hidden : &open) = middle;
    }
    return open;
}

// Only the outline of all the rings together, so that a group's is no tangle.
static void draw_rings(const myr_battle *battle, const ring *rings, uint32_t count, myr_colour colour) {
    const float turn = MYR_TAU / RING_SEGMENTS;
    for (uint32_t i = 0; i < count; i++) {
        myr_vec from = myr_vec_towards(rings[i].centre, 0, rings[i].radius);
        bool from_hidden = lies_within_another(rings, count, i, from);
        for (int segment = 1; rings[i].radius > 0 && segment <= RING_SEGMENTS; segment++) {
            myr_vec to = myr_vec_towards(rings[i].centre, (float)segment * turn, rings[i].radius);
            bool to_hidden = lies_within_another(rings, count, i, to);
            if (!from_hidden || !to_hidden)
                add_line(battle, myr_battle_layer(battle, MYR_LAYER_OVERLAYS),
                         from_hidden ? last_in_the_open(rings, count, i, to, from) : from,
                         to_hidden ? last_in_the_open(rings, count, i, from, to) : to, colour);
            from = to;
            from_hidden = to_hidden;
        }
    }
}

static float range_of(const myr_kind *kind) {
    float range = kind->radar;
    for (uint32_t mount = 0; mount < kind->turret_count; mount++)
        range = fmaxf(range, kind->turrets[mount].range);
    return range;
}

static void draw_range_rings(const myr_battle *battle) {
    const myr_units *units = &battle->picture->units;
    uint32_t selected = battle->picture->player_state.selection.count;
    if (!battle->view->range_rings || !selected || selected > MOST_RINGS) return;
    ring rings[MOST_RINGS];
    uint32_t count = 0;
    for (uint32_t row = 0; row < units->count && count < selected; row++)
        if (units->flags[row] & MYR_SELECTED)
            rings[count++] = (ring){myr_vec_at(myr_unit_at(units, row)),
                                    range_of(&battle->defs->kinds[myr_flags_kind(units->flags[row])])};
    draw_rings(battle, rings, count, 0xffb0a060);
}

static void draw_ghost(const myr_battle *battle, const myr_ghost *ghost) {
    static const myr_colour colours[] = {
        [MYR_GHOST_ALLOWED] = GOOD, [MYR_GHOST_REFUSED] = BAD, [MYR_GHOST_PLANNED] = WORKING & 0xffffff90};
    const myr_look *look = &battle->looks[ghost->kind];
    myr_sprites *list = myr_battle_layer(battle, MYR_LAYER_OVERLAYS);
    myr_colour colour = colours[ghost->state];
    myr_vec at = myr_vec_at(ghost->at);
    float side = fmaxf(look->size.x, 12 * battle->pixel), half = side / 2;
    myr_sprites_add(list,
                    myr_sprite_solid(battle->art.solid, (myr_rect){at.x - half, at.y - half, side, side},
                                     myr_colour_fade(colour, 0.3F)));
    myr_sprite parts[MYR_LOOK_PARTS];
    myr_colour tint = myr_colour_fade(myr_colour_mix(colour, MYR_WHITE, 0.4F), 0.75F);
    uint32_t count = myr_look_at_rest(look, (myr_transform){at.x, at.y, 0, 1}, tint, MYR_MATRIX_GREY, parts);
    for (uint32_t i = 0; i < count; i++) myr_sprites_add(list, parts[i]);
    myr_sprites_add(list, myr_sprite_sized(battle->art.brackets, at, side * 1.08F, colour, MYR_MATRIX_PLAIN));
    // A cross says no without relying on red and green.
    for (int way = -1; ghost->state == MYR_GHOST_REFUSED && way <= 1; way += 2)
        add_line(battle, list, (myr_vec){at.x - half, at.y - half * (float)way},
                 (myr_vec){at.x + half, at.y + half * (float)way}, colour);
}

static void draw_ghosts(const myr_battle *battle) {
    ring rings[MOST_RINGS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < battle->view->ghost_count; i++) {
        const myr_ghost *ghost = &battle->view->ghosts[i];
        draw_ghost(battle, ghost);
        if (ghost->state != MYR_GHOST_PLANNED && count < MOST_RINGS)
            rings[count++] = (ring){myr_vec_at(ghost->at), range_of(&battle->defs->kinds[ghost->kind])};
    }
    draw_rings(battle, rings, count, 0xffb0a0a0);
}

// Where the team sees, the units speak for themselves.
static void draw_radar_contacts(const myr_battle *battle) {
    const myr_picture *picture = battle->picture;
    myr_colour colour = myr_colour_fade(BAD, 0.75F + 0.2F * sinf((float)fmod(battle->now, 2) * MYR_TAU / 2));
    for (size_t i = 0; i < MYR_MAX_RADAR_CONTACTS; i++) {
        uint32_t square = picture->player_state.radar.squares[i];
        myr_point at = myr_radar_square_centre(square);
        if (!square || !myr_battle_shows(battle, myr_vec_at(at), 40 * battle->pixel) ||
            myr_fog_mask_at(&picture->view_fog, at) >= 128)
            continue;
        add_mark(battle, myr_battle_layer(battle, MYR_LAYER_OVERLAYS), battle->art.contact, myr_vec_at(at),
                 MYR_CLAMP(600 * battle->zoom, 9, 48), colour);
    }
}

void myr_overlays_draw(myr_battle *battle) {
    if (battle->view->mood == MYR_MOOD_COVERED) return;
    draw_radar_contacts(battle);
    draw_range_rings(battle);
    for (uint32_t i = 0; i < battle->body_count; i++) draw_health_bar(battle, &battle->bodies[i]);
    draw_work_bars(battle);
    draw_ghosts(battle);
}
