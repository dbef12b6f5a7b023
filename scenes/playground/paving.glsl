// Slabs of 4 m, so that speed can be seen, in a yard of 120 m with grass round it.
uniform vec3 grass;

void shade(inout Surface surface) {
    vec2 at = surface.position.xz;
    vec2 pixel = fwidth(at);
    vec2 slab = floor(at / 4.0);
    vec2 seam = 1.0 - smoothstep(vec2(0.0), 0.04 + pixel, abs(at - 4.0 * round(at / 4.0)));
    seam *= 0.04 / (0.04 + 0.3 * pixel);
    float tone = 0.94 + 0.06 * sin(slab.x * 2.4 + slab.y * 7.0);

    surface.base_color.rgb *= tone * (1.0 - 0.5 * max(seam.x, seam.y));
    if (max(abs(at.x), abs(at.y)) > 60.0) {
        surface.base_color.rgb = grass;
    }
}
