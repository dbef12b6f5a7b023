// Adds up the light at one pixel of a mesh.

// For each cluster, where its list of lamps starts, and then the lists. See clusters.hpp.
uniform isamplerBuffer t_clusters;
uniform samplerBuffer t_lamps;  // Three texels for each.
uniform sampler2D t_behind;  // What glass shows, weighted by its alpha.

layout(location = 0) out vec4 t_pixel;
#ifdef BLOOM
layout(location = 1) out vec4 t_glow;
#endif

float t_depth() {
    return dot(t_view.depth_planes[point.eye], vec4(point.from_centre, 1.0));
}

// Returns the direction to a lamp, and the share of its light that comes this far.
vec4 t_lamp_at_point(t_Light lamp) {
    vec3 offset = lamp.place.xyz - point.from_centre;
    vec3 way = t_unit(offset);
    float distance2 = max(dot(offset, offset), 1e-4);
    float reach = distance2 * lamp.color.w;
    return vec4(way, max(1.0 - reach * reach, 0.0) / distance2 *
                         smoothstep(0.0, 1.0, dot(lamp.cone, vec4(way, 1.0))));
}

vec3 t_from_clusters(Surface surface, t_Finish finish, t_Layers layers) {
    ivec3 grid = CLUSTERS * ivec3(t_view.eye_count, 1, 1);
    float slice = dot(t_scene.slicing, vec2(log2(max(t_depth(), 1e-6)), 1.0));
    ivec3 cell =
        clamp(ivec3(gl_FragCoord.xy / t_view.size * vec2(grid.xy), slice), ivec3(0), grid - 1);
    int cluster = (cell.z * grid.y + cell.y) * grid.x + cell.x;
    int end = texelFetch(t_clusters, cluster + 1).r;
    vec3 total = vec3(0.0);
    for (int entry = texelFetch(t_clusters, cluster).r; entry < end; ++entry) {
        int texel = texelFetch(t_clusters, entry).r * 3;
        t_Light lamp = t_Light(texelFetch(t_lamps, texel), texelFetch(t_lamps, texel + 1),
                               texelFetch(t_lamps, texel + 2));
        vec4 arriving = t_lamp_at_point(lamp);
        if (arriving.w > 0.0) {
            total +=
                lamp.color.rgb * arriving.w * t_response(surface, finish, layers, arriving.xyz);
        }
    }
    return total;
}

vec3 t_from_lights(Surface surface, t_Finish finish, t_Layers layers, vec3 mesh_normal) {
    vec3 total = vec3(0.0);
    vec3 raised = t_above_casters(point.from_centre, mesh_normal);
    if (t_scene.directional_count > 0) {
        t_Light sun = t_scene.lights[0];
        total = sun.color.rgb * t_response(surface, finish, layers, sun.place.xyz);
#ifdef SHADOWS
        total *= total == vec3(0.0) ? 0.0 : t_sunlit(raised, mesh_normal);
#endif
    }
    for (int i = 1; i < t_scene.directional_count; ++i) {
        t_Light light = t_scene.lights[i];
        total += light.color.rgb * t_response(surface, finish, layers, light.place.xyz);
    }
    for (int i = t_scene.directional_count; i < t_scene.light_count; ++i) {
        t_Light lamp = t_scene.lights[i];
        vec4 arriving = t_lamp_at_point(lamp);
#ifdef LAMP_SHADOWS_ON
        int shadow = i - t_scene.directional_count;
        if (shadow < t_scene.shadowed_lamp_count && arriving.w > 0.0) {
            arriving.w *=
                t_lamplit(t_scene.lamp_views[shadow], raised - lamp.place.xyz, mesh_normal);
        }
#endif
        total += lamp.color.rgb * arriving.w * t_response(surface, finish, layers, arriving.xyz);
    }
#ifdef CLUSTERED
    total += t_from_clusters(surface, finish, layers);
#endif
    return total;
}

#ifdef TRANSMISSION
// `pixels` is the width of the blur.
vec4 t_behind_at(vec2 uv, float pixels) {
    return textureLod(t_behind, t_in_part(uv, point.eye, 0.5 * pixels / t_view.size.x),
                      log2(pixels));
}

// Adds what is seen through the surface to its own colour, which is tone-mapped and fogged.
vec4 t_with_transmitted(vec3 color, Surface surface, t_Finish finish, t_Layers layers) {
    float ior = layers.ior == 0.0 ? 1e6 : max(layers.ior, 1.0);
    vec3 path =
        point.stretch * refract(-surface.to_eye, surface.normal, 1.0 / ior) * layers.thickness;
    vec4 clip = t_view.to_clip[point.eye] * vec4(point.from_centre + path, 1.0);
    vec2 uv = clip.xy / max(clip.w, 1e-6) * 0.5 + 0.5;

    // Roughness blurs by a share of the picture, and less so as the index nears that of air.
    float rough = surface.roughness * min(2.0 * ior - 2.0, 1.0);
    float pixels = max(t_view.size.y * 0.25 * rough * rough, 1.0);
    vec2 stride = (pixels - 1.0) / t_view.size * vec2(t_view.eye_count, 1);
    vec4 seen = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        seen += t_behind_at(uv + (vec2(i & 1, i >> 1) - 0.5) * stride, pixels) * 0.25;
    }
    float covered = t_view.see_through != 0 ? seen.a : 1.0;
    // Where something in front has left a hole, its surroundings fill it.
    for (float wider = 4.0 * pixels; seen.a < 0.05 && wider < t_view.size.y; wider *= 4.0) {
        seen += t_behind_at(uv, wider);
    }
    vec3 behind = seen.rgb / max(seen.a, 1e-4) * covered;

    // What lies behind has been through the fog in front of the glass already. It is tone-mapped
    // too, so it yields to bright reflections.
    vec3 share = finish.passed * finish.uncovered * exp(-layers.absorption * length(path)) *
                 (1.0 - t_mean_fresnel(surface, finish, layers));
    vec3 own = max(color - share * t_fogged(vec3(0.0), point.from_centre), 0.0);
    float alpha = max(1.0 - (1.0 - covered) * dot(share, vec3(1.0 / 3.0)), 0.02);
    return vec4((own + behind * share * max(1.0 - own * own, 0.0)) / alpha, alpha);
}
#endif

// Returns the colour on screen, and the light from which it comes.
vec4 t_lit(Surface surface, t_Layers layers, vec3 mesh_normal, out vec3 light) {
    surface.metallic = clamp(surface.metallic, 0.0, 1.0);
    surface.roughness = clamp(surface.roughness, 0.0, 1.0);
#ifdef OCCLUDED
    surface.occlusion *= t_unoccluded(t_depth());
#endif
    t_Finish finish = t_finish(surface, layers);
    light = t_from_surroundings(surface, finish, layers) +
            t_from_lights(surface, finish, layers, mesh_normal) +
            surface.emissive * (1.0 - finish.varnish);
    vec3 color = t_fogged(t_tone_mapped(light), point.from_centre);
    light *= t_scene.exposure;
#ifdef TRANSMISSION
    return t_with_transmitted(color, surface, finish, layers);
#else
    return vec4(color, 1.0);
#endif
}

void main() {
    vec3 normal = t_unit(point.normal);
    float side = gl_FrontFacing ? 1.0 : -1.0;
    Surface surface = t_surface(normal, side);
    t_Layers layers = t_layers(normal, side);
#ifdef USER_SHADER
    shade(surface);
    surface.normal = t_unit(surface.normal);
#endif
#ifdef PEELED
    t_peel();
#endif
#ifdef CUTOUT
    if (surface.base_color.a < t_alpha.y || surface.base_color.a * point.opacity < t_alpha.z) {
        discard;
    }
#endif
#ifndef DEPTH_ONLY
    vec3 light = surface.base_color.rgb;
#ifdef LIT
    vec4 color = t_lit(surface, layers, normal * side, light);
#else
    vec4 color = vec4(t_fogged(light, point.from_centre), 1.0);
#endif
    color.a *= point.opacity * mix(1.0, surface.base_color.a, t_alpha.w);
    t_pixel = color;
#ifdef BLOOM
    t_glow = vec4(t_excess(light) * (1.0 - t_fog(point.from_centre)), color.a);
#ifdef TRANSMISSION
    t_glow.a *= 1.0 - 0.9 * layers.transmission * (1.0 - surface.metallic);
    t_glow.rgb *= color.a / max(t_glow.a, 1e-4);
#endif
#endif
#endif
}
