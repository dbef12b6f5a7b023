// The reflectance model: GGX with Smith's height-correlated masking, over Lambert, with glTF's
// further layers where a material has them.
uniform samplerCube t_sky_specular;
uniform samplerCube t_sky_diffuse;

// What is worked out once for all lights.
struct t_Finish {
    vec3 diffuse;
    vec3 passed;  // The share of light that the surface lets through.
    vec3 head_on;
    float grazing;
    vec3 film;
    float alpha;
    float to_eye;
    float sheen;  // The share of light that the sheen scatters, before its colour.
    float varnish;  // The share of light that the clearcoat reflects.
    float uncovered;  // The share that those two leave for the base.
};

float t_fifth(float x) {
    return (x * x) * (x * x) * x;
}

float t_peak(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

float t_alpha_of(float roughness) {
    return max(roughness * roughness, 0.004);
}

t_Finish t_finish(Surface surface, t_Layers layers) {
    vec3 color = surface.base_color.rgb;
    float to_eye = clamp(dot(surface.normal, surface.to_eye), 1e-4, 1.0);
    t_Finish finish = t_Finish(color * (1.0 - surface.metallic), vec3(0.0), vec3(0.04), 1.0,
                               vec3(0.0), t_alpha_of(surface.roughness), to_eye, 0.0, 0.0, 1.0);
#ifdef SPECULAR
    float amplitude = (layers.ior - 1.0) / (layers.ior + 1.0);
    finish.head_on = min(amplitude * amplitude * layers.specular_color, 1.0) * layers.specular;
    finish.grazing = mix(layers.specular, 1.0, surface.metallic);
    finish.diffuse *= min((1.0 - t_peak(finish.head_on)) / 0.96, 1.0);
#endif
#ifdef IRIDESCENCE
    vec3 on_base = t_film(finish.head_on, layers.film_ior, layers.film_thickness, to_eye);
    vec3 on_metal = t_film(color, layers.film_ior, layers.film_thickness, to_eye);
    finish.film = mix(on_base, on_metal, surface.metallic);
    finish.diffuse *= 1.0 - t_peak(on_base) * layers.iridescence;
#endif
    finish.head_on = mix(finish.head_on, color, surface.metallic);
#ifdef SHEEN
    // A fit to the integral of `t_sheen` over all directions.
    float rough = layers.sheen_roughness;
    finish.sheen = min((1.34 - 0.8 * rough) * exp(-to_eye * (0.92 / rough + 0.7)), 1.0);
    finish.uncovered = 1.0 - finish.sheen * t_peak(layers.sheen_color);
#endif
#ifdef CLEARCOAT
    float edge = 1.0 - clamp(dot(layers.clearcoat_normal, surface.to_eye), 0.0, 1.0);
    finish.varnish = layers.clearcoat * mix(0.04, 1.0, t_fifth(edge));
    finish.uncovered *= 1.0 - finish.varnish;
#endif
#ifdef TRANSMISSION
    finish.passed = finish.diffuse * layers.transmission;
    finish.diffuse -= finish.passed;
#endif
    return finish;
}

vec3 t_fresnel(t_Finish finish, t_Layers layers, vec3 grazing, float cosine) {
    vec3 plain = mix(finish.head_on, grazing, t_fifth(1.0 - cosine));
#ifdef IRIDESCENCE
    return mix(plain, finish.film, layers.iridescence);
#else
    return plain;
#endif
}

// Fresnel's term for light from all around, which roughness flattens.
vec3 t_mean_fresnel(Surface surface, t_Finish finish, t_Layers layers) {
    vec3 grazing = max(vec3(finish.grazing * (1.0 - surface.roughness)), finish.head_on);
    return t_fresnel(finish, layers, grazing, finish.to_eye);
}

float t_highlight(float alpha, float to_light, float to_eye, float to_half) {
    float alpha2 = alpha * alpha;
    float spread = to_half * to_half * (alpha2 - 1.0) + 1.0;
    float masking = to_light * sqrt(mix(to_eye * to_eye, 1.0, alpha2)) +
                    to_eye * sqrt(mix(to_light * to_light, 1.0, alpha2));
    return alpha2 / max(2.0 * spread * spread * masking, 1e-12);
}

// The same, for a surface that is rougher along its grain.
float t_stretched_highlight(Surface surface, t_Layers layers, float alpha, vec3 way, vec3 halfway) {
    vec3 across = t_unit(cross(surface.normal, layers.grain));
    mat3 axes = mat3(cross(across, surface.normal), across, surface.normal);
    vec3 alphas = vec3(mix(alpha, 1.0, layers.anisotropy * layers.anisotropy), alpha, 1.0);
    vec3 tilt = halfway * axes / alphas;
    vec3 eye = surface.to_eye * axes * alphas;
    vec3 light = way * axes * alphas;
    float masking = max(light.z, 0.0) * length(eye) + max(eye.z, 1e-4) * length(light);
    return 1.0 /
           max(2.0 * alphas.x * alphas.y * dot(tilt, tilt) * dot(tilt, tilt) * masking, 1e-12);
}

// Fibres that stand up from the surface, which shine where the half vector lies flat.
float t_sheen(float roughness, float to_light, float to_eye, float to_half) {
    float sharpness = 1.0 / (roughness * roughness);
    float fibres =
        (1.0 + 0.5 * sharpness) * pow(max(1.0 - to_half * to_half, 1e-6), 0.5 * sharpness);
    return fibres / (4.0 * (to_light + to_eye - to_light * to_eye));
}

// How much of the light that arrives from `way` goes to the eye.
vec3 t_response(Surface surface, t_Finish finish, t_Layers layers, vec3 way) {
    float to_light = max(dot(surface.normal, way), 0.0);
    vec3 halfway = t_unit(way + surface.to_eye);
    float to_half = clamp(dot(surface.normal, halfway), 0.0, 1.0);
#ifdef ANISOTROPY
    float highlight = t_stretched_highlight(surface, layers, finish.alpha, way, halfway);
#else
    float highlight = t_highlight(finish.alpha, to_light, finish.to_eye, to_half);
#endif
    vec3 fresnel =
        t_fresnel(finish, layers, vec3(finish.grazing), clamp(dot(halfway, way), 0.0, 1.0));
    vec3 total = (finish.diffuse + fresnel * highlight) * (to_light * finish.uncovered);
#ifdef SHEEN
    total += layers.sheen_color * to_light * (1.0 - finish.varnish) *
             t_sheen(layers.sheen_roughness, to_light, finish.to_eye, to_half);
#endif
#ifdef CLEARCOAT
    vec3 on_coat = clamp(layers.clearcoat_normal * mat3(way, surface.to_eye, halfway), 1e-4, 1.0);
    total += finish.varnish * on_coat.x *
             t_highlight(t_alpha_of(layers.clearcoat_roughness), on_coat.x, on_coat.y, on_coat.z);
#endif
#ifdef TRANSMISSION
    // A light behind the surface shows as its mirror image in front would.
    float behind = max(-dot(surface.normal, way), 0.0);
    vec3 through = t_unit(reflect(way, surface.normal) + surface.to_eye);
    total +=
        finish.passed * finish.uncovered * behind *
        t_highlight(finish.alpha, behind, finish.to_eye, max(dot(surface.normal, through), 0.0));
#endif
    return total;
}

vec3 t_mirrored(vec3 to_eye, vec3 normal, float roughness) {
    vec3 way = mix(reflect(-to_eye, normal), normal, roughness * roughness * roughness);
#ifdef SKY
    return textureLod(t_sky_specular, way, roughness * SKY_LEVELS).rgb;
#else
    // With no sky, use a bright upper half over a dark lower half, with a horizon that roughness
    // blurs.
    float blur = 0.03 + roughness * roughness * 2.0;
    return vec3(mix(0.3, 1.2, smoothstep(-blur, blur, t_unit(way).y)));
#endif
}

vec3 t_from_surroundings(Surface surface, t_Finish finish, t_Layers layers) {
#ifdef SKY
    vec3 around = textureLod(t_sky_diffuse, surface.normal, 0.0).rgb;
#else
    vec3 around = vec3(0.75 + 0.25 * surface.normal.y);
#endif
    vec3 normal = surface.normal;
#ifdef ANISOTROPY
    // The grooves act as cylinders, whose normal is the one that lies nearest to the eye.
    vec3 groove = t_unit(cross(normal, layers.grain));
    vec3 bent = t_unit(surface.to_eye - groove * dot(surface.to_eye, groove));
    float straight = 1.0 - layers.anisotropy * (1.0 - surface.roughness);
    normal = t_unit(mix(bent, normal, straight * straight * straight * straight));
#endif
    vec3 ahead = t_mirrored(surface.to_eye, normal, surface.roughness);
    vec3 total = (finish.diffuse * around + t_mean_fresnel(surface, finish, layers) * ahead) *
                 finish.uncovered;
#ifdef SHEEN
    total += layers.sheen_color * finish.sheen * (1.0 - finish.varnish) *
             0.5 * (around + t_mirrored(surface.to_eye, surface.normal, 0.8));
#endif
#ifdef CLEARCOAT
    total += finish.varnish *
             t_mirrored(surface.to_eye, layers.clearcoat_normal, layers.clearcoat_roughness);
#endif
    return total * t_scene.ambient * surface.occlusion;
}
