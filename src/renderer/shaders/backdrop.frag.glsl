uniform bool high_range;

in vec3 way;
layout(location = 0) out vec4 pixel;
layout(location = 1) out vec4 glow;

void main() {
    vec3 ray = t_unit(way);
    vec3 color = t_sky(ray, length(dFdy(ray)));
    t_Light sun = t_scene.lights[0];
    if (t_sky_kind == 0 && t_scene.directional_count > 0) {
        float angle = distance(ray, sun.place.xyz);
        float disc = 1.0 - smoothstep(0.014, 0.018, angle);
        color += sun.color.rgb * (4.0 * disc + 0.3 * exp(-9.0 * angle)) *
                 smoothstep(-0.01, 0.01, ray.y);
    }
    // A photograph is already tone-mapped by its camera, so only a high range needs it.
    pixel = vec4(high_range ? t_tone_mapped(color) : color, 1.0);
    glow = vec4(t_excess(high_range ? color * t_scene.exposure : color), 1.0);
}
