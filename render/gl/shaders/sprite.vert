#version 330 core
layout(location = 0) in vec2 unit;
uniform vec4 box;      // left, top, right and bottom, in pixels
uniform vec4 mapping;  // from pixels to the sheet; xy: scale, zw: offset
uniform mat4 to_clip;
out vec2 spot;

void main() {
    vec2 corner = mix(box.xy, box.zw, unit);
    spot = corner * mapping.xy + mapping.zw;
    gl_Position = to_clip * vec4(corner, 0.0, 1.0);
}
