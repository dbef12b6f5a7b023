// For see-through things. In the picture that glass will show, they leave out their pixels that lie
// on the nearest glass, or in front of it. See glass.hpp.
uniform sampler2D t_glass_depths;

void t_peel() {
    if (t_view.behind_glass != 0) {
        // Two programs may round one surface's depth differently.
        float glass = texelFetch(t_glass_depths, ivec2(gl_FragCoord.xy), 0).r;
        if (glass < 1.0 && gl_FragCoord.z < glass + 2e-6) {
            discard;
        }
    }
}
