#version 330 core
uniform vec4 tone;  // x: how far it has faded
in vec4 ink;        // premultiplied, so that colour with no alpha is light
out vec4 pixel;

void main() {
    pixel = ink * (1.0 - tone.x);
}
