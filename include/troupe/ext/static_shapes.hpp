#pragma once

// The solid shapes that stay in place, for modules such as navigation and sound. The physics module
// provides this interface, so look for it with `ext::find<StaticShapes>(world, ext::Start::no)`.

#include <troupe/core/actor.hpp>

#include <glm/vec3.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace troupe::ext {

/// An upright capsule, and the way that it is about to go.
struct Stride {
    glm::vec3 bottom{0};
    float radius = 0;
    float height = 0;
    glm::vec3 way{0};
};

/// A solid that is not among the static shapes, as a `Stride` meets it.
struct LooseShape {
    Actor actor{};
    float distance = 0;
    glm::vec3 normal{0};
    /// Its bounds.
    glm::vec3 low{0};
    glm::vec3 high{0};
    /// It is a kinematic body, and not a dynamic one or a character.
    bool is_kinematic = false;
};

/// A shape counts if it has no body, or if its body is kinematic, at rest and not being carried.
/// The const methods change nothing. They see the shapes as of the last phase or `catch_up`.
class TROUPE_API StaticShapes {
public:
    /// A convex polygon in the world's space, and the unit normal of its outer side. For a triangle
    /// mesh, which has no inside, the normal is that of the upper side.
    using FaceVisitor = std::function<void(std::span<const glm::dvec3> corners, glm::dvec3 normal)>;

    /// Takes in every change. Call it between steps, or at `StepStage::before_inputs`.
    virtual void catch_up() = 0;
    /// Changes whenever a shape does. It may differ after a save, so it must not affect a result.
    [[nodiscard]] virtual std::uint64_t revision() const = 0;
    /// Visits each actor that has shapes on those layers, with the revision of its last change, in
    /// no fixed order. With no list, every layer counts.
    virtual void each_actor(const std::optional<std::vector<std::string>>& layers,
                            const std::function<void(Actor, std::uint64_t)>& visit) const = 0;
    /// Visits the faces of such an actor's shapes. Round shapes are approximated.
    virtual void each_face(Actor actor, const FaceVisitor& visit) const = 0;

    /// The first loose solid on those layers whose actor `counts`. Call it while no lane runs.
    [[nodiscard]] virtual std::optional<LooseShape> first_loose(
        const Stride& stride, const std::optional<std::vector<std::string>>& layers,
        const std::function<bool(Actor)>& counts) const = 0;
    /// Whether any solid shape, static or not, lies between two points. Characters do not count,
    /// nor do the shapes of `ignored` and of its ancestors.
    [[nodiscard]] virtual bool blocks(glm::vec3 from, glm::vec3 to, Actor ignored) const = 0;
    /// Whether a player could stand with its feet there, and its eyes that high. The size and the
    /// mask of the player's `Character` count, if it has one. Its own shapes, what it holds, and
    /// anything that it could step onto do not.
    [[nodiscard]] virtual bool has_room(Actor player, glm::vec3 feet, float eye_height) const = 0;
    /// The distance from a player's head to the nearest wall, or `most` if that is less. It is 0 or
    /// less inside a wall. A wall is a shape that is not dynamic, not held, and not the player's.
    [[nodiscard]] virtual float gap_to_wall(Actor player, glm::vec3 head, float most) const = 0;

protected:
    ~StaticShapes() = default;
};

}  // namespace troupe::ext
