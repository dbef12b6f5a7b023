// Stripes of light that climb. The scene's "uniforms" give these their values.
uniform vec3 glow;
uniform float spacing;

// Called for each pixel, after the material's textures and before the lights.
void shade(inout Surface surface) {
    float wave = sin(radians(360.0) * (surface.position.y / spacing - surface.seconds));
    surface.emissive = glow * smoothstep(0.5, 0.8, wave);
}
