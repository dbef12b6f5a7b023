// Inlays the table with a track under each planet, and a scale of degrees round its edge.
uniform vec3 inlay;
uniform vec4 tracks;

// 1 within `width` of zero, with an edge one pixel soft.
float line(float offset, float width, float pixel) {
    return clamp((width - abs(offset)) / pixel + 0.5, 0.0, 1.0);
}

void shade(inout Surface surface) {
    vec2 at = surface.position.xz;
    float radius = length(at);
    vec4 gaps = abs(tracks - radius);
    float metal = line(min(min(gaps.x, gaps.y), min(gaps.z, gaps.w)), 0.02, fwidth(radius));

    float marks = degrees(atan(at.y, at.x)) / 3.0;
    float inner_end = mod(round(marks), 10.0) == 0.0 ? 6.3 : 6.7;
    float aside = (marks - round(marks)) * radians(3.0) * radius;
    float mark = line(aside, 0.014, length(fwidth(at)) * 0.7) * step(inner_end, radius);

    metal = max(metal, mark);
    surface.base_color.rgb = mix(surface.base_color.rgb, inlay, metal);
    surface.metallic = 0.6 * metal;
}
