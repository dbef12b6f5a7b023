// Eight boards across each face, each with a tone and a grain of its own.
void shade(inout Surface surface) {
    vec2 uv = surface.uv;
    float board = floor(uv.y * 8.0);
    float grain = sin(uv.y * 260.0 + 3.0 * sin(uv.x * 7.0 + board * 5.0));
    grain *= 1.0 - smoothstep(0.004, 0.012, fwidth(uv.y));  // It would shimmer from afar.
    surface.base_color.rgb *= 0.9 + 0.1 * sin(board * 2.4) + 0.035 * grain;
}
