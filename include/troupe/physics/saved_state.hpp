#pragma once

// What the simulation carries from one step to the next. All of it is state of some behaviour, so
// that it goes into saves and away with regions.

#include <troupe/core/asset_path.hpp>
#include <troupe/core/describe.hpp>

#include <glm/ext/quaternion_float.hpp>

#include <vector>

namespace troupe::physics {

class Collider;

/// A position and a rotation.
struct Stance {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};

    bool operator==(const Stance&) const = default;
    static void describe(StructType<Stance>& type);
};

/// The mesh of a hull or a mesh shape.
struct MeshSource {
    /// With none, `part` is a `Primitive`.
    AssetPath file{};
    /// With none, all that the model draws.
    std::optional<std::uint32_t> part{};

    static void describe(StructType<MeshSource>& type);
};

struct ContactPoint {
    /// From the body's centre of mass, along the world's axes.
    glm::vec3 arm{0};
    float impulse = 0;

    // These are found anew before they are used, and are not saved.
    glm::vec3 other_arm{0};
    glm::vec3 position{0};
    glm::vec3 normal{0, 1, 0};
    float gap = 0;
    /// The impulse of this step, of which `impulse` may keep only a part.
    float given = 0;

    static void describe(StructType<ContactPoint>& type);
};

/// The points at which another thing pushes a body in one direction, or is about to.
struct ContactPatch {
    Actor other{};
    glm::vec3 normal{0, 1, 0};
    float friction = 0;
    /// The impulses that friction gave in the last step.
    glm::vec3 drag{0};
    glm::vec3 torque{0};
    std::vector<ContactPoint> points{};

    /// That of `other`. It is not saved either.
    Collider* collider = nullptr;

    static void describe(StructType<ContactPatch>& type);
};

struct BodyMemory {
    /// In the world's space. A kinematic body's is where the last step left it.
    std::optional<Stance> frame{};
    /// A dynamic body's own pose, as the simulation last read or wrote it.
    std::optional<Stance> seen{};
    /// Under an uneven scale: that scale's three axes, and the body's own as they were measured.
    std::vector<glm::vec3> measure{};
    /// Its patches with static, kinematic and larger dynamic things.
    std::vector<ContactPatch> contacts{};

    /// For how many seconds it has been slow.
    float rested = 0;
    bool asleep = false;
    /// A change in these two wakes it: its number of patches and joints, and a step's gravity.
    std::uint32_t links = 0;
    glm::vec3 pull{0};
    /// It has been put somewhere else since the last step.
    bool teleported = false;
    /// It has been told that it is out of bounds.
    bool lost = false;

    void wake() {
        rested = 0;
        asleep = false;
    }
    static void describe(StructType<BodyMemory>& type);
};

}  // namespace troupe::physics
