#version 330 core
in vec3 mirrored, matt, shine;
out vec4 pixel;

const vec3 KEY = vec3(-0.56, 0.56, 0.61);
const vec3 RIM = vec3(0.86, 0.36, -0.36);
const vec3 HEARTH = vec3(-0.35, -0.9, 0.25);

float lamp(vec3 ray, vec3 towards, float edge, float softness) {
    float near = clamp((dot(ray, towards) - edge) / softness, 0.0, 1.0);
    return near * near;
}

void main() {
    vec3 ray = normalize(mirrored);
    float key = lamp(ray, KEY, 0.05, 0.95), glint = lamp(ray, KEY, 0.8, 0.14);
    vec3 room = vec3(0.05, 0.05, 0.06)
        + vec3(1.25, 1.12, 0.92) * (key + 1.5 * glint)
        + vec3(0.5, 0.85, 1.5) * lamp(ray, RIM, 0.45, 0.45)
        + vec3(0.5, 0.3, 0.16) * lamp(ray, HEARTH, 0.35, 0.6);
    vec3 light = matt + shine * room + shine.g * glint * 0.9;
    // Bright light rolls off towards white, and the root is near enough to a screen's gamma.
    pixel = vec4(sqrt(light * inversesqrt(0.8 + light * light)), 1.0);
}
