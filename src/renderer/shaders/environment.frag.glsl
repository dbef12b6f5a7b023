// Averages the sky over the reflection lobe of a surface whose normal is `way`.
uniform float roughness;  // Negative for a matt surface's lobe.
uniform float texel_angle;

in vec3 way;
out vec4 pixel;

void main() {
    vec3 normal = t_unit(way);
    vec3 right = t_unit(cross(abs(normal.y) < 0.99 ? vec3(0, 1, 0) : vec3(1, 0, 0), normal));
    vec3 up = cross(normal, right);
    float alpha = roughness * roughness;
    int count = roughness == 0.0 ? 1 : roughness < 0.0 ? 256 : roughness < 0.3 ? 64 : 192;
    // Each sample stands for its share of the lobe.
    float blur = max(texel_angle, min(alpha * 6.0, 3.0) * inversesqrt(float(count)));

    vec4 sum = vec4(0.0);
    for (int i = 0; i < count; ++i) {
        float share = (float(i) + 0.5) / float(count);
        float turn = float(i) * 2.39996323;  // The golden angle.
        float cosine2 = (1.0 - share) / (1.0 + (alpha * alpha - 1.0) * share);
        vec3 tilted = (right * cos(turn) + up * sin(turn)) * sqrt(max(1.0 - cosine2, 0.0)) +
                      normal * sqrt(cosine2);
        vec3 from = roughness < 0.0 ? tilted : reflect(-normal, tilted);
        float weight = roughness < 0.0 ? 1.0 : max(dot(from, normal), 0.0);
        sum += vec4(t_sky(from, blur), 1.0) * weight;
    }
    pixel = vec4(sum.rgb / sum.a, 1.0);
}
