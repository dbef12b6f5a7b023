#include "support/play.hpp"

#include "spatial/point_grid.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/spatial/proximity.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>

using namespace troupe;
using namespace troupe::test;

namespace {

/// A world under seeded random edits. Positions are whole numbers, so that there are many ties.
struct Crowd {
    World world{stock_registry(), {.threads = 1, .on_error = OnError::rethrow}};
    Random random{11};
    std::vector<Actor> actors;

    glm::vec3 point(int reach) {
        return {random.integer(-reach, reach), random.integer(-3, 3),
                random.integer(-reach, reach)};
    }
    Actor any() { return actors[random.integer(0, std::ssize(actors) - 1)]; }

    void edit() {
        std::erase_if(actors, [](Actor actor) { return !actor; });
        const std::int64_t choice = actors.empty() ? 0 : random.integer(0, 19);
        if (choice < 8) {
            actors.push_back(world.spawn({.parent = choice == 1 ? any() : Actor{},
                                          .position = point(30),
                                          .tags = {choice == 2 ? "rare" : "common"}}));
        } else if (choice < 15) {
            any().set("position", point(choice == 8 ? 100'000'000 : 30));
        } else if (choice == 15) {
            any().destroy();
        } else if (choice == 16) {
            any().remove<Hierarchy>();
        } else if (choice == 17) {
            any().set_parent({});
        } else if (choice == 18) {
            any().remove_tag("common");
        } else {
            world.step();
        }
    }

    std::vector<Actor> brute_force(glm::dvec3 centre, std::string_view tag, const auto& inside) {
        std::vector<std::pair<double, Actor>> found;
        for (const Actor actor : actors) {
            if (actor.get<Hierarchy>() != nullptr && (tag.empty() || actor.has_tag(tag))) {
                const glm::dvec3 offset =
                    glm::dvec3{actor.get<Hierarchy>()->world_position()} - centre;
                if (inside(offset)) {
                    found.emplace_back(glm::dot(offset, offset), actor);
                }
            }
        }
        std::sort(found.begin(), found.end());
        std::vector<Actor> sorted;
        sorted.reserve(found.size());
        for (const auto& each : found) {
            sorted.push_back(each.second);
        }
        return sorted;
    }
};

Actor first_of(const std::vector<Actor>& actors) {
    return actors.empty() ? Actor{} : actors.front();
}

struct Scout : Behaviour {
    std::vector<std::size_t> seen;

    static void describe(BehaviourType<Scout>& type) {
        type.name("Scout").needs<Hierarchy>().needs<Proximity>();
    }
    void update(float /*dt*/) override {
        actor().get<Hierarchy>()->set_position({50, 0, 0});
        seen.push_back(world().subsystem<Proximity>().within({50, 0, 0}, 1).size());
    }
};

}  // namespace

TEST_CASE("proximity agrees with brute force under seeded random edits") {
    Crowd crowd;
    std::size_t matches = 0;
    for (int round = 0; round < 300; ++round) {
        for (int edit = 0; edit < 6; ++edit) {
            crowd.edit();
        }
        auto& proximity = crowd.world.subsystem<Proximity>();
        if (round % 50 == 49) {
            proximity.set_cell_size(crowd.random.uniform(0.5F, 20));
        }
        const glm::vec3 centre = crowd.point(40);
        const auto radius = static_cast<float>(crowd.random.integer(0, 25));
        const std::string_view tag = std::array{"", "common", "rare"}.at(round % 3);
        const auto in_ball = crowd.brute_force(
            centre, tag, [&](glm::dvec3 way) { return glm::dot(way, way) <= radius * radius; });
        REQUIRE(proximity.within(centre, radius, tag) == in_ball);
        REQUIRE(proximity.nearest(centre, radius, tag) == first_of(in_ball));

        const glm::vec3 half{radius, 2, 9};
        const auto in_box = crowd.brute_force(centre, tag, [&](glm::dvec3 way) {
            return glm::all(glm::lessThanEqual(glm::abs(way), glm::dvec3{half}));
        });
        REQUIRE(proximity.within(Box{centre - half, centre + half}, tag) == in_box);
        REQUIRE(proximity.nearest(Box{centre - half, centre + half}, tag) == first_of(in_box));
        REQUIRE(proximity.nearest(centre, tag) ==
                first_of(crowd.brute_force(centre, tag, [](glm::dvec3) { return true; })));
        matches += in_ball.size() + in_box.size();
    }
    CHECK(matches > 3000);
}

TEST_CASE("a query of 10 m among 100,000 moving points looks at a few hundred") {
    spatial::PointGrid grid{8};
    Random random{3};
    for (int round = 0; round < 2; ++round) {
        for (std::uint32_t slot = 0; slot < 100'000; ++slot) {
            grid.put(slot, {random.uniform(-500, 500), 0, random.uniform(-500, 500)});
        }
    }
    std::size_t looked_at = 0;
    grid.each_near(glm::dvec3{-10}, glm::dvec3{10}, [&](const auto&) { ++looked_at; });
    CHECK(looked_at > 30);
    CHECK(looked_at < 300);
}

TEST_CASE("during a step a query sees positions as the phase began") {
    World world{stock_registry().add<Scout>()};
    const Actor scout = world.spawn<Scout>();
    world.step();
    world.step();
    CHECK(scout.get<Scout>()->seen == std::vector<std::size_t>{0, 1});
}

TEST_CASE("a query with a negative radius or a backward box is refused") {
    World world{stock_registry()};
    const auto& proximity = world.subsystem<Proximity>();
    CHECK_THROWS_AS(static_cast<void>(proximity.within({0, 0, 0}, -1)), Error);
    CHECK_THROWS_AS(static_cast<void>(proximity.nearest(Box{{1, 1, 1}, {0, 0, 0}})), Error);
}

TEST_CASE("a query for the nearest few gives the head of the whole answer, past the dead") {
    struct Reaper : Behaviour {
        std::function<void()> deed;

        static void describe(BehaviourType<Reaper>& type) { type.name("Reaper"); }
        void update(float /*dt*/) override { deed(); }
    };
    World world{stock_registry().add<Reaper>(), {.on_error = OnError::rethrow}};
    std::vector<Actor> row;
    for (const float x : {5.0F, 1.0F, -2.0F, 2.0F, 3.0F, 4.0F, 0.0F}) {
        row.push_back(world.spawn({.position = glm::vec3{x, 0, 0}}));
    }
    const auto& proximity = world.subsystem<Proximity>();
    const glm::vec3 origin{0};
    CHECK(proximity.within(origin, 9, {}, 0).empty());
    CHECK(proximity.within(origin, 9, {}, 3) == std::vector{row[6], row[1], row[2]});
    CHECK(proximity.within(origin, 9, {}, 99) == proximity.within(origin, 9));

    std::vector<Actor> found;
    world.spawn<Reaper>().get<Reaper>()->deed = [&] {
        for (const int index : {6, 1, 3}) {
            row[index].destroy();
        }
        found = proximity.within(origin, 9, {}, 2);
    };
    world.step();
    CHECK(found == std::vector{row[2], row[4]});
}

TEST_CASE("the few who are left of a scattered crowd are still found") {
    World world{stock_registry()};
    const auto& proximity = world.subsystem<Proximity>();
    std::vector<Actor> crowd;
    crowd.reserve(3000);
    for (int number = 0; number < 3000; ++number) {
        crowd.push_back(world.spawn({.position = glm::vec3{(number - 1500) * 10, 0, 0}}));
    }
    CHECK(proximity.within(glm::vec3{0}, 1e6F).size() == 3000);
    std::for_each(crowd.begin() + 2, crowd.end(), std::mem_fn(&Actor::destroy));
    CHECK(proximity.nearest(glm::vec3{0}) == crowd[1]);
    crowd[0].set("position", glm::vec3{1});
    CHECK(proximity.within(glm::vec3{0}, 2) == std::vector{crowd[0]});
}
