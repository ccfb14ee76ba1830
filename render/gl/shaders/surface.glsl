// All of metal's look that varies slowly. It is worked out at the vertices, which cost less than pixels.
#include "room.glsl"
layout(location = 0) in vec3 point;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;  // linear; alpha is how much light reaches this crease
layout(location = 3) in vec3 finish;  // x: polish, y: glow, z: the grain of metal turned about its z axis
uniform mat4 to_world, to_eye, to_clip;
uniform vec4 tone;  // x: oxide, y: flash, z: safelight, w: shade

const vec3 OXIDE = vec3(0.17, 0.225, 0.2);

// mirrored.w says which groove this is, and matt.a how deep the grooves are.
void surface_at_vertex(out vec4 mirrored, out vec4 matt, out vec3 shine) {
    vec4 world = to_world * vec4(point, 1.0);
    mat3 turned = mat3(to_eye) * mat3(to_world);
    vec3 facing = normalize(turned * normal);
    vec3 sight = normalize((to_eye * world).xyz);
    mirrored = vec4(reflect(sight, facing), length(point.xy) * 46.0);

    float stain = sin(point.x * 23.0 + point.z * 17.0) * sin(point.y * 19.0 - point.z * 29.0);
    vec3 surface = mix(colour.rgb, OXIDE * (0.5 + colour.g) * (1.0 + stain * vec3(0.15, 0.5, 0.55)), tone.x);
    float polish = finish.x * (1.0 - 0.85 * tone.x);
    float glow = finish.y * (1.0 - tone.x);
    vec3 lit = mix(vec3(1.0), vec3(1.0, 0.17, 0.12), tone.z) * colour.a * (1.0 - tone.w);

    // Turned metal throws two fans of light, along the line on which its grooves lie square to the lamp.
    vec3 groove = normalize(turned * vec3(-point.y, point.x + 1e-4, 0.0));
    float askew = dot(groove, vec3(0.5, 0.72, -0.48));
    float fan = finish.z * pow(max(1.0 - askew * askew, 0.0), 5.0);

    float edge = 1.0 + min(dot(sight, facing), 0.0);
    vec3 diffuse = vec3(1.25, 1.08, 0.86) * max(dot(facing, KEY), 0.0) + vec3(0.1, 0.13, 0.2) * (1.1 + 0.6 * facing.y);
    vec3 rim = vec3(0.1, 0.2, 0.36) * edge * edge * max(facing.x + 0.4 * facing.y, 0.0) * (0.35 + polish);
    vec3 light = surface * (diffuse * (1.0 - 0.86 * polish) + fan * vec3(1.5, 1.35, 1.2));
    light = (light + rim * min(1.0, 0.25 + 4.0 * surface.g)) * lit + surface * glow + tone.y * (3.0 * surface + vec3(0.5, 0.25, 0.06));
    matt = vec4(light, finish.z * 0.24);
    shine = surface * polish * lit;
    gl_Position = to_clip * world;
}
