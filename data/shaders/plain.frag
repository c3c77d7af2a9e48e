// For the dots of a crowd. Without a look-up, software GL draws them several times as fast.

flat in vec4 plain;
out vec4 colour;

void main() {
    colour = plain;
}
