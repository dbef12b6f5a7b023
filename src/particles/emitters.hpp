#pragma once

#include "kind.hpp"

#include <troupe/core/subsystem.hpp>

#include <list>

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
        /// Null until a frame has drawn some of its particles.
        Kind* kind = nullptr;
    };

    [[nodiscard]] double earliest_frame() const;
    void forget_finished();
    void sort_into_kind(Entry& entry);
    void draw(DrawList& list);

    std::vector<Entry> entries_;
    std::list<Kind> kinds_;
    ext::Drawable drawable_;
};

}  // namespace troupe::particles
