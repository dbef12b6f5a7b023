// The colours of a thin film. Light bounces between the film's two faces, and the waves that leave
// it interfere. Each of the eye's X, Y and Z responses is taken as bell curves over the wave
// number, so that a wave's mean over the spectrum has a closed form.

// The mean of cos(2 pi path / wavelength + phase), as linear sRGB. The path is in micrometres.
vec3 t_spectral_mean(float path, vec3 phase) {
    const vec4 centres = vec4(1.675, 1.795, 2.225, 2.25);  // X, Y, Z and X's second peak.
    const vec4 widths = vec4(0.095, 0.135, 0.105, 0.095);
    vec4 spread = 2.0 * t_pi * path * widths;
    vec4 waves = cos(2.0 * t_pi * path * centres + phase.rgbb) * exp(-0.5 * spread * spread);
    vec3 xyz = vec3(mix(waves.x, waves.w, 0.165), waves.yz) * vec3(0.9505, 1.0, 1.089);
    return xyz * mat3(3.2406, -1.5372, -0.4986, -0.9689, 1.8758, 0.0415, 0.0557, -0.2040, 1.0570);
}

vec3 t_schlick(vec3 outer_ior, vec3 inner_ior, float cosine) {
    vec3 amplitude = (inner_ior - outer_ior) / (inner_ior + outer_ior);
    return mix(amplitude * amplitude, vec3(1.0), pow(1.0 - cosine, 5.0));
}

// The share of light that is reflected by a film on a base which reflects `head_on`.
vec3 t_film(vec3 head_on, float ior, float nanometres, float to_eye) {
    // A film that thins to nothing fades into the air.
    ior = mix(1.0, ior, smoothstep(0.0, 1.0, nanometres));
    float inside = sqrt(clamp(1.0 - (1.0 - to_eye * to_eye) / (ior * ior), 0.0, 1.0));
    vec3 root = sqrt(clamp(head_on, 0.0, 0.999));
    vec3 base_ior = (1.0 + root) / (1.0 - root);
    vec3 top = t_schlick(vec3(1.0), vec3(ior), to_eye);
    vec3 bottom = t_schlick(vec3(ior), base_ior, inside);
    vec3 phase = t_pi * (1.0 + vec3(lessThan(base_ior, vec3(ior))));
    float path = 2.0 * ior * nanometres * inside / 1000.0;

    vec3 round_trip = clamp(top * bottom, 1e-6, 0.999);
    vec3 returned = (1.0 - top) * (1.0 - top) * bottom / (1.0 - round_trip);
    vec3 total = top + returned;
    vec3 strength = 2.0 * (returned - (1.0 - top));
    for (float order = 1.0; order <= 2.0; ++order) {
        strength *= sqrt(round_trip);
        total += strength * t_spectral_mean(order * path, order * phase);
    }
    return clamp(total, 0.0, 1.0);
}
