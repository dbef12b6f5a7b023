// A view's lights, fog and tone mapping. A light of 1 shows a white surface that faces it as white,
// so the usual division by pi is left out of every reflectance.
struct t_Light {
    vec4 place;  // Relative to the centre (w = 1), or the direction to a directional light (w = 0).
    vec4 color;  // w is one over its range squared.
    vec4 cone;  // Dotted with (direction to the light, 1), goes from 0 to 1 across a spot's rim.
};

layout(std140) uniform t_Lighting {
    vec3 ambient;  // Under a sky, this multiplies the sky's light.
    int light_count;
    vec3 fog_color;
    float exposure;
    vec2 fog_ramp;  // Dotted with (distance, 1), it goes from 0 to 1 through the fog.
    int tone_mapping;
    float seconds;
    vec3 shadow_texels;  // The size of a texel in each cascade, in metres.
    int cascade_count;
    vec2 error_ramp;  // Dotted with (distance, 1), it gives a level of detail's greatest error.
    vec2 slicing;  // Dotted with (log2(depth), 1), it gives a slice of the clusters.
    int directional_count;
    int shadowed_lamp_count;
    float bloom_threshold;
    mat4 to_cascade[CASCADES];
    mat4 lamp_views[LAMP_SHADOWS];
    // The sun is the first. The other directional lights follow, and then the lamps with shadows.
    t_Light lights[MAX_LIGHTS];
} t_scene;

vec3 t_tone_mapped(vec3 light) {
    light *= t_scene.exposure;
    float peak = max(light.r, max(light.g, light.b));
    if (t_scene.tone_mapping == 2) {
        // An S-curve through middle grey, channel by channel, so that highlights bleach.
        vec3 steep = pow(max(light, 0.0), vec3(1.35));
        return steep / (steep + 0.42);
    }
    if (t_scene.tone_mapping == 0 || peak <= 0.8) {
        return light;
    }
    // A shoulder that meets the straight part smoothly, and keeps the hue until glare whitens it.
    float eased = 1.0 - 0.04 / (peak - 0.6);
    float glare = 0.12 * (peak - eased);
    return mix(light * (eased / peak), vec3(eased), glare / (1.0 + glare));
}

// The part of the light that is bright enough to bloom. The limit keeps a glint of one pixel from
// flashing.
vec3 t_excess(vec3 light) {
    float peak = max(light.r, max(light.g, light.b));
    return max(light, 0.0) * (clamp(peak - t_scene.bloom_threshold, 0.0, 32.0) / max(peak, 1e-6));
}

float t_fog(vec3 from_centre) {
    float depth = clamp(dot(t_scene.fog_ramp, vec2(length(from_centre), 1.0)), 0.0, 1.0);
    return depth * depth * (3.0 - 2.0 * depth);
}

vec3 t_fogged(vec3 color, vec3 from_centre) {
    return t_scene.fog_ramp.x == 0.0 ? color : mix(color, t_scene.fog_color, t_fog(from_centre));
}
