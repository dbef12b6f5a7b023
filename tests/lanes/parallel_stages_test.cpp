// The engine's own stages use several threads within one lane.

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/visual.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/drawable.hpp>
#include <troupe/spatial/proximity.hpp>
#include <troupe/visuals/visuals.hpp>

#include <doctest/doctest.h>

#include <functional>

namespace troupe::test {

namespace {

/// Enough for every stage to be split.
constexpr std::size_t nodes = 9000;

using ParentOf = std::function<std::size_t(std::size_t)>;

/// Deforms its mesh by where its parent is drawn.
struct Puppet : Behaviour {
    static void describe(BehaviourType<Puppet>& type) {
        type.name("Puppet").needs<Hierarchy>().needs<Visuals>();
    }

    void start() override {
        static const auto model = [] {
            auto made = std::make_shared<ModelData>();
            made->materials.emplace_back();
            MeshData& mesh = made->meshes.emplace_back();
            mesh.vertices.resize(3);
            mesh.influences.resize(3);
            mesh.indices = {0, 1, 2};
            return made;
        }();
        mesh.show(*this, ext::MeshChoice{.model = model});
        strings.deform(*this, [this](ext::Deformation& deformation) {
            deformation.joints = {strings.drawn(actor()), strings.drawn(actor().parent())};
        });
    }

    ext::Drawable mesh;
    ext::Drawable strings;
};

struct Grove {
    Grove(unsigned threads, const ParentOf& parent_of)
        : world{Registry{}.add<Visual, Puppet, Proximity>(),
                {.threads = threads, .on_error = OnError::rethrow}} {
        world.subsystem<Proximity>();
        for (std::size_t node = 0; node < nodes; ++node) {
            const SpawnOptions options{
                .parent = parent_of(node) < node ? places[parent_of(node)]->actor() : Actor{}};
            const Actor actor =
                node % 100 == 7 ? world.spawn<Puppet>(options) : world.spawn<Visual>(options);
            places.push_back(actor.get<Hierarchy>());
        }
    }

    /// Moves every node whose number is a multiple of `period`, and mirrors a few.
    const DrawList& move(std::size_t period) {
        for (std::size_t node = 0; node < nodes; node += period) {
            places[node]->set_pose({random.uniform(), random.uniform(), 0},
                                   {1, random.uniform(), 0, 0});
            places[node]->set_scale({random.integer(0, 200) == 0 ? -1 : 1, 1, 1});
        }
        world.step();
        return world.subsystem<Visuals>().draw_list();
    }

    World world;
    Random random{3};
    std::vector<Hierarchy*> places;
};

bool same_batch(const DrawBatch& a, const DrawBatch& b) {
    return a.instances == b.instances && a.joints == b.joints && a.changed == b.changed &&
           a.state == b.state;
}

}  // namespace

TEST_CASE("matrices, the proximity grid and the draw list are the same on any number of threads") {
    ParentOf parent_of;
    SUBCASE("a wide tree, level by level") {
        parent_of = [](std::size_t node) { return (node - 1) / 4; };
    }
    SUBCASE("chains that cross the slices") {
        parent_of = [](std::size_t node) { return node % 300 == 0 ? 0 : node - 1; };
    }
    Grove alone{1, parent_of};
    Grove shared{4, parent_of};
    for (const std::size_t period : {1U, 3U, 4000U}) {
        const DrawList& expected = alone.move(period);
        CHECK(std::ranges::equal(shared.move(period).batches, expected.batches, same_batch));
        CHECK(std::ranges::equal(shared.places, alone.places, {}, &Hierarchy::world_matrix,
                                 &Hierarchy::world_matrix));
        const auto near = [](Grove& grove) {
            return grove.world.subsystem<Proximity>().within(glm::vec3{1}, 3);
        };
        CHECK(!near(alone).empty());
        CHECK(std::ranges::equal(near(shared), near(alone), {}, &Actor::id, &Actor::id));
    }
}

}  // namespace troupe::test
