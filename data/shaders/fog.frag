// No more than a look-up, so that llvmpipe can take its fast path for plain rectangles.

uniform sampler2D fog; // premultiplied

in vec2 uv;
out vec4 colour;

void main() {
    colour = texture(fog, uv);
}
