// The argument of a user's `move`, which may change the position, the normal, the texture
// coordinates and the colour. Positions and directions are in the world's space, except `local`.
struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec3 local;
    vec3 origin;
    float seconds;
};

void move(inout Vertex vertex);
