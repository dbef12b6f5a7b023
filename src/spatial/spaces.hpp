#pragma once

#include "core/tree_hooks.hpp"
#include "spatial/space.hpp"

#include <troupe/spatial/spatial.hpp>

#include <memory>
#include <vector>

namespace troupe::detail {

/// The inside of `Spatial`: a `Space` for each lane that has needed one.
class Spaces final : public TreeHooks {
public:
    explicit Spaces(World& world);

    static Spaces& of(Spatial& spatial) { return *spatial.spaces_; }
    /// The space of the behaviour's lane, which is made if this is its first use.
    static Space& of(const Behaviour& behaviour);

    /// Null for an actor that is dead or another world's, or whose lane has no space.
    [[nodiscard]] Space* find(Actor actor) const;
    [[nodiscard]] glm::mat4 world_matrix(Actor actor) const;

    /// Makes every space, now and later, keep track of its changes.
    void watch();

    template <class Visit>
    void each(Visit visit) {
        for (const auto& space : spaces_) {
            if (space) {
                visit(*space);
            }
        }
    }

    void created(Actor actor) override;
    void removed(const Behaviour& behaviour) override;
    void reparent(Actor actor, Actor parent, bool keep_world,
                  const std::function<void()>& relink) override;
    void begin_step() override;
    void propagate(unsigned lane) override;

private:
    World& world_;
    /// By lane. It never grows, so lanes can make their own side by side.
    std::vector<std::unique_ptr<Space>> spaces_;
    bool watched_ = false;
};

}  // namespace troupe::detail
