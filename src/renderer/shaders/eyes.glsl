// Comes before every vertex shader. With two eyes, even instances are the left one's.
uniform int eye_count;

int eye_index() {
    return gl_InstanceID % eye_count;
}

// Takes a position in the current eye's clip space, and keeps it to that eye's half.
void place_vertex(vec4 clip) {
    float side = eye_index() == 0 ? -1.0 : 1.0;
    gl_ClipDistance[0] = clip.w + side * clip.x;
    gl_Position = eye_count == 1 ? clip : vec4((clip.x + side * clip.w) * 0.5, clip.yzw);
}
