// Cuts two rings out of a square.
void shade(inout Surface surface) {
    float radius = 2.0 * distance(surface.uv, vec2(0.5));
    bool solid = (radius > 0.6 && radius < 0.82) || (radius > 0.86 && radius < 1.0);
    surface.base_color.a = solid ? 1.0 : 0.0;
    surface.base_color.rgb *= 0.8 + 0.12 * sin(70.0 * radius);
}
