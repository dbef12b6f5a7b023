// Paves rings of slabs out to a glowing rim, with dark ground beyond it.
uniform vec3 glow;

void shade(inout Surface surface) {
    vec2 at = surface.position.xz;
    float radius = length(at);
    float pixel = length(fwidth(at));

    float ring = floor(radius / 2.0);
    float slabs = 4.0 + 4.0 * ring;
    float around = atan(at.y, at.x) / radians(360.0) * slabs;
    float to_joint = min(abs(radius - 2.0 * round(radius / 2.0)),
                         abs(around - round(around)) * radians(360.0) * radius / slabs);
    float tone = 0.9 + 0.1 * sin(floor(around) * 2.4 + ring * 7.0);
    float paving = tone * mix(0.45, 1.0, smoothstep(0.0, 0.03 + pixel, to_joint));

    surface.base_color.rgb *= radius < 16.0 ? paving : 0.15;
    surface.emissive = glow * (1.0 - smoothstep(0.08, 0.08 + pixel, abs(radius - 16.0)));
}
