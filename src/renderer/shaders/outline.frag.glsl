// Paints the pixels that lie just outside some depths, at the nearest of those depths.
uniform sampler2D t_maps[1];
uniform vec4 color;

in vec2 uv;
flat in int eye;
out vec4 pixel;

void main() {
    ivec2 size = ivec2(t_view.size) / ivec2(t_view.eye_count, 1);
    ivec2 corner = ivec2(eye * size.x, 0);
    if (texelFetch(t_maps[0], ivec2(gl_FragCoord.xy), 0).r < 1.0) {
        discard;
    }
    float width = max(t_view.size.y / 300.0, 2.0);
    float nearest = 1.0;
    float covered = 0.0;
    for (int i = 0; i < 12; ++i) {
        // The inner ring finds what is thinner than the outline.
        float angle = float(i) * t_pi * (i < 8 ? 0.25 : 0.5);
        vec2 offset = vec2(cos(angle), sin(angle)) * width * (i < 8 ? 1.0 : 0.5);
        ivec2 at = clamp(ivec2(gl_FragCoord.xy + offset), corner, corner + size - 1);
        float depth = texelFetch(t_maps[0], at, 0).r;
        nearest = min(nearest, depth);
        covered += depth < 1.0 ? 1.0 : 0.0;
    }
    if (covered == 0.0) {
        discard;
    }
    // A little nearer, so that the table under a thing does not hide its outline.
    gl_FragDepth = 1.0 - (1.0 - nearest) * 1.04;
    pixel = vec4(color.rgb, color.a * min(covered * 0.6, 1.0));
}
