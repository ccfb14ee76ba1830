#version 330 core
// The dark behind everything: a pool of light that falls away to the corners, dithered so that it shows no bands.
uniform vec4 middle, corners;
in vec2 spot;
out vec4 pixel;

void main() {
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    pixel = mix(middle, corners, smoothstep(0.2, 0.72, distance(spot, vec2(0.48, 0.45))));
    pixel.rgb += dither / 255.0 * pixel.a;
}
