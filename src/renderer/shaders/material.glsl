// Reads a material's numbers and maps at one pixel. The name of each map that the material has is
// defined as its place in these lists.
#if MAP_COUNT > 0
uniform sampler2D t_maps[MAP_COUNT];
uniform mat3x2 t_map_transforms[MAP_COUNT];
uniform int t_second_uvs;  // A bit for each map.

vec2 t_uv_for(int map) {
    vec2 uv = (t_second_uvs >> map & 1) == 0 ? point.uvs.xy : point.uvs.zw;
    return t_map_transforms[map] * vec3(uv, 1.0);
}

#define READ(map) texture(t_maps[map], t_uv_for(map))
#endif

uniform vec4 t_factors;  // Metallic, roughness, the normal map's scale, the occlusion's strength.
uniform vec3 t_emissive;
// x: the base colour's alpha. y and z: the cutoffs before and after the instance's opacity is
// applied. w: 1 if the material blends.
uniform vec4 t_alpha;
uniform vec4 t_terms[6];  // As `terms_of` packs them.

// The terms of glTF's extensions. A variant reads only those that it is compiled for.
struct t_Layers {
    vec3 specular_color;
    float specular;
    float ior;
    float transmission;
    float thickness;
    vec3 absorption;  // For each metre.
    float clearcoat;
    float clearcoat_roughness;
    vec3 clearcoat_normal;
    vec3 sheen_color;
    float sheen_roughness;
    float iridescence;
    float film_ior;
    float film_thickness;
    float anisotropy;
    vec3 grain;  // The direction along which highlights are stretched.
};

#ifdef TANGENTS
// The directions in which u grows and v falls, and the normal, all for the front face.
mat3 t_tangent_space(vec3 normal, vec2 uv) {
    mat2 across = mat2(dFdx(uv), dFdy(uv));
    mat2x3 steps = mat2x3(dFdx(point.from_centre), dFdy(point.from_centre));
    float sense = determinant(across) < 0.0 ? -1.0 : 1.0;
    vec3 right = steps * vec2(across[1].y, -across[0].y) * sense;
    vec3 up = steps * vec2(across[1].x, -across[0].x) * sense;
    if (point.tangent.xyz != vec3(0.0)) {
        right = point.tangent.xyz;
        up = cross(normal, right) * point.tangent.w;
    }
    return mat3(t_unit(right - normal * dot(right, normal)), t_unit(up - normal * dot(up, normal)),
                normal);
}

vec3 t_mapped_normal(vec3 normal, vec2 uv, vec4 texel, float scale) {
    return t_unit(t_tangent_space(normal, uv) *
                  ((texel.xyz * 2.0 - 1.0) * vec3(scale, scale, 1.0)));
}
#endif

Surface t_surface(vec3 normal, float side) {
    vec4 eye = t_view.eyes[point.eye];
    Surface surface = Surface(point.from_centre + t_view.centre, normal * side,
                              t_unit(eye.xyz - point.from_centre * eye.w), point.uvs.xy,
                              t_scene.seconds, point.color * vec4(1.0, 1.0, 1.0, t_alpha.x),
                              t_factors.x, t_factors.y, 1.0, t_emissive);
#ifdef BASE_COLOR_MAP
    surface.base_color *= READ(BASE_COLOR_MAP);
#endif
#ifdef METALLIC_ROUGHNESS_MAP
    vec4 mapped = READ(METALLIC_ROUGHNESS_MAP);
    surface.roughness *= mapped.g;
    surface.metallic *= mapped.b;
#endif
#ifdef NORMAL_MAP
    surface.normal =
        t_mapped_normal(normal, t_uv_for(NORMAL_MAP), READ(NORMAL_MAP), t_factors.z) * side;
#endif
#ifdef OCCLUSION_MAP
    surface.occlusion = mix(1.0, READ(OCCLUSION_MAP).r, t_factors.w);
#endif
#ifdef EMISSIVE_MAP
    surface.emissive *= READ(EMISSIVE_MAP).rgb;
#endif
    return surface;
}

#ifdef ANISOTROPY
void t_read_grain(inout t_Layers layers, vec3 normal) {
    vec2 way = vec2(cos(t_terms[5].y), sin(t_terms[5].y));
    vec2 uv = point.uvs.xy;
#ifdef ANISOTROPY_MAP
    vec3 texel = READ(ANISOTROPY_MAP).rgb;
    way = mat2(way, -way.y, way.x) * (texel.rg * 2.0 - 1.0);
    layers.anisotropy *= texel.b;
    uv = t_uv_for(ANISOTROPY_MAP);
#endif
    layers.grain = t_unit(t_tangent_space(normal, uv) * vec3(way, 0.0));
    if (layers.grain == vec3(0.0)) {
        // With no tangents and no texture coordinates, any direction will do.
        layers.grain = t_unit(cross(normal, vec3(0.01, 1.0, 0.02)));
    }
}
#endif

t_Layers t_layers(vec3 normal, float side) {
    t_Layers layers =
        t_Layers(t_terms[0].rgb, t_terms[0].a, t_terms[1].w, t_terms[5].z, t_terms[5].w,
                 t_terms[1].rgb, t_terms[2].x, t_terms[2].y, normal * side, t_terms[3].rgb,
                 t_terms[3].a, t_terms[4].x, t_terms[4].y, t_terms[4].w, t_terms[5].x, vec3(0.0));
#ifdef SPECULAR_MAP
    layers.specular *= READ(SPECULAR_MAP).a;
#endif
#ifdef SPECULAR_COLOR_MAP
    layers.specular_color *= READ(SPECULAR_COLOR_MAP).rgb;
#endif
#ifdef TRANSMISSION_MAP
    layers.transmission *= READ(TRANSMISSION_MAP).r;
#endif
#ifdef THICKNESS_MAP
    layers.thickness *= READ(THICKNESS_MAP).g;
#endif
#ifdef CLEARCOAT_MAP
    layers.clearcoat *= READ(CLEARCOAT_MAP).r;
#endif
#ifdef CLEARCOAT_ROUGHNESS_MAP
    layers.clearcoat_roughness *= READ(CLEARCOAT_ROUGHNESS_MAP).g;
#endif
#ifdef CLEARCOAT_NORMAL_MAP
    layers.clearcoat_normal = t_mapped_normal(normal, t_uv_for(CLEARCOAT_NORMAL_MAP),
                                              READ(CLEARCOAT_NORMAL_MAP), t_terms[2].z) * side;
#endif
#ifdef SHEEN_COLOR_MAP
    layers.sheen_color *= READ(SHEEN_COLOR_MAP).rgb;
#endif
#ifdef SHEEN_ROUGHNESS_MAP
    layers.sheen_roughness *= READ(SHEEN_ROUGHNESS_MAP).a;
#endif
#ifdef IRIDESCENCE_MAP
    layers.iridescence *= READ(IRIDESCENCE_MAP).r;
#endif
#ifdef IRIDESCENCE_THICKNESS_MAP
    layers.film_thickness = mix(t_terms[4].z, t_terms[4].w, READ(IRIDESCENCE_THICKNESS_MAP).g);
#endif
#ifdef ANISOTROPY
    t_read_grain(layers, normal);
#endif
    layers.sheen_roughness = max(layers.sheen_roughness, 0.1);
    return layers;
}
