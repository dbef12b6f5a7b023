// Many joints together, which whip, go taut and carry loads.

#include "shapes.hpp"

#include <troupe/behaviours/joint.hpp>
#include <troupe/core/random.hpp>

namespace troupe::test {
namespace {

/// Links along X from the origin, where the first is joined to the world.
struct Chain {
    int links = 6;
    float length = 0.2F;
    std::string kind = "hinge";
    float last_mass = 1;
    /// The far end is joined to the world too.
    bool is_bridge = false;

    [[nodiscard]] std::string actors() const {
        const auto joint = [this](float side, const std::string& other) {
            return fmt::format(R"({{"name": "j{}", "position": [{}, 0, 0], "behaviours": [
                {{"type": "Joint", "kind": "{}", "axis": [0, 0, 1], {}}}]}},)",
                               side > 0 ? 1 : 0, side * length, kind, other);
        };
        std::string text;
        for (int link = 0; link < links; ++link) {
            const bool is_last = link == links - 1;
            text += fmt::format(
                R"({{"name": "l{}", "position": [{}, 0, 0], "children": [{}{}], "behaviours": [
                    {{"type": "Shape", "size": {}}}, {{"type": "Body", "mass": {}}}]}},)",
                link, (link + 0.5) * length,
                joint(-0.5F, link == 0 ? "" : fmt::format(R"("other": "/l{}")", link - 1)),
                is_last && is_bridge ? joint(0.5F, "") : "",
                json(glm::vec3{0.95, 0.15, is_bridge ? 2 : 0.15} * length),
                is_last ? last_mass : 1);
        }
        return text;
    }
};

}  // namespace

TEST_CASE("a chain that is let go from the level gains no energy, and stays together") {
    for (int seed = 0; seed < 12 * more_seeds(); ++seed) {
        Random random{static_cast<std::uint64_t>(seed)};
        const Chain chain{
            static_cast<int>(random.integer(2, 14)), std::pow(10.0F, random.uniform(-1.3F, 0)),
            seed % 2 == 0 ? "hinge" : "ball", std::array{1.0F, 10.0F, 100.0F}.at(seed % 3)};
        INFO("seed ", seed, ": ", chain.links, " links of ", chain.length, " m, ", chain.last_mass,
             " kg");
        Lab lab{chain.actors()};
        const float reach = static_cast<float>(chain.links) * chain.length;
        const float weight = 9.81F * (static_cast<float>(chain.links - 1) + chain.last_mass);
        float most_energy = 0;
        float farthest = 0;
        for (int step = 0; step < 900; ++step) {
            lab.steps(1);
            float energy = 0;
            for (int link = 0; link < chain.links; ++link) {
                const std::string path = "/l" + std::to_string(link);
                const glm::vec3 velocity = lab.body(path).velocity();
                // A velocity is that of the middle of the step.
                const float height = lab.position(path).y - (velocity.y / 120);
                energy += lab.body(path).settings().mass *
                          ((9.81F * height) + (glm::dot(velocity, velocity) / 2));
                farthest = std::max(farthest, glm::length(lab.position(path)));
            }
            most_energy = std::max(most_energy, energy);
        }
        CHECK(most_energy < weight * reach * 0.05F);
        CHECK(farthest < reach * 1.15F);
    }
}

TEST_CASE("a bridge that is laid taut sags, takes a crate that is dropped on it, and grows calm") {
    for (const int mass : {1, 10, 80}) {
        INFO(mass);
        Lab lab{Chain{.links = 12, .length = 0.5F, .is_bridge = true}.actors() +
                fmt::format(R"({{"name": "crate", "position": [2.75, 1, 0], "scale": 0.4,
                                 "behaviours": [{{"type": "Body", "mass": {}}}]}})",
                            mass)};
        lab.steps(900);
        CHECK(within(0.4F, lab.position("/crate"), {2.75F, 0.1F, 0}));
        // Only the give of its joints damps it, so under a light load it rings for minutes.
        CHECK(glm::length(lab.body("/l6").velocity()) <= (mass == 1 ? 0.1F : 0));
    }
}

TEST_CASE("a pendulum keeps its swing") {
    Lab lab{Chain{.links = 1, .length = 1}.actors()};
    SUBCASE("as one body") {}
    SUBCASE("with another fixed to it") {
        lab.world.spawn<Body, Joint>({.position = glm::vec3{0.5, 0, 0}})
            .get<Joint>()
            ->set_settings({.other = lab.at("/l0")});
    }
    lab.steps(500);
    float highest = -1;
    for (int step = 0; step < 120; ++step) {
        lab.steps(1);
        highest = std::max(highest, lab.position("/l0").y);
    }
    CHECK(highest > -0.1F);
    CHECK(highest < 0.001F);
}

}  // namespace troupe::test
