#include "spatial/spaces.hpp"

#include <troupe/stock.hpp>

#include <doctest/doctest.h>

namespace troupe::test {

TEST_CASE("the transform tree's validator finds a node that does not match its actor") {
    World world{stock_registry()};
    const Actor top = world.spawn({.position = glm::vec3{1}});
    const Actor below = world.spawn({.parent = top, .position = glm::vec3{1}});
    const spatial::Space& space = spatial::Spaces::of(world.subsystem<Spatial>()).at(0);
    CHECK(space.transforms.validate() == nullptr);

    auto& links = const_cast<core::TreeLinks&>(core::tree_links(space.lane)[core::slot_of(below)]);
    links.parent = core::no_slot;
    CHECK(space.transforms.validate() != nullptr);
    links.parent = core::slot_of(top);
}

}  // namespace troupe::test
