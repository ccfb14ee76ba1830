#version 330 core
#include "room.glsl"
in vec4 mirrored, matt;
in vec3 shine;
out vec4 pixel;

void main() {
    vec3 light = matt.rgb + reflected(normalize(mirrored.xyz), shine);
    pixel = vec4(on_screen(light * (1.0 + matt.a * scratch(mirrored.w))), 1.0);
}
