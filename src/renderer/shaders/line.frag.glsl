in vec3 from_centre;
flat in vec4 tint;
layout(location = 0) out vec4 pixel;
layout(location = 1) out vec4 glow;

void main() {
    t_peel();
    pixel = vec4(t_fogged(tint.rgb, from_centre), tint.a);
    glow = vec4(0.0, 0.0, 0.0, tint.a);
}
