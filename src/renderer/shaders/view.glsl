// Prefixed to each of Troupe's shaders. A user's shader is linked with them, so every global name
// starts with t_.

// Positions are taken relative to `centre` first, which keeps them precise far from the origin.
layout(std140) uniform t_View {
    mat4 to_clip[2];
    vec4 eyes[2];  // Relative to the centre (w = 1), or an orthographic view's +Z axis (w = 0).
    vec3 centre;
    int eye_count;
    vec4 depth_planes[2];  // Dotted with (position, 1), gives the depth before each eye.
    vec2 size;  // Of the whole framebuffer, in pixels.
    int see_through;  // 1 if alpha says how much of the real world is hidden.
    int behind_glass;  // 1 while the picture that glass will show is drawn.
} t_view;

const float t_pi = 3.14159265;

vec3 t_unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-30));
}

// From a place in one eye's picture to the same place in a texture that holds every eye's. The
// result stays `margin` inside that eye's part, so that filtering does not reach the other eye.
vec2 t_in_part(vec2 uv, int eye, float margin) {
    float width = 1.0 / float(t_view.eye_count);
    margin = min(margin, 0.5 * width);
    return vec2(clamp(uv.x * width, margin, width - margin) + float(eye) * width, uv.y);
}
