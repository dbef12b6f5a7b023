#pragma once

// Where any actor is and how it looks, whether or not it has a behaviour for that.
//
//     auto& spatial = world.subsystem<troupe::Spatial>();
//     if (spatial.appearance(actor).visible) {
//         aim_at(spatial.world_matrix(actor)[3]);
//     }

#include <troupe/core/describe.hpp>
#include <troupe/spatial/appearance.hpp>

#include <glm/mat4x4.hpp>

#include <memory>

namespace troupe {

namespace spatial {
class Spaces;
}

/// Stores the data behind `Hierarchy`, `Visibility` and `Style`. Results are always up to date. For
/// a null or dead actor they are the identity and the default appearance.
class TROUPE_API Spatial final : public Subsystem {
public:
    Spatial();
    ~Spatial() override;

    static void describe(SubsystemType<Spatial>& type);

    /// An actor without `Hierarchy` has its parent's matrix. For another lane's actor, the matrix
    /// is as of the last exchange.
    [[nodiscard]] glm::mat4 world_matrix(Actor actor) const;
    /// The rotation in that matrix, without its scale.
    [[nodiscard]] glm::quat world_rotation(Actor actor) const;
    /// Throws `Error` for another lane's actor.
    [[nodiscard]] Appearance appearance(Actor actor) const;

    /// Adds "world" and "visible" to each actor.
    void dump(Actor actor, Value::Map& entries) override;

private:
    friend spatial::Spaces;

    void attach();

    std::unique_ptr<spatial::Spaces> spaces_;
};

}  // namespace troupe
