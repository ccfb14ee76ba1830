#version 330 core
// The tower from the sea. Places are in heights of the picture from its top middle, with y going down.
uniform sampler2D sprite;  // r: where the land is, g: its tone; b: where the boat is, a: its tone
uniform vec4 state;        // x: seconds, y: how bright the light is, z: the dawn, w: the picture's width over its height
uniform vec4 boat;         // xy: its place, z: its size, w: how bright its lamp is
uniform vec4 beam;         // x: how far it points to the right, y: how far towards the eye
in vec2 spot;
out vec4 pixel;

const float HORIZON = 0.47;
const vec2 LANTERN = vec2(0.47, 0.178), LAND_CORNER = vec2(0.07, 0.0);
const float LAND_SIDE = 0.85;
const vec3 LIGHT = vec3(1.0, 0.9, 0.62);

float chance(vec2 seed) {
    vec2 mixed = fract(seed * vec2(0.3183, 0.3679) + 0.17) * 37.0;
    return fract(mixed.x * mixed.y * (mixed.x + mixed.y));
}

float halo(vec2 away, float size) {
    return 1.0 / (1.0 + dot(away, away) / (size * size));
}

// A wave from 0 to 1 that is cheaper than a sine.
float swell(float x) {
    float saw = abs(fract(x) * 2.0 - 1.0);
    return saw * saw * (3.0 - 2.0 * saw);
}

void main() {
    vec2 at = vec2((spot.x - 0.5) * state.w + max(0.0, 0.62 - state.w / 2.0), spot.y);
    float time = state.x, lit = state.y, dawn = state.z, below = at.y - HORIZON, sea = clamp(below * 900.0, 0.0, 1.0);

    float near = 1.0 / (abs(below) + 0.035), row = near * 2.6 + time * 0.16;
    float ripple = swell(row + 0.7 * swell(at.x * near * 0.37 + time * 0.05));
    ripple *= swell(at.x * near * 0.8 + row * 0.31 + 0.6 * swell(row * 1.7));

    float low = clamp(1.0 - abs(below) * (2.1 + sea * (2.6 - 2.0 * ripple)), 0.0, 1.0), lower = low * low * low;
    float sun = halo(vec2(at.x + 0.42, below * (2.6 - 2.2 * sea)), 0.26);
    vec3 night = vec3(0.025, 0.05, 0.115) + vec3(0.06, 0.13, 0.2) * lower;
    vec3 morning = vec3(0.07, 0.12, 0.26) + vec3(0.42, 0.22, 0.14) * lower + vec3(0.62, 0.42, 0.12) * sun * low;
    vec3 colour = mix(night, morning, dawn) * (1.0 - sea * (0.5 - 0.55 * ripple));

    vec2 speck = at * 44.0;
    float star = chance(floor(speck));
    float point = smoothstep(0.09, 0.0, length(fract(speck) - 0.15 - 0.7 * fract(star * vec2(17.0, 91.0))));
    colour += point * step(star, 0.3) * fract(star * 53.0) * (1.0 - sea) * (1.0 - 0.85 * dawn) * (1.1 - lower);

    vec2 from = at - LANTERN;
    float glitter = halo(vec2(from.x - 1.1 * beam.x * (0.9 - below), 0.0), 0.25) * smoothstep(0.5, -0.2, beam.x);
    float under_lamp = halo(vec2(at.x - boat.x, (at.y - boat.y) * 0.2), 0.05 * boat.z) * step(boat.y, at.y) * boat.w;
    colour += LIGHT * sea * ripple * ripple * (0.3 * lit * glitter * low + 0.6 * under_lamp);

    vec2 aboard = (at - boat.xy) / boat.z + vec2(0.5, 0.6);
    aboard.y += (aboard.x - 0.5) * 0.08 * (swell(time * 0.3) - 0.5);
    vec2 hull = texture(sprite, aboard).ba, land = texture(sprite, (at - LAND_CORNER) / LAND_SIDE).rg;
    vec3 ambient = mix(vec3(0.15, 0.21, 0.33), vec3(0.62, 0.44, 0.42), dawn);
    float shines = max(land.y - 0.85, 0.0) * 6.7;
    colour = mix(colour, land.y * (ambient + LIGHT * lit * 0.7 * halo(from, 0.12)) + LIGHT * shines * (0.3 + 0.7 * lit), land.x);
    colour = mix(colour, hull.y * (ambient + LIGHT * 0.4 * boat.w), hull.x * min(1.0, boat.w * 3.0));
    colour += LIGHT * boat.w * halo(aboard - vec2(0.845, 0.385), 0.018 + 0.0016 / boat.z);

    float along = from.x * beam.x, spread = 0.012 + 0.075 * abs(from.x) / (abs(beam.x) + 0.08);
    float across = (from.y - abs(from.x) * (0.05 + 0.1 * beam.y)) / spread;
    float shaft = max(1.0 - across * across, 0.0) * halo(vec2(from.x, 0.0), 0.05 + 0.9 * abs(beam.x));
    float flare = halo(from, 0.016 + 0.05 * beam.y * beam.y);
    colour += LIGHT * lit * (1.0 - 0.55 * dawn) * (shaft * (0.36 - 0.14 * sign(along)) * 1.2 + flare);

    colour *= 1.0 - 0.75 * smoothstep(0.66, 0.9, at.y);
    pixel = vec4(colour + (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5) / 200.0, 1.0);
}
