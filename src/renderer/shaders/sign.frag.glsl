uniform sampler2DArray fields;
uniform sampler2D picture;
uniform float least_alpha;

in Sign {
    vec2 point;
    vec2 uv;
    flat vec4 box;
    flat vec4 clip;
    flat vec4 color;
    flat vec3 form;  // A glyph's page, -1 for a plain box or -2 for a picture; and then its shape.
} mark;

layout(location = 0) out vec4 pixel;
layout(location = 1) out vec4 glow;

// The signed distance to the glyph's outline, in texels.
float distance_at(vec2 uv) {
    float stored = textureLod(fields, vec3(uv, mark.form.x), 0.0).r * 255.0;
    return (stored - 128.0) / 128.0 * SPREAD + mark.form.y;
}

// Four samples, each half a pixel wide, keep strokes that are thinner than a pixel.
float glyph_coverage(vec2 across, vec2 down) {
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

float box_coverage(float pixel_size) {
    vec2 half_size = mark.box.zw * 0.5;
    float radius = min(mark.form.y, min(half_size.x, half_size.y));
    float border = mark.form.z;
    vec2 beyond = abs(mark.point - mark.box.xy - half_size) - half_size + radius;
    float depth = radius - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    // The straight edges are the quad's own, which multisampling smooths.
    float outer = min(beyond.x, beyond.y) > 0.0 && radius > 0.0 ? depth / pixel_size + 0.5 : 1.0;
    float inner = border > 0.0 ? (max(border, pixel_size) - depth) / pixel_size + 0.5 : 1.0;
    return clamp(min(outer, inner), 0.0, 1.0);
}

void main() {
    // Derivatives must be taken outside any branch.
    vec2 across = dFdx(mark.uv);
    vec2 down = dFdy(mark.uv);
    float pixel_size = max(length(vec4(dFdx(mark.point), dFdy(mark.point))) * sqrt(0.5), 1e-12);

    pixel = mark.color;
    if (mark.form.x >= 0.0) {
        pixel.a *= glyph_coverage(across, down);
    } else {
        pixel.a *= box_coverage(pixel_size);
    }
    if (mark.form.x < -1.5) {
        pixel *= textureGrad(picture, mark.uv, across, down);
    }
    vec2 inside = min(mark.point - mark.clip.xy, mark.clip.xy + mark.clip.zw - mark.point);
    if (pixel.a <= least_alpha || min(inside.x, inside.y) < -0.5 * pixel_size) {
        discard;
    }
    t_peel();
    glow = vec4(0.0, 0.0, 0.0, pixel.a);
}
