// Averages a 4 by 4 block of occlusion.frag.glsl's result, leaving out what lies at another depth.
uniform sampler2D t_maps[1];
uniform float radius;

in vec2 uv;
flat in int eye;
out vec4 pixel;

void main() {
    ivec2 size = ivec2(t_view.size) / ivec2(t_view.eye_count, 1);
    ivec2 corner = ivec2(eye * size.x, 0);
    float depth = texelFetch(t_maps[0], ivec2(gl_FragCoord.xy), 0).g;
    float tolerance = max(0.4 * radius, 0.015 * abs(depth));
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; ++i) {
        ivec2 at = ivec2(gl_FragCoord.xy) + ivec2(i & 3, i >> 2) - 2;
        vec2 there = texelFetch(t_maps[0], clamp(at, corner, corner + size - 1), 0).rg;
        sum += vec2(there.r, 1.0) * max(1.0 - abs(there.g - depth) / tolerance, 0.0);
    }
    pixel = vec4(sum.x / sum.y, depth, 0.0, 0.0);
}
