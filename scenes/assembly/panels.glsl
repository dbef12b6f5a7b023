// Divides walls and floors into panels of `size` metres, with a dark joint between them.
uniform vec3 size;

void shade(inout Surface surface) {
    vec3 cell = surface.position / size;
    // A face has no joints along the axis that it faces.
    vec3 to_joint = abs(cell - round(cell)) * size + abs(surface.normal);
    vec3 clear = smoothstep(vec3(0.0), 0.015 + fwidth(surface.position), to_joint);
    surface.base_color.rgb *= mix(0.6, 1.0, clear.x * clear.y * clear.z);
}
