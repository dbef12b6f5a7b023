// What surface.vert.glsl passes to surface.frag.glsl.
PASSED t_Point {
    vec3 from_centre;
    vec3 normal;
    vec4 uvs;
    vec4 color;
#ifdef TANGENTS
    vec4 tangent;
#endif
#ifdef TRANSMISSION
    flat mat3 stretch;  // Scales a direction as the instance is scaled.
#endif
    flat float opacity;
    flat int eye;
} point;
