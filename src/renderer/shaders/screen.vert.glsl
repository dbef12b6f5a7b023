// One triangle that covers each eye's picture.
out vec2 uv;
flat out int eye;

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    eye = t_eye();
    t_place(vec4(uv * 2.0 - 1.0, 0.0, 1.0));
}
