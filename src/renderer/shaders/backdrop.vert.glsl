// One triangle that covers each eye's view, at the far plane.
out vec3 way;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    // The direction that projects to this corner. This works wherever the far plane is.
    mat4 rows = transpose(t_view.to_clip[t_eye()]);
    vec4 eye = t_view.eyes[t_eye()];
    vec3 ahead = eye.w == 0.0 ? -eye.xyz * length(rows[1].xyz) : rows[3].xyz;
    way = inverse(transpose(mat3(rows[0].xyz, rows[1].xyz, ahead))) * vec3(corner, 1.0);
    t_place(vec4(corner, 1.0, 1.0));
}
