#version 330 core
#include "surface.glsl"
out vec4 mirrored, matt;
out vec3 shine;

void main() {
    surface_at_vertex(mirrored, matt, shine);
}
