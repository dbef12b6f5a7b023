#version 410 core

// Paints the pixels that lie just outside the white of a mask.

uniform sampler2D mask;
out vec4 color;

float covered(ivec2 offset) {
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(mask, 0) - 1);
    return step(0.5, texelFetch(mask, pixel, 0).r);
}

void main() {
    float near = covered(ivec2(2, 0)) + covered(ivec2(-2, 0)) + covered(ivec2(0, 2)) +
                 covered(ivec2(0, -2)) + covered(ivec2(1, 1)) + covered(ivec2(-1, -1));
    if (near == 0.0 || covered(ivec2(0)) > 0.0) {
        discard;
    }
    color = vec4(1.0, 0.63, 0.16, 1.0);
}
