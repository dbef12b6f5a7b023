// Bends a reed in the wind. A capsule reaches from -1 to 1 along its own Y.
void move(inout Vertex vertex) {
    float height = 0.5 * vertex.local.y + 0.5;
    float gust = sin(vertex.seconds * 1.7 + vertex.origin.x * 1.3 + vertex.origin.z);
    vertex.position.x += (0.15 + 0.2 * gust) * height * height;
}
