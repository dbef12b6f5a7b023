// Finds how much of the sky each pixel's surface can see, from the depths around it. The result has
// that share in red, and the depth in metres in green.
uniform sampler2D t_maps[1];  // The depth buffer.
uniform mat4 from_clip[2];
uniform float radius;
uniform float strength;

in vec2 uv;
flat in int eye;
out vec4 pixel;

const int samples = 12;

vec2 part_size() {
    return t_view.size / vec2(t_view.eye_count, 1.0);
}

float stored_at(vec2 texel) {
    ivec2 inside = ivec2(clamp(texel, vec2(0.0), part_size() - 1.0));
    return texelFetch(t_maps[0], inside + ivec2(eye * int(part_size().x), 0), 0).r;
}

vec3 point_at(vec2 texel) {
    texel = floor(texel);
    vec3 clip = vec3((texel + 0.5) / part_size(), stored_at(texel)) * 2.0 - 1.0;
    vec4 point = from_clip[eye] * vec4(clip, 1.0);
    return point.xyz / point.w;
}

// Takes the neighbour whose depth is nearer, since the other may lie across an edge.
vec3 slope_at(vec2 texel, vec3 here, vec2 way) {
    vec3 ahead = point_at(texel + way) - here;
    vec3 behind = here - point_at(texel - way);
    bool at_start = any(lessThan(texel - way, vec2(0.0)));
    bool at_end = any(greaterThan(texel + way, part_size()));
    return at_start || (!at_end && dot(ahead, ahead) < dot(behind, behind)) ? ahead : behind;
}

void main() {
    vec2 texel = uv * part_size();
    if (stored_at(texel) == 1.0) {
        pixel = vec4(1.0, 1e30, 0.0, 0.0);
        return;
    }
    vec3 here = point_at(texel);
    vec3 normal =
        t_unit(cross(slope_at(texel, here, vec2(1, 0)), slope_at(texel, here, vec2(0, 1))));
    mat4 rows = transpose(t_view.to_clip[eye]);
    vec3 forward = t_view.depth_planes[eye].xyz;
    vec2 focal = vec2(length(cross(rows[0].xyz, forward)), length(cross(rows[1].xyz, forward)));
    vec2 reach = 0.5 * part_size() * focal * radius / dot(rows[3], vec4(here, 1.0));
    reach *= min(1.0, 0.25 * part_size().y / reach.y);

    // Each pixel of a 4 by 4 block has its own samples, and the blur puts them together.
    ivec2 cell = ivec2(texel) & 3;
    float shift = float(cell.x + cell.y * 4) / 16.0;
    float hidden = 0.0;
    for (int i = 0; i < samples; ++i) {
        float turn = float(i) * 2.39996323 + shift * 7.0 * 2.0 * t_pi;
        vec2 there =
            texel + vec2(cos(turn), sin(turn)) * (reach * (float(i) + shift) / samples + 1.0);
        vec3 offset = point_at(there) - here;
        float nearness = clamp(1.0 - dot(offset, offset) / (2.0 * radius * radius), 0.0, 1.0);
        bool is_seen = there == clamp(there, vec2(0.0), part_size());
        // The bias keeps the facets of a curved surface from darkening it.
        hidden += is_seen ? max(dot(t_unit(offset), normal) - 0.1, 0.0) * nearness : 0.0;
    }
    pixel = vec4(exp(-3.5 * strength * hidden / samples),
                 dot(t_view.depth_planes[eye], vec4(here, 1.0)), 0.0, 0.0);
}
