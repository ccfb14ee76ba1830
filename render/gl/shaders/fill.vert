#version 330 core
// Covers the viewport with one triangle.
layout(location = 0) in vec2 corner;
out vec2 spot;

void main() {
    spot = corner;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
