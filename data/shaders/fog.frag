uniform sampler2D seen;
uniform mat3x4 grade;

in vec2 uv;
out vec4 colour;

const vec3 NIGHT = vec3(0.03, 0.045, 0.08);
const float DEPTH = 0.52;

void main() {
    colour = vec4(vec4(NIGHT, 1) * grade, 1) * (DEPTH - DEPTH * smoothstep(0.0, 1.0, texture(seen, uv).r));
}
