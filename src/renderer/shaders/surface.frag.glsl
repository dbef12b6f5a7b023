struct Light {
    vec4 place;  // From the eye, with w = 1; or the way to a directional light, with w = 0.
    vec4 color;
    vec4 cone;   // Dotted with (the way to the light, 1), it goes from 0 to 1 across a spot's rim.
};

layout(std140) uniform Lighting {
    vec3 ambient;
    int light_count;
    Light lights[MAX_LIGHTS];
};

uniform sampler2D base_texture;
uniform float base_alpha;
uniform vec2 cutoffs;  // For alpha before the instance's opacity, and after.
uniform bool material_blends;
uniform bool lit;

in Surface {
    vec3 from_eye;
    vec3 normal;
    vec2 uv;
    vec4 color;
    flat float opacity;
} surface;

out vec4 pixel;

const float shininess = 48.0;
const float gloss = 0.12;

vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-30));
}

vec3 shade(vec3 albedo) {
    vec3 normal = unit(gl_FrontFacing ? surface.normal : -surface.normal);
    vec3 to_eye = unit(-surface.from_eye);
    vec3 total = albedo * ambient * (0.75 + 0.25 * normal.y);
    for (int i = 0; i < light_count; ++i) {
        vec3 offset = lights[i].place.xyz - surface.from_eye * lights[i].place.w;
        vec3 to_light = unit(offset);
        float arriving = max(dot(normal, to_light), 0.0) / max(dot(offset, offset), 1e-4) *
                         smoothstep(0.0, 1.0, dot(lights[i].cone, vec4(to_light, 1.0)));
        float highlight = pow(max(dot(normal, unit(to_light + to_eye)), 1e-4), shininess);
        total += lights[i].color.rgb * arriving * (albedo + gloss * highlight);
    }
    return total;
}

void main() {
    vec4 material = surface.color * texture(base_texture, surface.uv);
    material.a *= base_alpha;
#ifdef CUTOUT
    if (material.a < cutoffs.x || material.a * surface.opacity < cutoffs.y) {
        discard;
    }
#endif
    pixel.rgb = lit ? shade(material.rgb) : material.rgb;
    pixel.a = surface.opacity * (material_blends ? material.a : 1.0);
}
