// The argument of a user's `shade`, which may change it. Positions and directions are in the
// world's space.
struct Surface {
    vec3 position;
    vec3 normal;
    vec3 to_eye;
    vec2 uv;
    float seconds;
    vec4 base_color;
    float metallic;
    float roughness;
    float occlusion;
    vec3 emissive;
};

void shade(inout Surface surface);
