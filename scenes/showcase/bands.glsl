// Belts of lighter and darker stone. A sphere's uv.y runs from pole to pole.
void shade(inout Surface surface) {
    float height = surface.uv.y + 0.012 * sin(radians(1080.0) * surface.uv.x + 20.0 * surface.uv.y);
    surface.base_color.rgb *= 0.8 + 0.2 * sin(27.0 * height) + 0.12 * sin(71.0 * height);
}
