layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in int instance;
layout(location = 5) in vec4 tangent;
layout(location = 6) in vec2 second_uv;
layout(location = 7) in uvec4 joints;
layout(location = 8) in vec4 weights;

// Four texels for each instance: twelve floats of matrix, column by column, then the colour.
uniform samplerBuffer t_instances;
// Three texels for each joint of each instance.
uniform samplerBuffer t_joints;
uniform samplerBuffer t_morph_weights;
// For each vertex of each target, its position offset and its normal offset.
uniform samplerBuffer t_morph_targets;
// The numbers of joints and weights per instance, and of the mesh's targets and vertices.
uniform ivec4 t_counts;

out t_Point {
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

mat4x3 matrix_at(samplerBuffer list, int texel) {
    return mat4x3(texelFetch(list, texel), texelFetch(list, texel + 1), texelFetch(list, texel + 2));
}

void morph(inout vec3 place, inout vec3 facing) {
    for (int target = 0; target < min(t_counts.y, t_counts.z); ++target) {
        float weight = texelFetch(t_morph_weights, instance * t_counts.y + target).r;
        if (weight != 0.0) {
            int texel = (target * t_counts.w + gl_VertexID) * 2;
            place += weight * texelFetch(t_morph_targets, texel).xyz;
            facing += weight * texelFetch(t_morph_targets, texel + 1).xyz;
        }
    }
}

mat4x3 skin() {
    ivec4 texels = (instance * t_counts.x + min(ivec4(joints), t_counts.x - 1)) * 3;
    return matrix_at(t_joints, texels.x) * weights.x + matrix_at(t_joints, texels.y) * weights.y +
           matrix_at(t_joints, texels.z) * weights.z + matrix_at(t_joints, texels.w) * weights.w;
}

void main() {
    vec3 place = position;
    vec3 facing = normal;
    mat4x3 world = matrix_at(t_instances, instance * 4);
    world[3] -= t_view.centre;
#ifdef MORPHED
    morph(place, facing);
#endif
#ifdef SKINNED
    world = world * mat4(skin());
#endif
    mat3 axes = mat3(world);
    vec4 tint = texelFetch(t_instances, instance * 4 + 3);

    // Unlike the inverse transpose, the cofactors exist when a scale is zero.
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    vec3 turned = cofactors * facing;
    float largest = max(max(abs(turned.x), abs(turned.y)), max(abs(turned.z), 1e-30));
    float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;

    point.from_centre = axes * place + world[3];
    point.normal = t_unit(turned / largest * handedness);
    point.uvs = vec4(uv, second_uv);
    point.color = color * vec4(tint.rgb, 1.0);
#ifdef NORMAL_MAP
    point.tangent = vec4(t_unit(axes * tangent.xyz), tangent.w * handedness);
#endif
    point.opacity = tint.a;
    point.eye = t_eye();
    t_place(t_view.to_clip[t_eye()] * vec4(point.from_centre, 1.0));
}
