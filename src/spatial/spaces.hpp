#pragma once

#include "core/tree_hooks.hpp"
#include "spatial/space.hpp"

#include <troupe/spatial/spatial.hpp>

#include <memory>
#include <vector>

namespace troupe::detail {

/// The inside of `Spatial`: a `Space` for each lane.
class Spaces final : public TreeHooks {
public:
    explicit Spaces(World& world);

    static Spaces& of(Spatial& spatial) { return *spatial.spaces_; }
    /// The space of the behaviour's lane.
    static Space& of(const Behaviour& behaviour);

    /// Null for an actor whose behaviours have stopped, or that is another world's.
    [[nodiscard]] Space* find(Actor actor) const;
    [[nodiscard]] glm::mat4 world_matrix(Actor actor) const;

    /// Makes every space, now and later, keep track of its changes.
    void watch();
    /// The same for a grid of its points.
    void keep_grids(float cell_size);
    /// The same for `Transforms::moves`, which the caller must empty from time to time.
    void list_moves();
    /// For when no lane is running.
    void publish_all();

    template <class Visit>
    void each(Visit visit) {
        for (const auto& space : spaces_) {
            visit(*space);
        }
    }

    void created(Actor actor) override;
    void removed(const Behaviour& behaviour) override;
    void reparent(Actor actor, Actor parent, bool keep_world,
                  const std::function<void()>& relink) override;
    void lanes_changed() override;
    void begin_step(unsigned lane) override;
    void publish(unsigned lane) override;
    void propagate(unsigned lane) override;

private:
    World& world_;
    /// By lane.
    std::vector<std::unique_ptr<Space>> spaces_;
    bool watched_ = false;
    bool lists_moves_ = false;
    std::optional<float> cell_size_;
};

}  // namespace troupe::detail
