// Drifts a green between lush and dry. It goes by the place in the world, so that regions meet
// with no seam and no two trees are alike.
void shade(inout Surface surface) {
    vec2 at = surface.position.xz;
    vec2 waves = sin(at * 0.13 + 1.7 * sin(at.yx * 0.21));
    surface.base_color.rgb *= 1.0 + waves.x * waves.y * vec3(0.45, 0.2, 0.05);
}
