// Metal shows what is round it. The room is a few soft lights that turn with the eye, as in a matcap.
const vec3 KEY = vec3(-0.56, 0.56, 0.61);
const vec3 RIM = vec3(0.86, 0.36, -0.36);
const vec3 HEARTH = vec3(0.3, -0.85, 0.43);

float lamp(float nearness, float edge, float softness) {
    float near = clamp((nearness - edge) / softness, 0.0, 1.0);
    return near * near;
}

vec3 reflected(vec3 ray, vec3 shine) {
    float key = dot(ray, KEY), glint = lamp(key, 0.78, 0.17);
    vec3 room = vec3(0.035, 0.03, 0.035)
        + vec3(1.3, 1.14, 0.92) * (lamp(key, 0.0, 1.0) + 1.7 * glint)
        + vec3(0.55, 0.95, 1.9) * lamp(dot(ray, RIM), 0.5, 0.42)
        + vec3(0.62, 0.36, 0.16) * lamp(dot(ray, HEARTH), 0.45, 0.5);
    return shine * room + shine.g * glint * glint * 1.2;
}

// How much lighter or darker a groove is, from -0.5 to 0.5.
float scratch(float across) {
    float groove = floor(across);
    return fract(groove * groove * 0.3719) - 0.5;
}

// Bright light rolls off towards white, and the root is near enough to a screen's gamma.
vec3 on_screen(vec3 light) {
    return sqrt(light * inversesqrt(0.7 + light * light));
}
