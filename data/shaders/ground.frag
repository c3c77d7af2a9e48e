// The ground, worked out for each pixel. On software GL the look-ups are most of a frame's cost, so there are
// two for OPEN ground and four for VARIED ground.

// Tiles seamlessly. Red and green are unrelated clouds, blue is fine grain, and alpha is sunlit relief.
uniform sampler2D noise;
// A texel for each tile. Red and green are the depth into water and into rock: 0.5 at the edge, and 0 or 1
// four tiles from it. Blue is rough ground.
uniform sampler2D field;
uniform vec4 textured;
uniform mat3x4 grade;
uniform float seconds;
uniform float pixel; // world px to one on the screen

in vec2 world;
in vec2 uv;
out vec4 colour;

const vec3 GRASS = vec3(0.255, 0.325, 0.2), MEADOW = vec3(0.35, 0.39, 0.235), EARTH = vec3(0.455, 0.41, 0.295);
const vec3 SCRUB = vec3(0.33, 0.27, 0.195), SAND = vec3(0.66, 0.6, 0.44), FOAM = vec3(0.82, 0.9, 0.88);
const vec3 SHALLOWS = vec3(0.22, 0.47, 0.48), DEEPS = vec3(0.075, 0.2, 0.3);
const vec3 CLIFF = vec3(0.36, 0.325, 0.29), PLATEAU = vec3(0.47, 0.455, 0.42), SHADE = vec3(0.5, 0.54, 0.66);
const float FIELD_RANGE = 2048.0;       // px
const vec2 TO_SUN = vec2(-95.0, -120.0); // px

float ramp(float value, float from, float to) {
    return clamp((value - from) * (1.0 / (to - from)), 0.0, 1.0);
}

vec3 open_ground(vec4 broad, vec4 fine) {
    float dryness = broad.r + fine.r * 0.22 + fine.b * 0.1;
    vec3 green = mix(GRASS, MEADOW, ramp(broad.g + fine.g * 0.3, 0.35, 0.95));
    return mix(green, EARTH, ramp(dryness, 0.68, 0.86)) * (0.62 + broad.a * 0.34 + fine.a * 0.16 + fine.b * 0.26);
}

#ifdef VARIED
// Depths are in px.
vec3 add_water(vec3 land, float depth, vec4 broad, vec4 fine) {
    land = mix(land, SAND * (0.82 + fine.b * 0.3), ramp(depth + fine.g * 160.0, -130.0, -10.0));
    land *= 1.0 - 0.22 * ramp(depth, -45.0, 0.0);
    float swell = abs(fract(fine.r * 3.0 + fine.g * 2.0 + seconds * 0.12) - 0.5);
    vec3 water = mix(SHALLOWS, DEEPS, ramp(depth + broad.g * 300.0, 130.0, 900.0)) * (0.88 + swell * 0.16 + fine.a * 0.16);
    water = mix(water, FOAM, ramp(depth - swell * 70.0 + fine.b * 40.0, 34.0, -8.0) * 0.6);
    return mix(land, water, clamp(depth / (pixel + 4.0) + 0.5, 0.0, 1.0));
}

// Two steps: a sheer face at the edge, and a lower ledge further in.
float height_at(float depth) {
    return ramp(depth, 0.0, 130.0) + 0.45 * ramp(depth, 430.0, 560.0);
}

vec3 add_rock(vec3 land, float depth, float sunward_depth, vec4 broad, vec4 fine) {
    land *= 1.0 - 0.3 * ramp(depth, -90.0, 0.0);
    land = mix(land, land * SHADE, ramp(sunward_depth, -30.0, 40.0));

    float height = height_at(depth);
    float facing = height_at(depth + (depth - sunward_depth) * 0.25) - height;
    float top = ramp(depth, 110.0, 135.0);
    vec3 rock = mix(CLIFF, mix(PLATEAU, MEADOW, ramp(broad.g + fine.g * 0.5, 0.7, 1.1) * 0.6), top);
    float relief = (fine.a - 0.5) * mix(1.3, 0.5, top) + (broad.a - 0.5) * 0.5 + (fine.b - 0.5) * 0.2;
    rock *= 0.72 + height * 0.24 + facing * 1.9 + relief;
    return mix(land, rock, clamp(depth / (pixel + 4.0) + 0.5, 0.0, 1.0));
}
#endif

void main() {
    vec4 broad = texture(noise, mat2(0.8, 0.6, -0.6, 0.8) * world / 41000.0);
    vec4 fine = texture(noise, world / 2300.0);
    // Darker from afar, so that walls and armies of dots stand out.
    float light = 1.0 - 0.3 * ramp(pixel, 45.0, 110.0);
    vec3 ground = open_ground(broad, fine) * light;
#ifdef VARIED
    // Bending the look-up hides the tiles' straight edges.
    vec2 bent = uv + (fine.rg - 0.5) * 230.0 / textured.zw;
    vec3 here = textureLod(field, bent, 0.0).rgb;
    float sunward = textureLod(field, bent + TO_SUN / textured.zw, 0.0).g;
    ground = mix(ground, SCRUB * light * (0.25 + fine.a * 1.1 + fine.b * 0.4), ramp(here.b + fine.b * 0.5, 0.5, 0.95) * 0.85);
    ground = add_water(ground, (here.r - 0.5) * FIELD_RANGE, broad, fine);
    ground = add_rock(ground, (here.g - 0.5) * FIELD_RANGE, (sunward - 0.5) * FIELD_RANGE, broad, fine);
#endif
    colour = vec4(vec4(ground, 1) * grade, 1);
}
