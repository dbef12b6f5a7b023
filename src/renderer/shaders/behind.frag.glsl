// Copies the opaque picture, but for what lies in front of the nearest glass. Alpha is each pixel's
// weight, so that a blur spreads nothing from the holes.
uniform sampler2D t_maps[2];  // The colours and the depths.
uniform sampler2D t_glass_depths;

out vec4 pixel;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    bool is_in_front = false;
    // A hole is a pixel wider all round, since a smoothed edge has only one sample's depth.
    for (int i = 0; i < 9 && texelFetch(t_glass_depths, at, 0).r < 1.0; ++i) {
        ivec2 near = clamp(at + ivec2(i % 3, i / 3) - 1, ivec2(0), ivec2(t_view.size) - 1);
        float glass = texelFetch(t_glass_depths, near, 0).r;
        is_in_front = is_in_front || (glass < 1.0 && texelFetch(t_maps[1], near, 0).r < glass);
    }
    pixel = is_in_front ? vec4(0.0) : texelFetch(t_maps[0], at, 0);
}
