#version 330 core
#include "room.glsl"
noperspective in vec4 lit;
noperspective in float groove;
out vec4 pixel;

void main() {
    pixel = vec4(lit.rgb * (1.0 + lit.a * scratch(groove)), 1.0);
}
