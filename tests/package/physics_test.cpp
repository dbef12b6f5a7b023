#include "support/scratch_folder.hpp"

#include <troupe/troupe.hpp>

#include <doctest/doctest.h>

namespace troupe::test {
namespace {

TEST_CASE("a module that is built with troupe-physics.pc loads, and moves a body") {
    Registry registry = stock_registry();
    CHECK(load_modules(registry, module_path()).empty());
    ScratchFolder folder;
    const auto scene = folder.write("pad.json", R"({"troupe": 1, "actors": [
        {"name": "rocket", "behaviours": ["Rocket"]}]})");

    World world{registry, {.on_error = OnError::rethrow}};
    load_scene(world, scene.string());
    world.step();
    CHECK(world.find("/rocket").get<Hierarchy>()->world_position().x == doctest::Approx(1));
}

}  // namespace
}  // namespace troupe::test
