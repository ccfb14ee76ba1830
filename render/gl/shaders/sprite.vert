#version 330 core
uniform vec4 box;  // left, top, right and bottom, as shares of the picture
out vec2 spot;

void main() {
    spot = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(mix(box.xy, box.zw, spot) * 2.0 - 1.0, 0.0, 1.0);
}
