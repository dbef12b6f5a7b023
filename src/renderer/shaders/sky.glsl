// The sky's light from each direction, without the sun.
uniform mat3 t_sky_colors;  // The zenith, the horizon and the ground.
uniform bool t_sky_has_image;
uniform sampler2D t_sky_image;

// `blur` is the angle to average over, in radians.
vec3 t_sky(vec3 way, float blur) {
    if (t_sky_has_image) {
        vec2 uv = vec2(atan(way.x, -way.z) / (2.0 * t_pi) + 0.5, acos(clamp(way.y, -1.0, 1.0)) / t_pi);
        float texels = blur * float(textureSize(t_sky_image, 0).y) / t_pi;
        return textureLod(t_sky_image, uv, log2(max(texels, 1.0))).rgb;
    }
    // The ground colour fades in gently, so that fogged land meets it without a seam.
    float height = way.y > 0.0 ? 1.0 - pow(max(1.0 - way.y, 0.0), 4.0) : smoothstep(0.03, 0.3, -way.y);
    return mix(t_sky_colors[1], way.y > 0.0 ? t_sky_colors[0] : t_sky_colors[2], height);
}
