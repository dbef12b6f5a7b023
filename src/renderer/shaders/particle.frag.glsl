uniform sampler2D t_maps[2];  // The particle's texture, and the depths of the solid surfaces.
uniform ivec2 frames;         // Zero if there is no texture.
uniform bool additive;
uniform float softness;
uniform mat4 from_clip[2];

in Particle {
    vec3 from_centre;
    vec2 uv;
    vec4 clip;
    flat vec4 color;
    flat float age;
    flat float size;
    flat int eye;
} particle;
layout(location = 0) out vec4 pixel;
layout(location = 1) out vec4 glow;

vec4 picture() {
    if (frames.x == 0) {
        return vec4(1.0, 1.0, 1.0, 1.0 - smoothstep(0.1, 0.5, length(particle.uv - 0.5)));
    }
    int count = frames.x * frames.y;
    int frame = min(int(particle.age * float(count)), count - 1);
    // Half a texel is left out at each edge, so that the next frame does not show.
    vec2 margin = min(0.5 * vec2(frames) / vec2(textureSize(t_maps[0], 0)), 0.5);
    vec2 within = clamp(particle.uv, margin, 1.0 - margin);
    return texture(t_maps[0], (vec2(frame % frames.x, frame / frames.x) + within) / vec2(frames));
}

float nearness_fade() {
    float depth = texelFetch(t_maps[1], ivec2(gl_FragCoord.xy), 0).r;
    vec4 surface =
        from_clip[particle.eye] * vec4(particle.clip.xy / particle.clip.w, depth * 2.0 - 1.0, 1.0);
    float gap = distance(surface.xyz / surface.w, particle.from_centre);
    return depth == 1.0 ? 1.0 : clamp(gap / max(softness * particle.size, 1e-6), 0.0, 1.0);
}

// The result is premultiplied, so that one blend function serves both kinds.
void main() {
    vec4 color = particle.color * picture();
    t_peel();
    if (softness > 0.0) {
        color.a *= nearness_fade();
    }
    vec3 fogged = t_fogged(color.rgb, particle.from_centre);
    pixel = additive ? vec4((fogged - t_fogged(vec3(0.0), particle.from_centre)) * color.a, 0.0)
                     : vec4(fogged * color.a, color.a);
    // Additive particles stand for fire and sparks, so part of their light always blooms.
    glow = vec4(additive ? pixel.rgb * 0.5 : vec3(0.0), pixel.a);
}
