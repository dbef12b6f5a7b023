// In the order of `material_maps`.
uniform sampler2D t_maps[5];
uniform mat3x2 t_map_transforms[5];
uniform int t_second_uvs;  // A bit for each map.

uniform vec4 t_factors;  // Metallic, roughness, the normal map's scale, the occlusion's strength.
uniform vec3 t_emissive;
// x: the base colour's alpha. y and z: the cutoffs before and after the instance's opacity is
// applied. w: 1 if the material blends.
uniform vec4 t_alpha;

in t_Point {
    vec3 from_centre;
    vec3 normal;
    vec4 uvs;
    vec4 color;
#ifdef NORMAL_MAP
    vec4 tangent;
#endif
    flat float opacity;
    flat int eye;
} point;

out vec4 t_pixel;

vec2 t_uv_for(int map) {
    vec2 uv = (t_second_uvs >> map & 1) == 0 ? point.uvs.xy : point.uvs.zw;
    return t_map_transforms[map] * vec3(uv, 1.0);
}

#ifdef NORMAL_MAP
// Returns the normal for the front face.
vec3 t_mapped_normal(vec3 normal) {
    vec2 uv = t_uv_for(2);
    // Finds the directions in which u grows and v falls, from their screen-space derivatives.
    mat2 across = mat2(dFdx(uv), dFdy(uv));
    mat2x3 steps = mat2x3(dFdx(point.from_centre), dFdy(point.from_centre));
    float sense = determinant(across) < 0.0 ? -1.0 : 1.0;
    vec3 right = steps * vec2(across[1].y, -across[0].y) * sense;
    vec3 up = steps * vec2(across[1].x, -across[0].x) * sense;
    if (point.tangent.xyz != vec3(0.0)) {
        right = point.tangent.xyz;
        up = cross(normal, right) * point.tangent.w;
    }
    right = t_unit(right - normal * dot(right, normal));
    up = t_unit(up - normal * dot(up, normal));
    vec3 tilt = texture(t_maps[2], uv).xyz * 2.0 - 1.0;
    return t_unit((right * tilt.x + up * tilt.y) * t_factors.z + normal * tilt.z);
}
#endif

Surface t_surface(vec3 normal, float side) {
    vec4 eye = t_view.eyes[point.eye];
    Surface surface = Surface(point.from_centre + t_view.centre, normal * side,
                              t_unit(eye.xyz - point.from_centre * eye.w), point.uvs.xy,
                              t_scene.seconds, point.color * vec4(1.0, 1.0, 1.0, t_alpha.x),
                              t_factors.x, t_factors.y, 1.0, t_emissive);
#ifdef BASE_COLOR_MAP
    surface.base_color *= texture(t_maps[0], t_uv_for(0));
#endif
#ifdef METALLIC_ROUGHNESS_MAP
    vec4 mapped = texture(t_maps[1], t_uv_for(1));
    surface.roughness *= mapped.g;
    surface.metallic *= mapped.b;
#endif
#ifdef NORMAL_MAP
    surface.normal = t_mapped_normal(normal) * side;
#endif
#ifdef OCCLUSION_MAP
    surface.occlusion = mix(1.0, texture(t_maps[3], t_uv_for(3)).r, t_factors.w);
#endif
#ifdef EMISSIVE_MAP
    surface.emissive *= texture(t_maps[4], t_uv_for(4)).rgb;
#endif
    return surface;
}

void main() {
    vec3 normal = t_unit(point.normal);
    float side = gl_FrontFacing ? 1.0 : -1.0;
    Surface surface = t_surface(normal, side);
#ifdef USER_SHADER
    shade(surface);
    surface.normal = t_unit(surface.normal);
#endif
#ifdef CUTOUT
    if (surface.base_color.a < t_alpha.y || surface.base_color.a * point.opacity < t_alpha.z) {
        discard;
    }
#endif
#ifndef DEPTH_ONLY
    vec3 color = surface.base_color.rgb;
#ifdef LIT
    surface.metallic = clamp(surface.metallic, 0.0, 1.0);
    surface.roughness = clamp(surface.roughness, 0.0, 1.0);
    color = t_tone_mapped(t_reflected(surface, point.from_centre, normal * side));
#endif
    t_pixel = vec4(t_fogged(color, point.from_centre),
                   point.opacity * mix(1.0, surface.base_color.a, t_alpha.w));
#endif
}
