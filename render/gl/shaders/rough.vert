#version 330 core
// Metal that is lit at its vertices alone. Its glints are duller, and its pixels cost a third as much.
#include "surface.glsl"
// The eye is far off, so a division at each pixel would make no difference that shows.
noperspective out vec4 lit;  // a: how deep the grooves are
noperspective out float groove;

void main() {
    vec4 mirrored, matt;
    vec3 shine;
    surface_at_vertex(mirrored, matt, shine);
    lit = vec4(on_screen(matt.rgb + reflected(mirrored.xyz, shine)), 0.5 * matt.a);
    groove = mirrored.w;
}
