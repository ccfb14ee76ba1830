#version 330 core
uniform sampler2D sprite;
in vec2 spot;
flat in vec4 ink;
flat in vec2 reach;
flat in float opacity;
out vec4 pixel;

float cover(float across, float down) {
    return texture(sprite, spot + reach * vec2(across, down)).a;
}

void main() {
    vec4 body = texture(sprite, spot);
    float near = min(1.0, cover(0.9, 0.4) + cover(-0.4, 0.9) + cover(-0.9, -0.4) + cover(0.4, -0.9));
    pixel = (body + ink * near * (1.0 - body.a)) * opacity;
}
