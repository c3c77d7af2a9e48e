// A quad over part of the map. Each rectangle is a corner and a size, in world px.

uniform vec4 view;
uniform vec4 covered;
uniform vec4 textured;

out vec2 world;
out vec2 uv;

void main() {
    world = covered.xy + covered.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    uv = (world - textured.xy) / textured.zw;
    gl_Position = vec4(((world - view.xy) / view.zw - 0.5) * vec2(2, -2), 0, 1);
}
