#version 330 core
layout(location = 0) in vec2 unit;
uniform vec4 box;      // left, top, right and bottom, in pixels
uniform vec4 mapping;  // from pixels to the sheet; xy: scale, zw: offset
uniform vec4 style;    // xy: the picture's size, z: an outline's width, w: opacity
out vec2 spot;

void main() {
    vec2 corner = mix(box.xy, box.zw, unit);
    spot = corner * mapping.xy + mapping.zw;
    gl_Position = vec4(corner / style.xy * 2.0 - 1.0, 0.0, 1.0);
}
