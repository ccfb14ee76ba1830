#version 330 core
// Metal shows what is round it. The room is a few soft lights that turn with the eye, as in a matcap.
// All that varies slowly is worked out here, since without a graphics card pixels cost more than vertices.
layout(location = 0) in vec3 point;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;  // linear; alpha is how much light reaches this crease
layout(location = 3) in vec2 finish;  // x: polish, y: glow
uniform mat4 to_world, to_eye, to_clip;
uniform vec4 tone;  // x: oxide, y: flash, z: safelight, w: shade
out vec3 mirrored, matt, shine;

const vec3 KEY = vec3(-0.56, 0.56, 0.61);
const vec3 OXIDE = vec3(0.115, 0.165, 0.16);

void main() {
    vec4 world = to_world * vec4(point, 1.0);
    vec3 facing = normalize(mat3(to_eye) * (mat3(to_world) * normal));
    vec3 sight = normalize((to_eye * world).xyz);
    mirrored = reflect(sight, facing);

    float stain = sin(point.x * 23.0 + point.z * 17.0) * sin(point.y * 19.0 - point.z * 29.0);
    vec3 surface = mix(colour.rgb, OXIDE * (0.55 + colour.g + 0.25 * stain), tone.x);
    float polish = finish.x * (1.0 - 0.92 * tone.x);
    float glow = finish.y * (1.0 - tone.x);
    vec3 lit = mix(vec3(1.0), vec3(1.0, 0.2, 0.13), tone.z) * colour.a * (1.0 - tone.w);

    float edge = 1.0 + min(dot(sight, facing), 0.0);
    vec3 diffuse = vec3(1.25, 1.08, 0.86) * max(dot(facing, KEY), 0.0) + vec3(0.11, 0.14, 0.2) * (1.1 + 0.6 * facing.y);
    vec3 rim = vec3(0.1, 0.2, 0.34) * edge * edge * max(facing.x + 0.4 * facing.y, 0.0) * (0.35 + polish);
    matt = (surface * diffuse * (1.0 - 0.8 * polish) + rim * min(1.0, 0.25 + 4.0 * surface.g)) * lit;
    matt += surface * glow + tone.y * vec3(1.0, 0.85, 0.65);
    shine = surface * polish * lit;
    gl_Position = to_clip * world;
}
