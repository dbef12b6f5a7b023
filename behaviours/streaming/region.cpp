#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/region.hpp>
#include <troupe/behaviours/regions.hpp>
#include <troupe/core/world.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/geometric.hpp>
#include <troupe/ext/functions.hpp>
#include <troupe/ext/roles.hpp>
#include <troupe/ext/sharing.hpp>

#include <algorithm>

namespace troupe {

void RegionLoaded::describe(MessageType<RegionLoaded>& type) {
    type.name("RegionLoaded").doc("All of the region's actors have been loaded.");
}

void RegionUnloaded::describe(MessageType<RegionUnloaded>& type) {
    type.name("RegionUnloaded").doc("All of the region's actors have been unloaded.");
}

void RegionRead::describe(MessageType<RegionRead>& type) {
    type.name("RegionRead")
        .doc("The region's file has been read, and its actors now start to load.");
}

void Region::describe(BehaviourType<Region>& type) {
    type.name("Region")
        .doc(
            "Loads a scene under its actor while a target is near. Changes to the scene's actors "
            "are kept while it is unloaded.")
        .needs<Hierarchy>()
        .needs<streaming::Regions>()
        .checks<&Region::check>()
        .phase(Phase::input)
        .property("file", &Region::file, {.doc = "The scene file, which is read only once"})
        .property("target", &Region::target,
                  {.doc = "The actor whose distance decides loading; if null, nothing changes"})
        .property("radius", &Region::radius,
                  {.doc = "The region loads when the target is within this many metres", .min = 0})
        .property("margin", &Region::margin,
                  {.doc = "The region unloads when the target is this many metres beyond `radius`",
                   .min = 0})
        .property("actors_per_step", &Region::actors_per_step,
                  {.doc = "How many actors are loaded or unloaded in one step", .min = 1})
        .state("wanted", &Region::wanted_,
               {.doc = "Whether the target is near enough for the region to be loaded"})
        .state("contents", &Region::contents, &Region::set_contents,
               {.doc = "The loading progress, and the saved actors while they are unloaded"})
        .handles<&Region::begin_building>()
        .sends<RegionLoaded, RegionUnloaded>();
    ext::set_authority(type, meta::Authority::everywhere);
    ext::mark_holds_scene(type, "file");
    ext::expose<&Region::loaded>(type, "loaded()", "Whether the region's actors are there");
    type.gizmo({.shape = Gizmo::Shape::sphere, .radius = "radius"});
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
    const std::vector<Actor> stand_ins = ext::stand_ins(world(), actor(), target);
    if (file.path.empty() || (!target && stand_ins.empty())) {
        return wanted_;
    }
    return stand_ins.empty()
               ? is_near(target)
               : std::ranges::any_of(stand_ins, [this](Actor each) { return is_near(each); });
}

bool Region::is_near(Actor visitor) const {
    // Stay loaded while the visitor rides one of the region's actors, or it would be stowed too.
    for (Actor above = visitor; loaded() && above; above = above.parent()) {
        if (above.parent() == actor() && !std::ranges::binary_search(stream_.state.kept, above)) {
            return true;
        }
    }
    const glm::vec3 there = world().subsystem<Spatial>().world_matrix(visitor)[3];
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
