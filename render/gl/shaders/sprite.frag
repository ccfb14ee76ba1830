#version 330 core
uniform sampler2D sprite;
uniform vec4 style;  // y: opacity
in vec2 spot;
out vec4 pixel;

void main() {
    pixel = texture(sprite, spot) * style.y;
}
