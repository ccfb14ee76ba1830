#version 330 core
#include "pool.glsl"
out vec4 pixel;

void main() {
    pixel = dithered(pool());
}
