#pragma once

// A feed tells a subsystem which actors have moved or changed their appearance, so that the
// subsystem need not scan every actor.
//
//     ext::Feed moves{world, ext::Feed::Of::moves};
//     ...
//     for (troupe::Actor actor : moves.take()) {
//         follow(actor);
//     }

#include <troupe/core/color.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/core/world.hpp>

#include <glm/mat4x3.hpp>
#include <glm/mat4x4.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace troupe::spatial {
class Space;
class Spaces;
}  // namespace troupe::spatial

namespace troupe::ext {

class MaterialOverride;

/// One reader's cursor on one kind of change. Readers do not affect one another, and a world tracks
/// a kind of change only while it has a reader. Use a feed while no lane is running, such as in a
/// subsystem's callbacks.
class TROUPE_API Feed {
public:
    enum class Of : std::uint8_t {
        /// Actors with `Hierarchy` whose pose, or an ancestor's pose, has been written, even with
        /// the same value. New actors are included, and a new feed starts with every such actor.
        moves,
        /// Like `moves`, but an actor that moved in the last step is returned by every call,
        /// because interpolation draws it at a different place in every frame. Once such a feed has
        /// been made, the world keeps the previous step's poses for `drawn_matrix`.
        drawn_moves,
        /// Actors whose inherited visibility, colour, opacity, cutout or material has changed.
        appearance,
    };

    /// Starts the subsystem `Spatial`.
    Feed(World& world, Of what);

    /// Returns the living actors that have changed since the last call, each once, sorted by id.
    /// After a save has been loaded, all of its actors count as new.
    [[nodiscard]] std::vector<Actor> take();
    /// A faster form for one lane, which returns each actor's `index_of` in no fixed order. Some of
    /// the actors may no longer exist. The span is valid until the next call.
    [[nodiscard]] std::span<const std::uint32_t> take(unsigned lane);

private:
    spatial::Spaces* spaces_;
    Of what_;
    /// The world records changes for this feed as long as the token exists.
    std::shared_ptr<const void> token_;
    std::vector<std::uint32_t> taken_;
};

/// An actor's world matrix, interpolated `blend` of the way through the last step. A new actor, or
/// one that was moved between steps, is not interpolated. Nor is any actor in a world that has no
/// `drawn_moves` feed.
[[nodiscard]] TROUPE_API glm::mat4 drawn_matrix(World& world, Actor actor, float blend);
/// The rotation whose axes lie nearest to those of a matrix, whatever its scale.
[[nodiscard]] TROUPE_API glm::quat rotation_of(const glm::mat4& matrix);

/// Fast access to many actors of one lane, by `index_of`. A view is valid until the world next
/// changes.
class TROUPE_API LaneView {
public:
    struct Pose {
        glm::mat4x3 world;
        /// Whether the matrix reverses the winding of triangles.
        bool mirrored;
    };

    LaneView(World& world, unsigned lane);

    [[nodiscard]] unsigned lane() const { return lane_; }
    /// Writes the `drawn_matrix` of each index to `poses`.
    void drawn_poses(std::span<const std::uint32_t> indices, float blend, Pose* poses) const;

    /// These accessors return inherited values, as `Spatial::appearance` does.
    [[nodiscard]] bool visible(std::uint32_t index) const {
        return at(visible_, index).value_or(true);
    }
    [[nodiscard]] const std::optional<Color>& color(std::uint32_t index) const {
        return at(color_, index);
    }
    [[nodiscard]] const std::optional<float>& opacity(std::uint32_t index) const {
        return at(opacity_, index);
    }
    [[nodiscard]] const std::optional<float>& cutout(std::uint32_t index) const {
        return at(cutout_, index);
    }
    /// May be null.
    [[nodiscard]] const MaterialOverride* material_override(std::uint32_t index) const {
        return at(material_, index).value_or(nullptr);
    }

private:
    template <class T>
    using Column = std::span<const std::optional<T>>;

    template <class T>
    static const std::optional<T>& at(Column<T> column, std::uint32_t index) {
        static constexpr std::optional<T> none;
        return index < column.size() ? column[index] : none;
    }

    spatial::Space* space_;
    unsigned lane_;
    Column<bool> visible_;
    Column<Color> color_;
    Column<float> opacity_;
    Column<float> cutout_;
    Column<const MaterialOverride*> material_;
};

}  // namespace troupe::ext
