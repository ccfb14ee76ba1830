#version 330 core
uniform sampler2D sprite;
uniform vec4 mapping, outline;
uniform vec4 style;  // x: the outline's width, y: opacity
in vec2 spot;
out vec4 pixel;

float cover(float across, float down) {
    return texture(sprite, spot + mapping.xy * style.x * vec2(across, down)).a;
}

void main() {
    vec4 body = texture(sprite, spot);
    float near = min(1.0, cover(0.9, 0.4) + cover(-0.4, 0.9) + cover(-0.9, -0.4) + cover(0.4, -0.9));
    pixel = (body + vec4(outline.rgb, 1.0) * outline.a * near * (1.0 - body.a)) * style.y;
}
