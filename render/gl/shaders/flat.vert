#version 330 core
layout(location = 0) in vec3 point;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec3 finish;
uniform mat4 to_world, to_clip;
out vec4 painted;
out vec2 spot;
out vec3 falloff;

void main() {
    painted = colour;
    falloff = finish;
    spot = point.xy;
    gl_Position = to_clip * (to_world * vec4(point, 1.0));
}
