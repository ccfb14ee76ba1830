#version 330 core
// A rounded box by its distance field, filled or stroked, times a texel of the atlas.
in vec2 texel;
in vec2 from_centre;
in vec4 tint;
flat in vec4 box;

uniform sampler2D atlas;

out vec4 colour;

void main() {
    vec2 past = abs(from_centre) - box.xy + box.z;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - box.z;
    float cover = clamp(0.5 - outside, 0.0, 1.0);
    if (box.w > 0.0) cover *= clamp(outside + box.w + 0.5, 0.0, 1.0);
    colour = texelFetch(atlas, ivec2(texel), 0) * tint;
    colour.a *= cover;
}
