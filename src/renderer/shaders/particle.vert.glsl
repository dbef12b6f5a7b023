// Four texels for each `DrawParticle` and each `DrawEmitter`, and one for each place in the order.
uniform samplerBuffer t_instances;
uniform samplerBuffer emitters;
uniform usamplerBuffer order;
uniform ivec3 ring;  // The first slot, the number of slots, and whether `order` gives the slots.
uniform vec2 now;    // Whole seconds and a fraction.

uniform vec4 keys[MOST_KEYS];  // Colours, with opacities in w.
uniform float sizes[MOST_KEYS];
uniform ivec3 key_counts;  // Of the colours, the opacities and the sizes.
uniform vec3 shape;        // The variation, the stretch in seconds, and the spin in radians.
uniform vec3 view_up;

out Particle {
    vec3 from_centre;
    vec2 uv;
    vec4 clip;
    flat vec4 color;
    flat float age;
    flat float size;
    flat int eye;
} particle;

#define KEYED(list, part, count, age)                                        \
    mix(list[int(age * float(count - 1))].part,                              \
        list[min(int(age * float(count - 1)) + 1, count - 1)].part, fract(age * float(count - 1)))

const vec2 corners[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1),
                               vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

float size_at(float age) {
    float place = age * float(key_counts.z - 1);
    return mix(sizes[int(place)], sizes[min(int(place) + 1, key_counts.z - 1)], fract(place));
}

// Gives the position and the age, and the velocity and the random number, as `state_of` does.
// Returns false for a particle that is not to be seen.
bool find_state(int index, out vec4 place, out vec4 motion) {
    int slot = (ring.x + (ring.z != 0 ? int(texelFetch(order, index).r) : index)) % ring.y;
    vec4 start = texelFetch(t_instances, slot * 4);
    vec4 launch = texelFetch(t_instances, slot * 4 + 1);
    vec4 forces = texelFetch(t_instances, slot * 4 + 2);
    vec4 origin = texelFetch(t_instances, slot * 4 + 3);
    int emitter = int(origin.z) * 4;
    vec4 shown = texelFetch(emitters, emitter + 3);
    if (origin.w != 0.0) {
        mat3 turn = mat3(texelFetch(emitters, emitter).xyz, texelFetch(emitters, emitter + 1).xyz,
                         texelFetch(emitters, emitter + 2).xyz);
        start.xyz = shown.xyz + turn * start.xyz;
        launch.xyz = turn * launch.xyz;
    }
    float since = (now.x - origin.x) + (now.y - origin.y);
    // With little drag the exact formulas lose their precision, so their series stands in.
    float lost = forces.w * since;
    float falling = since * since * (abs(lost) < 0.1 ? 0.5 - lost / 6.0 + lost * lost / 24.0
                                                     : (lost - 1.0 + exp(-lost)) / (lost * lost));
    float coasting = since - forces.w * falling;
    place = vec4(start.xyz + launch.xyz * coasting + forces.xyz * falling, since * launch.w);
    motion = vec4(launch.xyz * (1.0 - forces.w * coasting) + forces.xyz * coasting, start.w);
    return shown.w != 0.0 && place.w >= -1e-4 && place.w < 1.0;
}

// Six vertices make a particle, since GPUs are slow with instances this small.
void main() {
    vec4 place;
    vec4 motion;
    if (!find_state(gl_VertexID / 6, place, motion)) {
        t_place(vec4(0.0, 0.0, 2.0, 1.0));
        return;
    }
    float age = max(place.w, 0.0);
    float size = size_at(age) * (1.0 + shape.x * motion.w);
    vec3 middle = place.xyz - t_view.centre;

    // Both eyes see one square, which faces the point between them.
    vec3 facing = t_unit(t_view.eyes[0].w == 0.0 ? t_view.eyes[0].xyz : -middle);
    vec3 smear = (motion.xyz - facing * dot(motion.xyz, facing)) * shape.y;
    float smeared = length(smear);
    vec3 right = t_unit(cross(smeared > 1e-6 ? smear : view_up, facing));
    vec3 up = cross(facing, right);

    vec2 corner = corners[gl_VertexID % 6];
    particle.uv = vec2(corner.x, -corner.y) * 0.5 + 0.5;
    if (shape.z != 0.0 && smeared <= 1e-6) {
        float angle = motion.w * 97.0 + shape.z * age * (fract(motion.w * 31.0) * 2.0 - 1.0);
        corner = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * corner;
    }
    particle.from_centre =
        middle + (right * corner.x * size + up * corner.y * (size + smeared)) * 0.5;
    particle.color = vec4(KEYED(keys, rgb, key_counts.x, age), KEYED(keys, a, key_counts.y, age));
    particle.age = age;
    particle.size = size;
    particle.eye = t_eye();
    particle.clip = t_view.to_clip[t_eye()] * vec4(particle.from_centre, 1.0);
    t_place(particle.clip);
}
