// The output is premultiplied, so sprites that cover and sprites that glow share one batch.

uniform sampler2D sheet;

#ifdef POINTS
flat in vec4 area;
#else
in vec2 uv;
#endif
flat in mat3x4 colouring;
flat in float cover;
out vec4 colour;

void main() {
#ifdef POINTS
    vec2 uv = area.xy + area.zw * gl_PointCoord;
#endif
    vec4 texel = texture(sheet, uv);
    colour = vec4(vec4(texel.rgb, 1) * colouring, cover) * texel.a;
}
