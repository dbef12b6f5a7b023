#pragma once

#include "trail.hpp"

#include <troupe/core/subsystem.hpp>

namespace troupe::particles {

/// The subsystem `@particles`, which adds every trail to the draw list. It has nothing to save.
class Emitters final : public Subsystem {
public:
    static void describe(SubsystemType<Emitters>& type);

    /// Any lane may call this.
    void add(std::shared_ptr<Trail> trail);

    void start() override;
    void phase(Phase phase, float dt) override;

private:
    struct Entry {
        std::shared_ptr<Trail> trail;
        /// The `ext::load_count` when it was added. A new scene or a save ends all earlier trails.
        std::uint64_t load;
    };

    void forget_finished();
    void draw(DrawList& list);

    std::vector<Entry> entries_;
    /// One for each kind. They keep their memory from frame to frame.
    std::vector<std::shared_ptr<std::vector<DrawParticle>>> buffers_;
    ext::Drawable drawable_;
};

}  // namespace troupe::particles
