// A pool of light, which is all that there is of a plain backdrop.
uniform vec4 middle, corners;
in vec2 spot;

vec4 pool() {
    return mix(middle, corners, smoothstep(0.2, 0.72, distance(spot, vec2(0.48, 0.45))));
}

// So that it shows no bands.
vec4 dithered(vec4 colour) {
    return vec4(colour.rgb + (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5) / 255.0 * colour.a, colour.a);
}
