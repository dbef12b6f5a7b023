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
// For each vertex of each further set of influences, its joints and its weights.
uniform samplerBuffer t_more_influences;
// The numbers of joints and weights per instance, and of the mesh's targets and vertices.
uniform ivec4 t_counts;

mat4x3 matrix_at(samplerBuffer list, int texel) {
    return mat4x3(texelFetch(list, texel), texelFetch(list, texel + 1),
                  texelFetch(list, texel + 2));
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

mat4x3 pull_of(ivec4 four, vec4 shares) {
    ivec4 texels = (instance * t_counts.x + min(four, t_counts.x - 1)) * 3;
    return matrix_at(t_joints, texels.x) * shares.x + matrix_at(t_joints, texels.y) * shares.y +
           matrix_at(t_joints, texels.z) * shares.z + matrix_at(t_joints, texels.w) * shares.w;
}

mat4x3 skin() {
    mat4x3 sum = pull_of(ivec4(joints), weights);
#ifdef MORE_JOINTS
    for (int at = gl_VertexID * 2; at < textureSize(t_more_influences); at += t_counts.w * 2) {
        sum += pull_of(ivec4(texelFetch(t_more_influences, at)),
                       texelFetch(t_more_influences, at + 1));
    }
#endif
    return sum;
}

void main() {
    vec3 place = position;
    vec3 facing = normal;
    mat4x3 world = matrix_at(t_instances, instance * 4);
    vec3 origin = world[3];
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
    mat3 cofactors =
        mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    vec3 turned = cofactors * facing;
    float largest = max(max(abs(turned.x), abs(turned.y)), max(abs(turned.z), 1e-30));
    float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;

    point.from_centre = axes * place + world[3];
    point.normal = t_unit(turned / largest * handedness);
    point.uvs = vec4(uv, second_uv);
    point.color = color * vec4(tint.rgb, 1.0);
#ifdef USER_VERTEX_SHADER
    vec3 before = point.from_centre + t_view.centre;
    Vertex vertex = Vertex(before, point.normal, uv, point.color, place, origin, t_scene.seconds);
    move(vertex);
    point.from_centre += vertex.position - before;
    point.normal = t_unit(vertex.normal);
    point.uvs.xy = vertex.uv;
    point.color = vertex.color;
#endif
#ifdef TANGENTS
    point.tangent = vec4(t_unit(axes * tangent.xyz), tangent.w * handedness);
#endif
#ifdef TRANSMISSION
    point.stretch = axes * transpose(mat3(t_unit(axes[0]), t_unit(axes[1]), t_unit(axes[2])));
#endif
    point.opacity = tint.a;
    point.eye = t_eye();
    t_place(t_view.to_clip[t_eye()] * vec4(point.from_centre, 1.0));
}
