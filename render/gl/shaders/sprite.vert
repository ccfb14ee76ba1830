#version 330 core
// Six vertices carry the same sprite, and each finds its corner.
layout(location = 0) in vec4 box;      // left, top, right and bottom, in the pixels that it was drawn in
layout(location = 1) in vec4 mapping;  // from those to the sheet; xy: scale, zw: offset
layout(location = 2) in vec4 outline;
layout(location = 3) in vec2 style;    // x: the outline's width, y: opacity
layout(location = 4) in vec3 to_x;     // the rows of the matrix from those pixels to the target
layout(location = 5) in vec3 to_y;
layout(location = 6) in vec3 to_w;
out vec2 spot;
flat out vec4 ink;
flat out vec2 reach;
flat out float opacity;

const vec2 CORNERS[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1));

void main() {
    vec3 corner = vec3(mix(box.xy, box.zw, CORNERS[gl_VertexID % 6]), 1.0);
    spot = corner.xy * mapping.xy + mapping.zw;
    ink = vec4(outline.rgb, 1.0) * outline.a;
    reach = mapping.xy * style.x;
    opacity = style.y;
    gl_Position = vec4(dot(to_x, corner), dot(to_y, corner), 0.0, dot(to_w, corner));
}
