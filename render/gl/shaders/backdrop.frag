#version 330 core
// A floor far below, lit by a pool of light, a window and a lamp. `Backdrop` says what the uniforms mean.
#include "pool.glsl"
uniform vec4 paving, daylight, window, panes, glow, glow_at;
uniform vec4 shape;  // x: the picture's width over its height
out vec4 pixel;

float chance(vec2 seed) {
    vec2 mixed = fract(seed * vec2(0.3183, 0.3679) + 0.17) * 37.0;
    return fract(mixed.x * mixed.y * (mixed.x + mixed.y));
}

vec2 turned(vec2 point, float angle) {
    return mat2(cos(angle), -sin(angle), sin(angle), cos(angle)) * point;
}

float floor_tone(vec2 at) {
    vec2 laid = turned(at, paving.z) * paving.xy;
    laid.x += chance(vec2(floor(laid.y), 3.0));
    vec2 to_joint = (0.5 - abs(fract(laid) - 0.5)) / paving.xy;
    float joint = smoothstep(0.0005, 0.006, min(to_joint.x, to_joint.y));
    float grain = chance(floor(laid * vec2(34.0, 21.0)));
    return mix(1.0, (0.35 + 0.65 * joint) * (0.75 + 0.5 * chance(floor(laid)) + 0.13 * grain), paving.w);
}

float through_window(vec2 at) {
    vec2 within = turned(at - window.xy, panes.z) / window.zw;
    float reach = mix(max(abs(within.x), abs(within.y)), length(within), panes.w);
    vec2 pane = mix(within * 0.5 + 0.5, vec2(atan(within.y, within.x) / 6.2832, reach), panes.w) * panes.xy;
    vec2 bars = smoothstep(0.02, 0.13, 0.5 - abs(fract(pane) - 0.5));
    return bars.x * bars.y * smoothstep(1.0, 0.95, reach) * (0.75 - 0.25 * within.y) + 0.3 * smoothstep(1.9, 0.5, reach);
}

void main() {
    vec2 at = (spot - 0.5) * vec2(shape.x, 1.0);
    vec2 from_lamp = (at - glow_at.xy) / glow_at.z;
    vec3 light = daylight.rgb * through_window(at) + glow.rgb / (1.0 + 4.0 * dot(from_lamp, from_lamp));
    vec2 speck = at * 30.0;
    float size = chance(floor(speck));
    float mote = smoothstep(0.075, 0.01, length(fract(speck) - 0.15 - 0.7 * fract(size * vec2(17.0, 91.0))));
    pixel = pool();
    pixel.rgb = (pixel.rgb + light) * floor_tone(at * (1.0 - 0.12 * at.y));
    // The stage's shadow, which keeps its edge clear.
    pixel.rgb *= 0.3 + 0.62 * smoothstep(0.36, 0.78, length(at * vec2(0.95, 1.1)));
    pixel.rgb += mote * step(size, glow_at.w) * fract(size * 53.0) * (0.25 + 2.0 * light);
    pixel = dithered(pixel);
}
