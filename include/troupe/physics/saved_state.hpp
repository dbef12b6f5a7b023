#pragma once

// The state that the simulation carries from one step to the next. All of it belongs to behaviours,
// so it is written to saves and is unloaded with regions.

#include <troupe/core/asset_path.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/core/describe.hpp>

#include <glm/ext/quaternion_float.hpp>

#include <vector>

namespace troupe::physics {

class Collider;

/// A position and a rotation.
struct TROUPE_API Stance {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};

    bool operator==(const Stance&) const = default;
    static void describe(StructType<Stance>& type);
};

/// What the hands wanted of a held body in the last step.
struct TROUPE_API HeldMemory {
    Stance target{};
    bool is_light = false;

    static void describe(StructType<HeldMemory>& type);
};

/// The mesh of a hull or a mesh shape.
struct TROUPE_API MeshSource {
    /// If this is empty, `part` is a `Primitive`.
    AssetPath file{};
    /// If this is unset, the mesh is everything that the model draws.
    std::optional<std::uint32_t> part{};

    static void describe(StructType<MeshSource>& type);
};

struct TROUPE_API ContactPoint {
    /// From the body's centre of mass, along the world's axes.
    glm::vec3 arm{0};
    float impulse = 0;

    // These are recomputed before each use, and are not saved.
    glm::vec3 other_arm{0};
    glm::vec3 position{0};
    glm::vec3 normal{0, 1, 0};
    float gap = 0;
    /// The impulse applied in this step. `impulse` may keep only a part of it for warm starting.
    float given = 0;

    static void describe(StructType<ContactPoint>& type);
};

/// The points at which another collider pushes a body in one direction, or is about to.
struct TROUPE_API ContactPatch {
    Actor other{};
    glm::vec3 normal{0, 1, 0};
    float friction = 0;
    /// The impulses that friction gave in the last step.
    glm::vec3 drag{0};
    glm::vec3 torque{0};
    std::vector<ContactPoint> points{};

    /// The collider of `other`. It is not saved.
    Collider* collider = nullptr;

    static void describe(StructType<ContactPatch>& type);
};

struct TROUPE_API BodyMemory {
    /// In the world's space. For a kinematic body, this is where the last step left it.
    std::optional<Stance> frame{};
    /// A dynamic body's local pose, as the simulation last read or wrote it.
    std::optional<Stance> seen{};
    /// Used under a non-uniform scale: the three axes of that scale, then the body's own three axes
    /// as they were measured.
    std::vector<glm::vec3> measure{};
    /// The body's contact patches with static, kinematic and larger dynamic colliders.
    std::vector<ContactPatch> contacts{};

    /// How many seconds the body has been nearly at rest.
    float rested = 0;
    bool asleep = false;
    /// The body's number of patches and joints, and the velocity that gravity adds in a step. A
    /// change in either wakes the body.
    std::uint32_t links = 0;
    glm::vec3 pull{0};
    /// The body has been teleported since the last step.
    bool teleported = false;
    /// The body has been sent `OutOfBounds`.
    bool lost = false;

    void wake() {
        rested = 0;
        asleep = false;
    }
    static void describe(StructType<BodyMemory>& type);
};

}  // namespace troupe::physics
