// Turns a myr_sprite into a corner of its quad, or into a point. One of QUADS, FETCHED and POINTS is defined.

#ifdef FETCHED
uniform usamplerBuffer sprites;
#else
layout(location = 0) in vec4 place; // centre, then size
layout(location = 1) in uvec4 look; // two corners in texels; tint; angle, matrix and glow
#endif

uniform vec4 view;  // corner and size of what the screen shows
uniform vec4 sizes; // of the screen, then of the texture
uniform mat3x4 matrices[MATRICES];
uniform mat3x4 grade;
uniform float opacity;

#ifdef POINTS
flat out vec4 area;
#else
out vec2 uv;
#endif
flat out mat3x4 colouring;
flat out float cover;
flat out vec4 plain; // the linker drops whichever the fragment shader does not read

// The sprite's matrix, its tint and the world's grade make one matrix, so a pixel pays for only one.
void choose_colours(uint tint_bits, uint matrix, uint glow) {
    vec4 tint = vec4(uvec4(tint_bits) >> uvec4(24, 16, 8, 0) & 255u) / 255.0;
    float alpha = tint.a * opacity;
    mat3x4 own = matrices[matrix];
    mat4 tinted = mat4(own[0] * tint.r, own[1] * tint.g, own[2] * tint.b, vec4(0, 0, 0, 1));
    colouring = tinted * grade * alpha;
    cover = alpha * (1.0 - float(glow) / 255.0);
    plain = vec4(vec4(tint.rgb, 1) * grade * alpha, cover);
}

void main() {
#ifdef FETCHED
    int first = (gl_VertexID >> 2) * 2;
    vec4 place = uintBitsToFloat(texelFetch(sprites, first));
    uvec4 look = texelFetch(sprites, first + 1);
#endif
    choose_colours(look.z, look.w >> 16 & 255u, look.w >> 24);
    vec4 corners = vec4(look.x & 65535u, look.x >> 16, look.y & 65535u, look.y >> 16) / sizes.zwzw;
    vec2 position = place.xy - view.xy;
#ifdef POINTS
    area = vec4(corners.xy, corners.zw - corners.xy);
    gl_PointSize = place.z * sizes.x / view.z;
#else
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    float angle = float(look.w & 65535u) * (6.2831853 / 65536.0);
    position += mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * ((corner - 0.5) * place.zw);
    uv = mix(corners.xy, corners.zw, corner);
#endif
    gl_Position = vec4((position / view.zw - 0.5) * vec2(2, -2), 0, 1);
}
