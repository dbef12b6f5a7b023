#include "support/scratch_folder.hpp"

#include <troupe/troupe.hpp>

#include <doctest/doctest.h>

namespace troupe::test {
namespace {

TEST_CASE("a module that is built with troupe.pc loads, and works with the stock behaviours") {
    Registry registry = stock_registry();
    CHECK(load_modules(registry, module_path()).empty());
    ScratchFolder folder;
    const auto scene = folder.write("coast.json", R"({"troupe": 1, "actors": [
        {"name": "tower", "behaviours": ["Lighthouse"]}]})");

    World world{registry, {.on_error = OnError::rethrow}};
    load_scene(world, scene.string());
    const Actor tower = world.find("/tower");
    REQUIRE(tower.get<Spin>() != nullptr);
    CHECK(tower.get<Spin>()->degrees_per_second == 12);
    CHECK(tower.get<Hierarchy>()->world_position() == glm::vec3{0, 30, 0});
}

}  // namespace
}  // namespace troupe::test
