// Fades a sphere from white in its middle to nothing at its outline, so that it reads as a glow.
void shade(inout Surface surface) {
    float glow = pow(max(dot(surface.normal, surface.to_eye), 0.0), 8.0);
    surface.base_color = vec4(mix(surface.base_color.rgb, vec3(1.0), glow * glow), 0.9 * glow);
}
