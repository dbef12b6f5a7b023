// The sky's light from each direction, without the sun.
uniform mat3 t_sky_colors;  // The zenith, the horizon and the ground.
uniform int t_sky_kind;  // 0 for those colours, 1 for the image and 2 for the studio.
uniform sampler2D t_sky_image;

// How much of a rectangular lamp lies that way. `half_size` is at a distance of 1.
float t_soft_box(vec3 way, vec3 centre, vec2 half_size, float blur) {
    centre = normalize(centre);
    vec3 right = normalize(cross(centre, vec3(0.0, 1.0, 0.0)));
    vec2 at = vec2(dot(way, right), dot(way, cross(right, centre))) / max(dot(way, centre), 1e-4);
    vec2 edge = min(vec2(0.04 + blur * 0.5), half_size);
    vec2 inside = 1.0 - smoothstep(half_size - edge, half_size + edge, abs(at));
    return inside.x * inside.y;
}

// A grey room that darkens towards the floor, with a key light, a fill, a light overhead, a low
// reflector and two rim lights.
float t_studio(vec3 way, float blur) {
    return mix(0.12, 0.55, smoothstep(-0.5, 0.6, way.y)) +
           7.0 * t_soft_box(way, vec3(-0.45, 0.55, 0.8), vec2(0.3, 0.22), blur) +
           6.0 * t_soft_box(way, vec3(1.0, 0.1, 0.3), vec2(0.16, 0.4), blur) +
           4.0 * t_soft_box(way, vec3(0.1, 1.0, -0.2), vec2(0.35, 0.2), blur) +
           2.5 * t_soft_box(way, vec3(0.3, -0.35, 1.0), vec2(0.45, 0.12), blur) +
           5.0 * t_soft_box(way, vec3(-0.9, 0.3, -0.6), vec2(0.12, 0.35), blur) +
           3.0 * t_soft_box(way, vec3(0.4, 0.35, -1.0), vec2(0.25, 0.2), blur);
}

// `blur` is the angle to average over, in radians.
vec3 t_sky(vec3 way, float blur) {
    if (t_sky_kind == 2) {
        return vec3(t_studio(way, blur));
    }
    if (t_sky_kind == 1) {
        vec2 uv =
            vec2(atan(way.x, -way.z) / (2.0 * t_pi) + 0.5, acos(clamp(way.y, -1.0, 1.0)) / t_pi);
        float texels = blur * float(textureSize(t_sky_image, 0).y) / t_pi;
        return textureLod(t_sky_image, uv, log2(max(texels, 1.0))).rgb;
    }
    // The ground colour fades in gently, so that fogged land meets it without a seam.
    float height =
        way.y > 0.0 ? 1.0 - pow(max(1.0 - way.y, 0.0), 4.0) : smoothstep(0.03, 0.3, -way.y);
    return mix(t_sky_colors[1], way.y > 0.0 ? t_sky_colors[0] : t_sky_colors[2], height);
}
