// The reflectance model: GGX with Smith's height-correlated masking, over Lambert.
uniform sampler2DArrayShadow t_shadows;
uniform samplerCube t_sky_specular;
uniform samplerCube t_sky_diffuse;

// The fraction of sunlight that arrives. `normal` is the mesh's, without normal mapping.
float t_sunlit(vec3 from_centre, vec3 normal) {
    float slant = 1.0 - abs(dot(normal, t_scene.lights[0].place.xyz));
    for (int cascade = 0; cascade < t_scene.cascade_count; ++cascade) {
        // Sampling slightly above the surface keeps the surface from shadowing itself.
        vec3 lifted = from_centre + normal * t_scene.shadow_texels[cascade] * (1.0 + 1.5 * slant);
        vec3 at = (t_scene.to_cascade[cascade] * vec4(lifted, 1.0)).xyz;
        float outwards = max(max(abs(at.x), abs(at.y)), abs(at.z));
        if (outwards < 0.99) {
            vec4 tap = vec4(at.xy * 0.5 + 0.5, cascade, at.z * 0.5 + 0.5);
            vec4 a = vec4(0.9, 0.35, 0.0, 0.0) / SHADOW_SIZE;
            vec4 b = vec4(-a.y, a.x, 0.0, 0.0);
            float lit = (texture(t_shadows, tap + a) + texture(t_shadows, tap - a) +
                         texture(t_shadows, tap + b) + texture(t_shadows, tap - b)) * 0.25;
            bool is_last = cascade + 1 == t_scene.cascade_count;
            return is_last ? mix(lit, 1.0, smoothstep(0.9, 0.99, outwards)) : lit;
        }
    }
    return 1.0;
}

float t_highlight(float alpha, float to_light, float to_eye, float to_half) {
    float alpha2 = alpha * alpha;
    float spread = to_half * to_half * (alpha2 - 1.0) + 1.0;
    float masking = to_light * sqrt(mix(to_eye * to_eye, 1.0, alpha2)) +
                    to_eye * sqrt(mix(to_light * to_light, 1.0, alpha2));
    return alpha2 / max(2.0 * spread * spread * masking, 1e-12);
}

vec3 t_from_surroundings(Surface surface, vec3 diffuse, vec3 head_on, float to_eye) {
    vec3 mirrored = reflect(-surface.to_eye, surface.normal);
    mirrored = t_unit(mix(mirrored, surface.normal, pow(surface.roughness, 3.0)));
#ifdef SKY
    vec3 around = textureLod(t_sky_diffuse, surface.normal, 0.0).rgb;
    vec3 ahead = textureLod(t_sky_specular, mirrored, surface.roughness * SKY_LEVELS).rgb;
#else
    // With no sky, use a bright upper half over a dark lower half, with a horizon that roughness
    // blurs.
    float blur = 0.03 + surface.roughness * surface.roughness * 2.0;
    vec3 around = vec3(0.75 + 0.25 * surface.normal.y);
    vec3 ahead = vec3(mix(0.3, 1.2, smoothstep(-blur, blur, mirrored.y)));
#endif
    // Schlick's Fresnel term, which roughness flattens.
    vec3 grazing = max(vec3(1.0 - surface.roughness), head_on);
    vec3 specular = mix(head_on, grazing, pow(1.0 - to_eye, 5.0));
    return (diffuse * around + specular * ahead) * t_scene.ambient * surface.occlusion;
}

vec3 t_reflected(Surface surface, vec3 from_centre, vec3 mesh_normal) {
    vec3 diffuse = surface.base_color.rgb * (1.0 - surface.metallic);
    vec3 head_on = mix(vec3(0.04), surface.base_color.rgb, surface.metallic);
    float alpha = max(surface.roughness * surface.roughness, 0.004);
    float to_eye = clamp(dot(surface.normal, surface.to_eye), 1e-4, 1.0);
    vec3 total = t_from_surroundings(surface, diffuse, head_on, to_eye);
#ifdef SHADOWS
    float sunlit = t_sunlit(from_centre, mesh_normal);
#else
    float sunlit = 1.0;
#endif
    for (int i = 0; i < t_scene.light_count; ++i) {
        t_Light light = t_scene.lights[i];
        vec3 offset = light.place.xyz - from_centre * light.place.w;
        vec3 way = t_unit(offset);
        float distance2 = max(dot(offset, offset), 1e-4);
        float reach = distance2 * light.color.w;
        float to_light = max(dot(surface.normal, way), 0.0);
        float arriving = to_light / distance2 * max(1.0 - reach * reach, 0.0) *
                         smoothstep(0.0, 1.0, dot(light.cone, vec4(way, 1.0))) *
                         (i == 0 ? sunlit : 1.0);
        vec3 halfway = t_unit(way + surface.to_eye);
        float edge = 1.0 - clamp(dot(halfway, way), 0.0, 1.0);
        vec3 fresnel = mix(head_on, vec3(1.0), edge * edge * edge * edge * edge);
        float to_half = clamp(dot(surface.normal, halfway), 0.0, 1.0);
        total += light.color.rgb * arriving *
                 (diffuse + fresnel * t_highlight(alpha, to_light, to_eye, to_half));
    }
    return total + surface.emissive;
}
