layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in int instance;

// Four texels for each instance: twelve floats of matrix, column by column, then the colour.
uniform samplerBuffer instances;
// Positions are taken relative to the eyes first, which keeps them precise far from the origin.
uniform vec3 eye;
uniform mat4 eye_relative_to_clip[2];

out Surface {
    vec3 from_eye;
    vec3 normal;
    vec2 uv;
    vec4 color;
    flat float opacity;
} surface;

void main() {
    vec4 a = texelFetch(instances, instance * 4);
    vec4 b = texelFetch(instances, instance * 4 + 1);
    vec4 c = texelFetch(instances, instance * 4 + 2);
    vec4 tint = texelFetch(instances, instance * 4 + 3);
    mat3 axes = mat3(a.xyz, vec3(a.w, b.xy), vec3(b.zw, c.x));

    // Unlike the inverse transpose, the cofactors exist when a scale is zero.
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    vec3 turned = cofactors * normal;
    float largest = max(max(abs(turned.x), abs(turned.y)), max(abs(turned.z), 1e-30));
    float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;

    surface.from_eye = axes * position + (c.yzw - eye);
    surface.normal = turned / largest * handedness;
    surface.normal *= inversesqrt(max(dot(surface.normal, surface.normal), 1e-12));
    surface.uv = uv;
    surface.color = color * vec4(tint.rgb, 1.0);
    surface.opacity = tint.a;
    place_vertex(eye_relative_to_clip[eye_index()] * vec4(surface.from_eye, 1.0));
}
