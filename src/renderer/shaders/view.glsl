// Prefixed to each of Troupe's shaders. A user's shader is linked with them, so every global name
// starts with t_.

// Positions are taken relative to `centre` first, which keeps them precise far from the origin.
layout(std140) uniform t_View {
    mat4 to_clip[2];
    vec4 eyes[2];  // Relative to the centre (w = 1), or an orthographic view's +Z axis (w = 0).
    vec3 centre;
    int eye_count;
} t_view;

const float t_pi = 3.14159265;

vec3 t_unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-30));
}
