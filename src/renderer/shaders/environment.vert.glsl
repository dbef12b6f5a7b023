// One triangle that covers a face of a cube map.
uniform mat3 face;

out vec3 way;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    way = face * vec3(corner, 1.0);
    gl_Position = vec4(corner, 0.0, 1.0);
}
