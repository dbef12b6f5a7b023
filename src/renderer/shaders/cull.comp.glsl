// Lists the visible instances of a batch, level of detail by level, and writes a draw command for
// each level. The first pass counts each group's instances, and the second places them. The list
// keeps the instances' order, so that surfaces in one plane do not flicker.
layout(local_size_x = GROUP_SIZE) in;

struct Command {
    uint index_count;
    uint instance_count;
    uint first_index;
    uint base_vertex;
    uint base_instance;
};

struct Level {
    uint first_index;
    uint index_count;
    float error;
};

layout(std430, binding = 0) buffer Counts { uint counts[]; };  // By group, and then by level.
layout(std430, binding = 1) writeonly buffer Chosen { int chosen[]; };
layout(std430, binding = 2) writeonly buffer Commands { Command commands[]; };

layout(std140, binding = CULL_BLOCK) uniform Job {
    vec4 planes[12];
    Level levels[LEVELS];
    vec3 centre;  // Of the mesh's box.
    float margin;
    vec3 half_size;
    int instance_count;
    vec3 eye;
    int eye_count;
    vec2 error_ramp;
    int level_count;
};

uniform samplerBuffer t_instances;
uniform bool places;

const uint words = GROUP_SIZE / 32;
shared uint members[LEVELS][words];  // A bit for each instance of this group.
shared uint earlier[LEVELS];
shared uint totals[LEVELS];

// As `Sight::level_for` does, with -1 for an instance that no eye sees.
int level_of(int instance) {
    mat4x3 world =
        mat4x3(texelFetch(t_instances, instance * 4), texelFetch(t_instances, instance * 4 + 1),
               texelFetch(t_instances, instance * 4 + 2));
    vec3 middle = world * vec4(centre, 1.0);
    vec3 reach = mat3(abs(world[0]), abs(world[1]), abs(world[2])) * half_size + margin;
    bool is_seen = false;
    for (int first = 0; first < eye_count * 6; first += 6) {
        bool within = true;
        for (int side = first; side < first + 6; ++side) {
            vec4 plane = planes[side];
            within = within && dot(plane.xyz, middle) + dot(abs(plane.xyz), reach) >= -plane.w;
        }
        is_seen = is_seen || within;
    }
    float allowed = dot(error_ramp, vec2(length(max(abs(middle - eye) - reach, 0.0)), 1.0));
    float scale = max(length(world[0]), max(length(world[1]), length(world[2])));
    int level = 0;
    while (level + 1 < level_count && levels[level + 1].error * scale < allowed) {
        ++level;
    }
    return is_seen ? level : -1;
}

uint members_before(int level, uint thread) {
    uint count = 0;
    for (uint word = 0; word * 32 < thread; ++word) {
        uint bits = min(thread - word * 32, 32);
        count += bitCount(members[level][word] << (32 - bits));
    }
    return count;
}

void sum_counts(uint thread) {
    for (int level = 0; level < level_count; ++level) {
        uvec2 sums = uvec2(0);
        for (uint group = thread; group < gl_NumWorkGroups.x; group += GROUP_SIZE) {
            sums += counts[group * LEVELS + level] * uvec2(1, group < gl_WorkGroupID.x);
        }
        atomicAdd(totals[level], sums.x);
        atomicAdd(earlier[level], sums.y);
    }
}

uint start_of(int level) {
    uint start = 0;
    for (int finer = 0; finer < level; ++finer) {
        start += totals[finer];
    }
    return start;
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    int instance = int(gl_GlobalInvocationID.x);
    if (thread < LEVELS * words) {
        members[thread / words][thread % words] = 0;
        earlier[thread % LEVELS] = totals[thread % LEVELS] = 0;
    }
    barrier();
    int level = instance < instance_count ? level_of(instance) : -1;
    if (level >= 0) {
        atomicOr(members[level][thread / 32], 1u << thread % 32);
    }
    if (places) {
        sum_counts(thread);
    }
    barrier();

    if (!places) {
        if (thread < level_count) {
            counts[gl_WorkGroupID.x * LEVELS + thread] = members_before(int(thread), GROUP_SIZE);
        }
        return;
    }
    if (level >= 0) {
        chosen[start_of(level) + earlier[level] + members_before(level, thread)] = instance;
    }
    if (instance < level_count) {
        commands[instance] = Command(levels[instance].index_count, totals[instance] * eye_count,
                                     levels[instance].first_index, 0, start_of(instance));
    }
}
