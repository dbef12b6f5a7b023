#include <troupe/behaviours/regions.hpp>

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/region.hpp>

namespace troupe::streaming {

void Regions::describe(SubsystemType<Regions>& type) {
    type.name("regions").doc(
        "Tracks which regions have yet to load, so that nothing falls through missing ground.");
}

void Regions::enrol(Actor region, bool joins) {
    write([this, region, joins] {
        if (joins) {
            members_.insert(region);
        } else {
            members_.erase(region);
        }
    });
}

std::vector<Regions::Extent> Regions::extents() const {
    using enum Extent::State;
    std::vector<Extent> all;
    for (const Actor actor : members_) {
        const auto* region = actor.get<Region>();
        if (region != nullptr && region->enabled && (region->target || region->target.away()) &&
            !region->file.path.empty()) {
            all.push_back({.region = actor,
                           .centre = actor.get<Hierarchy>()->world_position(),
                           .target = region->target,
                           .radius = region->radius,
                           .margin = region->margin,
                           .state = region->loaded()      ? in
                                    : region->is_wanted() ? coming
                                                          : out});
        }
    }
    return all;
}

}  // namespace troupe::streaming
