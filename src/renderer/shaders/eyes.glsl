// Prefixed to every vertex shader. With two eyes, even instances belong to the left eye.
int t_eye() {
    return gl_InstanceID % t_view.eye_count;
}

// Takes a position in the current eye's clip space, and confines it to that eye's half of the
// framebuffer.
void t_place(vec4 clip) {
    float side = t_eye() == 0 ? -1.0 : 1.0;
    gl_ClipDistance[0] = clip.w + side * clip.x;
    gl_Position = t_view.eye_count == 1 ? clip : vec4((clip.x + side * clip.w) * 0.5, clip.yzw);
}
