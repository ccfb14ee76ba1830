#version 330 core
// One cell of the plate, a unit square about the origin: its silver, its target and its gauge.
// x: exposure, where 1 is dark; y: 1 if it must end dark; z: the exposure that fogs;
// w: 0 for the glass alone, 1 for that and its gauge, 2 for those with a small cross,
// 3 for just what must show over a piece.
uniform vec4 tone;
in vec2 spot;
out vec4 pixel;

const vec3 SILVER = vec3(0.075, 0.06, 0.07);
const vec3 INK = vec3(0.2, 0.045, 0.05);
const vec3 ALARM = vec3(0.86, 0.07, 0.06);
const float GRAINS = 72.0;  // across a cell
float soft = 1.0;  // the width of a pixel

float inside(float distance) {
    return clamp(0.5 - distance / soft, 0.0, 1.0);
}

float square(vec2 at, vec2 reach, float corner) {
    return length(max(abs(at) - reach + corner, 0.0)) - corner;
}

vec4 over(vec4 below, vec3 colour, float cover) {
    return mix(below, vec4(colour, 1.0), cover);
}

void main() {
    soft = max(fwidth(spot.x), 1e-4);
    float exposure = tone.x, wanted = tone.y, fog = tone.z, detail = min(tone.w, 1.0);
    float dark = step(1.0, exposure), fogged = float(exposure > fog), spoiled = fogged * (1.0 - wanted);
    vec3 noise = fract(floor(spot.xyx * GRAINS + GRAINS) * vec3(0.1031, 0.103, 0.0973));
    noise += dot(noise, noise.yzx + 33.33);
    float grain = fract((noise.x + noise.y) * noise.z) - 0.5;

    // Silver blooms from the middle, and only a dark cell is black to its corners.
    float bloom = min(exposure, 1.0) * (0.86 - 0.9 * dot(spot, spot)) + 0.1 * fogged * (1.0 - wanted);
    float silver = mix(bloom + grain * sqrt(max(bloom, 0.0)) * 0.3, 0.97 + 0.06 * grain, dark);
    float edge = square(spot, vec2(0.475), 0.05);
    pixel = over(vec4(0.0), SILVER, clamp(silver, 0.0, 1.0) * inside(edge));

    float hatch = inside((abs(fract((spot.x + spot.y) * 6.0) - 0.5) - 0.13) / 8.5);
    float frame = inside(-square(spot, vec2(0.415), 0.03));
    pixel = over(pixel, INK, wanted * (1.0 - dark) * inside(edge) * max(frame, 0.3 + 0.32 * hatch));

    float overlay = step(3.0, tone.w);
    pixel *= mix(1.0, wanted * frame, overlay);

    vec2 arms = abs(mix(spot, (spot - vec2(0.28, 0.28)) * 2.0, step(2.0, tone.w))) * 0.707;
    float cross = max(abs(arms.x - arms.y), arms.x + arms.y - 0.36);
    pixel = over(pixel, vec3(1.0, 0.93, 0.86), spoiled * inside(cross - 0.085));
    pixel = over(pixel, ALARM, spoiled * inside(cross - 0.055));

    // The gauge fills toward dark on a cell that must darken, and toward fog on one that mustn't.
    float share = exposure / mix(fog, 1.0, wanted);
    float shown = detail * step(0.05, share) * (1.0 - dark * (1.0 - overlay)) * (1.0 - spoiled);
    vec2 gauge = spot - vec2(0.0, 0.32);
    float trough = square(gauge, vec2(0.35, mix(0.05, 0.066, wanted)), 0.03);
    float filled = inside(trough + 0.018) * inside(gauge.x - (share - 0.5) * 0.664);
    float notch = wanted * inside(abs(gauge.x - (fog - 0.5) * 0.664) - 0.01) * inside(trough + 0.018);
    pixel = over(pixel, mix(vec3(0.42, 0.17, 0.13), SILVER, wanted), shown * inside(trough));
    pixel = over(pixel, vec3(1.0, 0.9, 0.8), shown * inside(trough + 0.018) * (1.0 - wanted));
    pixel = over(pixel, mix(ALARM, vec3(0.55, 1.0, 0.7), wanted), shown * filled);
    pixel = over(pixel, vec3(0.5, 0.5, 0.48), shown * notch);
}
