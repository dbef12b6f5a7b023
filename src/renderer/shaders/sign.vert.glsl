layout(location = 0) in vec4 left_clip;
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 right_clip;

out Sign {
    vec2 uv;
    flat vec4 color;
} mark;

void main() {
    mark.uv = uv;
    mark.color = color;
    t_place(t_eye() == 0 ? left_clip : right_clip);
}
