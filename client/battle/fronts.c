// Where many units die, the ground burns and stays scarred. This works from the server's sample of the
// deaths, so it shows at any zoom, and also for a fight that the player was not looking at.
#include "client/battle/parts.h"

#include "shared/base/random.h"

#define FIRE_SECONDS 3.5F
#define SCAR_SECONDS 300.0F
#define STALE_TICKS (3 * MYR_TICK_HZ) // losses from before the client joined
#define PX_PER_ROOT_DEATH 420.0F
#define LEAST_FIRE_PIXELS 7.0F
#define LEAST_SCAR_PIXELS 5.0F

static void note_losses(myr_battle *battle) {
    const myr_losses *losses = &battle->picture->player_state.losses;
    myr_death_sites *sites = &battle->death_sites;
    if (losses->tick == sites->last_tick || battle->picture->tick > losses->tick + STALE_TICKS) return;
    sites->last_tick = losses->tick;
    uint32_t sampled = MYR_MIN(losses->count, MYR_SAMPLED_LOSSES);
    for (uint32_t i = 0; i < sampled; i++) {
        // They come in a batch, and are spread over the half second until the next.
        sites->ring[sites->count++ % MYR_DEATH_SITES] = (myr_death_site){
            myr_vec_at(losses->places[i]), fminf(sqrtf((float)losses->count / (float)sampled), 6),
            (float)battle->now + 0.5F * (float)i / (float)sampled};
    }
}

static void draw_fire(const myr_battle *battle, const myr_death_site *site, float age, uint32_t number) {
    // From nearby, a lone wreck's own smoke says enough.
    float strength = fmaxf(myr_ramp(battle->zoom * MYR_TANK_PX, 16, 8), 0.5F * myr_ramp(site->size, 1, 2));
    float opacity = strength * myr_ramp(age, 0, 0.15F) * myr_ramp(age, FIRE_SECONDS, 0.6F);
    if (opacity <= 0) return;
    float size =
        fmaxf(site->size * PX_PER_ROOT_DEATH, LEAST_FIRE_PIXELS * sqrtf(site->size) * battle->pixel) *
        (1 + 0.15F * sinf(age * 13 + (float)(number % 16)));
    myr_sprites *list = myr_battle_layer(battle, MYR_LAYER_EFFECTS);
    myr_sprites_add(list, myr_sprite_sized(battle->art.glow, site->at, 2.4F * size,
                                           myr_colour_fade(0xff4810ff, 0.6F * opacity), MYR_MATRIX_PLAIN))
        ->glow = 170;
    myr_sprites_add(list, myr_sprite_sized(battle->art.glow, site->at, 0.9F * size,
                                           myr_colour_fade(0xffe090ff, opacity), MYR_MATRIX_PLAIN))
        ->glow = 200;
}

// From nearby a scar is faint, and shows where many lie on one another.
static void draw_scar(const myr_battle *battle, const myr_death_site *site, float used, uint32_t number) {
    float strength =
        fmaxf(myr_ramp(battle->zoom * MYR_TANK_PX, 12, 6), myr_lerp(0.4F, 0.6F, myr_ramp(site->size, 1, 2)));
    float size =
        fmaxf(1.6F * site->size * PX_PER_ROOT_DEATH, LEAST_SCAR_PIXELS * sqrtf(site->size) * battle->pixel);
    myr_sprites_add(myr_battle_layer(battle, MYR_LAYER_MARKS),
                    myr_sprite_sized(battle->art.scorch, site->at, size,
                                     myr_colour_fade(MYR_WHITE, 0.5F * strength * myr_ramp(used, 1, 0.5F)),
                                     MYR_MATRIX_PLAIN))
        ->angle = (myr_angle)myr_mix(number);
}

void myr_fronts_draw(myr_battle *battle) {
    note_losses(battle);
    const myr_death_sites *sites = &battle->death_sites;
    // Scars lie on one another, so only a few screens' worth of them are drawn, the newest first.
    myr_rect view = battle->draw_list->view;
    float area_left = view.width * view.height * myr_lerp(0.5F, 4, battle->draw_list->detail);
    for (uint32_t newer = 0; newer < MYR_MIN(sites->count, MYR_DEATH_SITES) && area_left > 0; newer++) {
        uint32_t number = sites->count - 1 - newer;
        const myr_death_site *site = &sites->ring[number % MYR_DEATH_SITES];
        float age = (float)battle->now - site->born, side = 1.6F * site->size * PX_PER_ROOT_DEATH;
        if (age > SCAR_SECONDS) break;
        if (age < 0 || !myr_battle_shows(battle, site->at, side + 20 * battle->pixel)) continue;
        area_left -= side * side;
        draw_scar(battle, site, fmaxf(age / SCAR_SECONDS, (float)newer / MYR_DEATH_SITES), number);
        if (age < FIRE_SECONDS) draw_fire(battle, site, age, number);
    }
}
