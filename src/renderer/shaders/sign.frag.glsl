uniform sampler2D fields;
uniform float least_alpha;

in Sign {
    vec2 uv;  // Negative for a plain rectangle.
    flat vec4 color;
} mark;

out vec4 pixel;

// The signed distance to the glyph's outline, in texels.
float distance_at(vec2 uv) {
    return (textureLod(fields, uv, 0.0).r - 0.5) * 2.0 * SPREAD;
}

// Four samples, each half a pixel wide, keep strokes that are thinner than a pixel.
float coverage() {
    vec2 across = dFdx(mark.uv);
    vec2 down = dFdy(mark.uv);
    float texels_per_pixel = length(vec4(across, down)) * PAGE_SIZE * sqrt(0.5);
    // Samples stay within the glyph's margin, however small it is drawn.
    float reach = min(1.0, SPREAD / max(texels_per_pixel, 1e-6));
    vec2 a = (across * 0.125 + down * 0.375) * reach;
    vec2 b = (across * 0.375 - down * 0.125) * reach;
    vec4 distances = vec4(distance_at(mark.uv + a), distance_at(mark.uv - a),
                          distance_at(mark.uv + b), distance_at(mark.uv - b));
    float softness = clamp(texels_per_pixel * 0.5, 1e-6, SPREAD);
    return dot(clamp(distances / softness + 0.5, 0.0, 1.0), vec4(0.25));
}

void main() {
    // Outside any branch, since it takes derivatives.
    float covered = coverage();
    pixel = vec4(mark.color.rgb, mark.color.a * (mark.uv.x < 0.0 ? 1.0 : covered));
    if (pixel.a <= least_alpha) {
        discard;
    }
}
