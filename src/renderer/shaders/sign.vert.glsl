uniform samplerBuffer quads;   // Five texels for each.
uniform samplerBuffer planes;  // For each sign and eye, three columns that lead to clip space.
uniform int first_sign;

out Sign {
    vec2 point;
    vec2 uv;
    flat vec4 box;
    flat vec4 clip;
    flat vec4 color;
    flat vec3 form;  // The quad's source, and then its shape.
} mark;

const vec2 corners[6] =
    vec2[](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1));

void main() {
    int quad = gl_VertexID / 6 * 5;
    vec2 corner = corners[gl_VertexID % 6];
    vec4 uv = texelFetch(quads, quad + 1);
    vec4 form = texelFetch(quads, quad + 4);
    mark.box = texelFetch(quads, quad);
    mark.clip = texelFetch(quads, quad + 2);
    mark.color = texelFetch(quads, quad + 3);
    mark.form = form.xyz;
    mark.uv = uv.xy + uv.zw * corner;
    mark.point = mark.box.xy + mark.box.zw * corner;
    if (form.x >= 0.0) {
        mark.point.x -= form.z * mark.box.w * corner.y;
    }

    int plane = ((first_sign + int(form.w)) * 2 + t_eye()) * 3;
    t_place(texelFetch(planes, plane) * mark.point.x +
            texelFetch(planes, plane + 1) * mark.point.y + texelFetch(planes, plane + 2));
}
