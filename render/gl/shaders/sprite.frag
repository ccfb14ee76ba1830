#version 330 core
uniform sampler2D sprite;
in vec2 spot;
flat in float opacity;
out vec4 pixel;

void main() {
    pixel = texture(sprite, spot) * opacity;
}
