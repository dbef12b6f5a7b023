// How much of each light arrives at a point. `normal` is the mesh's, without normal mapping.
uniform sampler2DArrayShadow t_shadows;
uniform sampler2DArrayShadow t_lamp_shadows;
uniform sampler2D t_occlusion;
uniform float t_coarse;  // 1 if the mesh has levels of detail.

// `at` is in the layer's clip space.
float t_filtered(sampler2DArrayShadow map, vec3 at, float layer, float size) {
    vec4 tap = vec4(at.xy * 0.5 + 0.5, layer, at.z * 0.5 + 0.5);
    vec4 a = vec4(0.9, 0.35, 0.0, 0.0) / size;
    vec4 b = vec4(-a.y, a.x, 0.0, 0.0);
    return (texture(map, tap + a) + texture(map, tap - a) + texture(map, tap + b) +
            texture(map, tap - b)) * 0.25;
}

// A simpler level may lie under the level that cast the shadow.
vec3 t_above_casters(vec3 from_centre, vec3 normal) {
    return t_coarse == 0.0
               ? from_centre
               : from_centre + normal * dot(t_scene.error_ramp, vec2(length(from_centre), 1.0));
}

float t_sunlit(vec3 from_centre, vec3 normal) {
    float slant = 1.0 - abs(dot(normal, t_scene.lights[0].place.xyz));
    for (int cascade = 0; cascade < t_scene.cascade_count; ++cascade) {
        // Sampling slightly above the surface keeps the surface from shadowing itself.
        vec3 lifted = from_centre + normal * t_scene.shadow_texels[cascade] * (1.0 + 1.5 * slant);
        vec3 at = (t_scene.to_cascade[cascade] * vec4(lifted, 1.0)).xyz;
        float outwards = max(max(abs(at.x), abs(at.y)), abs(at.z));
        if (outwards < 0.99) {
            float lit = t_filtered(t_shadows, at, float(cascade), SHADOW_SIZE);
            bool is_last = cascade + 1 == t_scene.cascade_count;
            return is_last ? mix(lit, 1.0, smoothstep(0.9, 0.99, outwards)) : lit;
        }
    }
    return 1.0;
}

// `view` is as `LampShadow::packed` gives it.
float t_lamplit(mat4 view, vec3 from_lamp, vec3 normal) {
    float slope = view[0].w;
    float slant = 1.0 - abs(dot(normal, t_unit(from_lamp)));
    float texel = length(from_lamp) * 2.0 * slope / LAMP_SHADOW_SIZE;
    vec3 at = (from_lamp + normal * texel * (1.0 + 1.5 * slant)) * mat3(view);
    float layer = view[3].x;
    if (view[3].y != 0.0) {
        // Turns a cube's face to the front, as `face_turn` does.
        vec3 size = abs(at);
        int axis = size.x > max(size.y, size.z) ? 1 : size.y > size.z ? 2 : 0;
        at = axis == 1 ? at.yzx : axis == 2 ? at.zxy : at;
        layer += float(axis * 2) + (at.z > 0.0 ? 1.0 : 0.0);
        at.xz *= at.z > 0.0 ? -1.0 : 1.0;
    }
    float depth = max(-at.z, 1e-6);
    vec3 clip = vec3(at.xy / slope, view[3].w - view[3].z * depth) / depth;
    return t_filtered(t_lamp_shadows, vec3(clip.xy, min(clip.z, 0.99999)), layer, LAMP_SHADOW_SIZE);
}

// The occlusion has half the pixels, so of the four around, those at this depth count most.
float t_unoccluded(float depth) {
    ivec2 size = textureSize(t_occlusion, 0);
    vec2 at = gl_FragCoord.xy / t_view.size * vec2(size) - 0.5;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 4; ++i) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        vec2 there =
            texelFetch(t_occlusion, clamp(ivec2(floor(at)) + corner, ivec2(0), size - 1), 0).rg;
        vec2 nearness = 1.001 - abs(fract(at) - vec2(corner));
        sum += vec2(there.r, 1.0) * nearness.x * nearness.y /
               (0.002 + min(abs(there.g - depth) / max(abs(depth), 1e-6), 1.0));
    }
    return sum.x / sum.y;
}
