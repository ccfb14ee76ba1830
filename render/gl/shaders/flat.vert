#version 330 core
layout(location = 0) in vec3 point;
layout(location = 2) in vec4 colour;
uniform mat4 to_world, to_clip;
out vec4 ink;
out vec2 spot;

void main() {
    ink = colour;
    spot = point.xy;
    gl_Position = to_clip * (to_world * vec4(point, 1.0));
}
