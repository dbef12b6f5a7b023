in vec3 from_centre;
flat in vec4 tint;
out vec4 pixel;

void main() {
    pixel = vec4(t_fogged(tint.rgb, from_centre), tint.a);
}
