#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/region.hpp>
#include <troupe/behaviours/regions.hpp>
#include <troupe/core/world.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/geometric.hpp>
#include <troupe/ext/roles.hpp>

#include <algorithm>

namespace troupe {

void RegionLoaded::describe(MessageType<RegionLoaded>& type) {
    type.name("RegionLoaded").doc("The last of the region's actors has come.");
}

void RegionUnloaded::describe(MessageType<RegionUnloaded>& type) {
    type.name("RegionUnloaded").doc("The last of the region's actors has gone.");
}

void RegionRead::describe(MessageType<RegionRead>& type) {
    type.name("RegionRead").doc("The region's file has been read, and its actors begin to come.");
}

void Region::describe(BehaviourType<Region>& type) {
    type.name("Region")
        .doc("Loads a scene under its actor while a target is near, and remembers what changed.")
        .needs<Hierarchy>()
        .needs<streaming::Regions>()
        .checks<&Region::check>()
        .phase(Phase::input)
        .property("file", &Region::file, {.doc = "The scene, which is read once"})
        .property("target", &Region::target, {.doc = "With none, it stays as it is"})
        .property("radius", &Region::radius, {.doc = "It loads within this distance", .min = 0})
        .property("margin", &Region::margin, {.doc = "It unloads this much farther out", .min = 0})
        .property("actors_per_step", &Region::actors_per_step,
                  {.doc = "How many come or go in one step", .min = 1})
        .state("wanted", &Region::wanted_, {.doc = "The target is near"})
        .state("contents", &Region::contents, &Region::set_contents,
               {.doc = "How far it has got, and its actors while they are away"})
        .handles<&Region::begin_building>()
        .sends<RegionLoaded, RegionUnloaded>();
    ext::mark_holds_scene(type, "file");
}

void Region::check(Findings& findings) const {
    if (target && file.path.empty()) {
        findings.warn(R"(a Region with no "file" loads nothing)", "target");
    }
}

void Region::start() {
    world().subsystem<streaming::Regions>().enrol(actor(), true);
}

void Region::stop() {
    world().subsystem<streaming::Regions>().enrol(actor(), false);
    if (actor()) {
        stream_.abandon(actor());
    }
}

bool Region::is_wanted() const {
    if (!target || file.path.empty()) {
        return wanted_;
    }
    // Stay loaded while the target rides one of the region's actors, or it would be stowed too.
    for (Actor above = target; loaded() && above; above = above.parent()) {
        if (above.parent() == actor() && !std::ranges::binary_search(stream_.state.kept, above)) {
            return true;
        }
    }
    const glm::vec3 there = world().subsystem<Spatial>().world_matrix(target)[3];
    const float distance = glm::distance(actor().get<Hierarchy>()->world_position(), there);
    return distance <= (wanted_ ? radius + margin : radius);
}

void Region::update(float /*dt*/) {
    wanted_ = is_wanted();
    switch (stream_.advance(*this, file, wanted_, actors_per_step)) {
    case ext::Stream::News::file_is_read:
        world().post(actor(), RegionRead{});
        break;
    case ext::Stream::News::loaded:
        actor().send(RegionLoaded{});
        break;
    case ext::Stream::News::unloaded:
        actor().send(RegionUnloaded{});
        break;
    case ext::Stream::News::none:
        break;
    }
}

}  // namespace troupe
