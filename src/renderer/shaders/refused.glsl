// Replaces a user's shaders if the driver refused one of them.
void shade(inout Surface surface) {
    surface.base_color = vec4(1.0, 0.0, 1.0, 1.0);
    surface.emissive = vec3(1.0, 0.0, 1.0);
}
