#version 330 core
uniform vec4 tone;  // x: how far it has faded
in vec4 painted;        // premultiplied, so that colour with no alpha is light
in vec3 falloff;       // the colour fades out as the length of xy goes from z to z + 1
out vec4 pixel;

void main() {
    float thin = clamp(length(falloff.xy) - falloff.z, 0.0, 1.0);
    pixel = painted * ((1.0 - tone.x) * (1.0 - thin) * (1.0 - thin) * (1.0 + 0.9 * thin));
}
