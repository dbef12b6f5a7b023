#pragma once

// Feeds tell a subsystem which actors have moved or changed their appearance, so that it need not
// look at them all.
//
//     ext::Feed moves{world, ext::Feed::Of::moves};
//     ...
//     for (troupe::Actor actor : moves.take()) {
//         follow(actor);
//     }

#include <troupe/core/color.hpp>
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

/// One reader's cursor on the changes of one kind. Readers do not affect one another, and a world
/// keeps track of a kind only while it has a reader. Use a feed while no lane is running, as in a
/// subsystem's callbacks.
class Feed {
public:
    enum class Of : std::uint8_t {
        /// Actors with `Hierarchy` whose pose, or an ancestor's, has been written, even with the
        /// same value. New actors count, and a new feed starts with all of them.
        moves,
        /// The same, but an actor that moved in the last step is there at every call, since it is
        /// drawn at another place in every frame. From the first such feed on, the world keeps the
        /// poses of the step before, for `drawn_matrix`.
        drawn_moves,
        /// Actors whose inherited visibility, colour, opacity, cutout or material has changed.
        appearance,
    };

    /// It starts the subsystem `Spatial`.
    Feed(World& world, Of what);

    /// The living actors that have changed since the last call, each once, in the order of their
    /// ids. After a save has been loaded, all of its actors are new.
    [[nodiscard]] std::vector<Actor> take();
    /// A faster form for one lane, which gives each actor's `index_of` in no fixed order. An actor
    /// may be gone by now. The span is good until the next call.
    [[nodiscard]] std::span<const std::uint32_t> take(unsigned lane);

private:
    spatial::Spaces* spaces_;
    Of what_;
    /// The world keeps changes for this feed while it exists.
    std::shared_ptr<const void> token_;
    std::vector<std::uint32_t> taken_;
};

/// An actor's world matrix, `blend` of the way through the last step. A new actor, and one that was
/// moved between steps, is simply where it is. So is every actor without a `drawn_moves` feed.
[[nodiscard]] glm::mat4 drawn_matrix(World& world, Actor actor, float blend);
/// The rotation whose axes lie nearest to those of a matrix, whatever its scale.
[[nodiscard]] glm::quat rotation_of(const glm::mat4& matrix);

/// Reads many actors of one lane quickly, by `index_of`. It is good until the world next changes.
class LaneView {
public:
    struct Pose {
        glm::mat4x3 world;
        /// The matrix turns the winding of triangles round.
        bool mirrored;
    };

    LaneView(World& world, unsigned lane);

    [[nodiscard]] unsigned lane() const { return lane_; }
    /// As `drawn_matrix`, for each of the indices.
    void drawn_poses(std::span<const std::uint32_t> indices, float blend, Pose* poses) const;

    /// These give inherited values, as `Spatial::appearance` does.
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
