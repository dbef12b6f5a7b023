#pragma once

#include "inherited.hpp"
#include "keep_world.hpp"
#include "motion.hpp"
#include "point_grid.hpp"
#include "transforms.hpp"

#include <troupe/ext/feeds.hpp>
#include <troupe/spatial/appearance.hpp>

namespace troupe::ext {
class MaterialOverride;
}

namespace troupe::spatial {

/// The spatial part's data for one lane. Only the thread that runs the lane touches it, except that
/// other threads read what `publish` wrote.
class Space {
public:
    explicit Space(detail::Anchor& anchor) : lane{anchor} {}

    void created(std::span<const std::uint32_t> slots, std::uint32_t parent) {
        transforms.created(slots, parent);
        each_value([&](auto& value) { value.created(slots, parent); });
    }

    void relinked(std::uint32_t slot) {
        transforms.relinked(slot);
        each_value([&](auto& value) { value.relinked(slot); });
    }

    void removed(std::uint32_t slot, const Behaviour& behaviour) {
        transforms.withdraw(slot, behaviour);
        each_value([&](auto& value) { value.withdraw(slot, behaviour); });
    }

    [[nodiscard]] ChangeLog& log_of(ext::Feed::Of what) {
        return what == ext::Feed::Of::appearance ? changes
               : what == ext::Feed::Of::moves    ? motion.moves()
                                                 : motion.landings();
    }
    void add_reader(ext::Feed::Of what, const ChangeLog::Token& token);

    /// From now on, `publish` maintains the world matrices or the grid, respectively.
    void keep_matrices();
    void keep_grid(float cell_size);
    /// Updates the published matrices and the grid. Only the actors that have moved are touched.
    void publish(Motion::Kind kind);
    [[nodiscard]] Affine published_matrix(std::uint32_t slot) const;

    [[nodiscard]] Appearance appearance(std::uint32_t slot) const {
        return {.visible = visible.of(slot).value_or(true),
                .color = color.of(slot),
                .opacity = opacity.of(slot),
                .cutout = cutout.of(slot)};
    }

    template <class Visit>
    void each_value(Visit visit) {
        visit(visible);
        visit(color);
        visit(opacity);
        visit(cutout);
        visit(material_override);
    }

    detail::Anchor& lane;
    /// Empty until `Proximity` has started.
    std::optional<PointGrid> grid;
    /// The actor that owns each slot's point. The slot may have passed to a newer actor since.
    base::GrowingArray<Actor> in_grid;

private:
    void relocate_all();
    /// Adds to `leavers` if the grid needs more than a point moved within its cell.
    void publish_in_place(std::uint32_t slot, std::vector<PointGrid::Point>& leavers);

    bool keeps_matrices_ = false;
    /// By slice: the points that change their cell.
    std::vector<std::vector<PointGrid::Point>> leavers_;
    /// By slot. Empty for an actor with no pose of its own.
    base::GrowingArray<std::optional<Affine>> matrices_;

public:
    /// The slots whose inherited values have changed.
    alignas(64) ChangeLog changes;
    /// While an actor changes its parent: the pose that keeps it where it is in the world.
    std::optional<KeptPose> kept_pose;
    Transforms transforms{lane};
    Motion motion{transforms};
    Inherited<bool> visible{lane, changes};
    Inherited<Color> color{lane, changes};
    Inherited<float> opacity{lane, changes};
    Inherited<float> cutout{lane, changes};
    Inherited<const ext::MaterialOverride*> material_override{lane, changes};
};

}  // namespace troupe::spatial
