uniform bool high_range;

in vec3 way;
out vec4 pixel;

void main() {
    vec3 ray = t_unit(way);
    vec3 color = t_sky(ray, length(dFdy(ray)));
    t_Light sun = t_scene.lights[0];
    if (t_sky_has_image) {
        // A photograph is already tone-mapped by its camera, so only an HDR image needs it.
        color = high_range ? t_tone_mapped(color) : color;
    } else if (t_scene.light_count > 0 && sun.place.w == 0.0) {
        float angle = distance(ray, sun.place.xyz);
        float disc = 1.0 - smoothstep(0.014, 0.018, angle);
        color += sun.color.rgb * (4.0 * disc + 0.3 * exp(-9.0 * angle)) *
                 smoothstep(-0.01, 0.01, ray.y);
    }
    pixel = vec4(color, 1.0);
}
