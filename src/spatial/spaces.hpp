#pragma once

#include "core/tree_hooks.hpp"
#include "space.hpp"

#include <troupe/spatial/spatial.hpp>

#include <memory>
#include <vector>

namespace troupe::spatial {

/// The implementation of `Spatial`, which holds a `Space` for each lane.
class Spaces final : public core::TreeListener {
public:
    explicit Spaces(World& world);

    static Spaces& of(Spatial& spatial) { return *spatial.spaces_; }
    /// The space of the behaviour's lane.
    static Space& of(const Behaviour& behaviour) {
        void* space = detail::Access::chunk(behaviour).directory->space;
        return space != nullptr
                   ? *static_cast<Space*>(space)
                   : of(behaviour.world().subsystem<Spatial>()).at(behaviour.actor().lane());
    }

    [[nodiscard]] Space& at(unsigned lane) const { return *spaces_.at(lane); }
    [[nodiscard]] World& world() const { return world_; }
    /// Null for an actor whose behaviours have stopped, or that belongs to another world.
    [[nodiscard]] Space* find(Actor actor) const;
    [[nodiscard]] glm::mat4 world_matrix(Actor actor) const;

    /// Makes every space, now and later, keep track of changes for a feed.
    void add_reader(ext::Feed::Of what, ChangeLog::Token token);
    /// Makes every space, now and later, keep a grid of its points.
    void keep_grids(float cell_size);
    /// No lane may be running.
    void publish_all();

    template <class Visit>
    void each(Visit visit) {
        for (const auto& space : spaces_) {
            visit(*space);
        }
    }

    void created(unsigned lane, std::span<const std::uint32_t> slots,
                 std::uint32_t parent) override {
        spaces_[lane]->created(slots, parent);
    }
    void removed(const Behaviour& behaviour) override;
    void reparenting(Actor actor, Actor parent, bool keep_world) override;
    void reparented(Actor actor) override;
    void lanes_changed() override;
    void begin_step(unsigned lane) override;
    void publish(unsigned lane) override;
    void freeze(unsigned lane, std::optional<Reads> reads) override;
    void propagate(unsigned lane) override;
    [[nodiscard]] const char* validate(unsigned lane) override {
        return at(lane).transforms.validate();
    }

private:
    World& world_;
    /// By lane.
    std::vector<std::unique_ptr<Space>> spaces_;
    std::vector<std::pair<ext::Feed::Of, ChangeLog::Token>> readers_;
    std::optional<float> cell_size_;
};

}  // namespace troupe::spatial
