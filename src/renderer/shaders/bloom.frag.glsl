// One step of the blur, to a picture of half or twice the size.
uniform sampler2D t_maps[1];
uniform float strength;
uniform bool is_last;

in vec2 uv;
flat in int eye;
out vec4 pixel;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(t_maps[0], 0));
    vec2 stride = texel * vec2(t_view.eye_count, 1.0);
    vec3 sum = vec3(0.0);
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            vec2 at = t_in_part(uv + vec2(x, y) * stride, eye, 0.5 * texel.x);
            sum += textureLod(t_maps[0], at, 0.0).rgb * float((2 - abs(x)) * (2 - abs(y)));
        }
    }
    sum *= strength / 16.0;
    // The glow is screened onto a tone-mapped picture, so it must ease towards white too.
    pixel = vec4(is_last ? 1.0 - exp(-sum) : sum, 0.0);
}
