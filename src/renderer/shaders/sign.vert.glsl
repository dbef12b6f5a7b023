layout(location = 0) in vec4 clip_position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 uv;

out Sign {
    vec2 uv;
    flat vec4 color;
} mark;

void main() {
    mark.uv = uv;
    mark.color = color;
    gl_Position = clip_position;
}
