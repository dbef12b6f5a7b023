#include "change_search.hpp"

#include <troupe/ext/worlds.hpp>

namespace troupe::editor {

ChangeSearch::ChangeSearch(World& world, Timeline& timeline, std::string actor,
                           std::string property)
    : began_at{world.steps()},
      world_{world},
      timeline_{timeline},
      path_{std::move(actor)},
      property_{std::move(property)},
      from_{began_at},
      until_{began_at} {}

std::string ChangeSearch::read() const try {
    return actor_ ? actor_.value(property_).text() : "nothing";
} catch (const Error&) {
    return "nothing";
}

bool ChangeSearch::go_on() {
    if (world_.steps() >= until_) {
        if (found_ || from_ <= timeline_.first_step()) {
            return false;
        }
        until_ = from_;
        timeline_.rewind(until_ - 1);
        from_ = world_.steps();
        actor_ = world_.find(path_);
        value_ = read();
    }
    is_stepping_ = true;
    world_.step();
    // The actor may be new, or have a new handle after a load.
    actor_ = world_.find(path_);
    look(nullptr);
    is_stepping_ = false;
    return true;
}

void ChangeSearch::look(const ext::TraceLine* running) {
    if (!is_stepping_ || (ext::is_stepping(world_) && !(actor_ && ext::is_accessible(actor_)))) {
        return;
    }
    if (std::string now = read(); now != value_) {
        found_ = {world_.steps(), std::exchange(value_, now), now,
                  running != nullptr ? std::optional{Delivery::of(*running)} : std::nullopt};
    }
}

}  // namespace troupe::editor
