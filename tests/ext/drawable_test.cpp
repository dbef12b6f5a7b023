#include "support/play.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/ext/drawable.hpp>
#include <troupe/visuals/visuals.hpp>

#include <doctest/doctest.h>

namespace troupe::test {
namespace {

struct Easel : Play {
    Easel()
        : Play{R"({"actors": [{"name": "bare", "position": [0, 0, 0], "behaviours": ["Health"]},
                              {"name": "drawn", "behaviours": ["Health", "Visual"]}]})"} {}

    [[nodiscard]] const Behaviour& owner(std::string_view path) const {
        return *at(path).get<Health>();
    }
    std::size_t instances() {
        std::size_t count = 0;
        for (const auto& batch : world.subsystem<Visuals>().draw_list().batches) {
            count += batch.instances.size();
        }
        return count;
    }
};

}  // namespace

TEST_CASE_FIXTURE(Easel, "a mesh that cannot be drawn is refused, and the one before it stays") {
    ext::Drawable drawable;
    drawable.show(owner("/bare"), ext::mesh_of(Primitive::box));
    const auto model = std::make_shared<ModelData>();
    model->meshes.emplace_back();
    CHECK_THROWS_WITH(drawable.show(owner("/bare"), ext::MeshChoice{}),
                      doctest::Contains("needs a model"));
    CHECK_THROWS_WITH(drawable.show(owner("/bare"), ext::MeshChoice{.model = model, .part = 1}),
                      doctest::Contains("its meshes"));
    CHECK_THROWS_WITH(drawable.show(owner("/bare"), ext::MeshChoice{.model = model}),
                      doctest::Contains("a material that is not there"));
    model->materials.emplace_back();
    model->meshes[0].vertices.resize(2);
    model->meshes[0].indices = {0, 1, 2};
    CHECK_THROWS_WITH(drawable.show(owner("/bare"), ext::MeshChoice{.model = model}),
                      doctest::Contains("a missing vertex"));
    DrawList list;
    CHECK_THROWS_WITH(ext::add_batch(list, {.model = model}, {{}}),
                      doctest::Contains("a missing vertex"));
    CHECK_THROWS_WITH(drawable.show(owner("/drawn"), ext::mesh_of(Primitive::box)),
                      doctest::Contains("already shows a mesh"));
    CHECK(instances() == 2);
}

TEST_CASE_FIXTURE(Easel, "a second mesh for one actor is refused") {
    ext::Drawable drawable;
    CHECK_THROWS_WITH(drawable.show(owner("/drawn"), ext::mesh_of(Primitive::box)),
                      doctest::Contains("already shows a mesh"));
    drawable.withdraw();
    CHECK(instances() == 1);
}

TEST_CASE_FIXTURE(Easel, "a callback that throws is named once, and changes nothing in the world") {
    const std::uint64_t before = world.hash();
    int calls = 0;
    const auto fail = [&calls] {
        ++calls;
        throw Error{"no paint"};
    };
    std::array<ext::Drawable, 3> drawables;
    drawables[0].show(owner("/drawn"), [&](const glm::mat4&, DrawList&) { fail(); });
    drawables[1].deform(owner("/drawn"), [&](ext::Deformation&) { fail(); });
    drawables[2].latch(owner("/drawn"), [&] {
        fail();
        return std::optional<ext::Latch>{};
    });
    CHECK(instances() + instances() == 2);
    CHECK(calls == 3);
    for (const std::string what : {"draw callback", "deformer", "latch callback"}) {
        CHECK_SAYS(log, "/drawn: Health's " + what + " threw, and will not run again: no paint");
    }
    CHECK(world.hash() == before);
}

TEST_CASE_FIXTURE(Easel, "an entry ends with its Drawable") {
    int calls = 0;
    {
        ext::Drawable mesh;
        ext::Drawable callback;
        mesh.show(owner("/bare"), ext::mesh_of(Primitive::box));
        callback.show(owner("/bare"), [&calls](const glm::mat4&, DrawList&) { ++calls; });
        CHECK(instances() == 2);
        CHECK(calls == 1);
    }
    steps(1);
    CHECK(instances() == 1);
    CHECK(calls == 1);
}

}  // namespace troupe::test
