layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 color;

out vec3 from_centre;
flat out vec4 tint;

// A line is an instance of two vertices.
void main() {
    from_centre = (gl_VertexID == 0 ? from : to) - t_view.centre;
    tint = color;
    // Move the line slightly towards the eye, so that it shows on a surface. Its position on screen
    // does not change.
    vec4 eye = t_view.eyes[t_eye()];
    vec3 nearer = from_centre + (eye.xyz - from_centre * eye.w) * 0.004;
    t_place(t_view.to_clip[t_eye()] * vec4(nearer, 1.0));
}
