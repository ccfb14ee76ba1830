#version 330 core
// Six vertices carry the same quad. Each finds its corner, pulled inside the clip.
layout(location = 0) in vec4 rect;
layout(location = 1) in vec4 region;
layout(location = 2) in vec4 top;
layout(location = 3) in vec4 bottom;
layout(location = 4) in vec4 clip;
layout(location = 5) in vec2 rounding;

uniform vec4 view;

out vec2 texel;
out vec2 from_centre;
out vec4 tint;
flat out vec4 box;

const vec2 CORNERS[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1));

void main() {
    vec2 pixel = clamp(rect.xy + CORNERS[gl_VertexID % 6] * rect.zw, clip.xy, clip.xy + clip.zw);
    vec2 share = (pixel - rect.xy) / rect.zw;
    vec2 half_size = rect.zw / 2.0;
    texel = region.xy + share * region.zw + (region.z == 0.0 ? 0.5 : 0.0);
    from_centre = pixel - rect.xy - half_size;
    tint = mix(top, bottom, share.y);
    box = vec4(half_size, min(rounding.x, min(half_size.x, half_size.y)), rounding.y);
    gl_Position = vec4((pixel - view.xy) / view.zw * 2.0 - 1.0, 0.0, 1.0);
}
