// Darkens the whole view by `fade`, and its edges by `vignette`. It goes by the angle from straight
// ahead, so that both eyes get the same ring whatever their fields of view.
uniform float fade;
uniform float vignette;
uniform vec4 ahead;

in vec3 way;
out vec4 pixel;

void main() {
    float angle = degrees(acos(clamp(dot(t_unit(way), ahead.xyz), -1.0, 1.0)));
    float clear = mix(60.0, 10.0, vignette);
    float edge = smoothstep(clear, clear + 15.0, angle) * min(vignette * 5.0, 1.0);
    // The eye judges brightness by its square root, roughly.
    float left = (1.0 - fade) * (1.0 - edge);
    pixel = vec4(0.0, 0.0, 0.0, 1.0 - left * left);
}
