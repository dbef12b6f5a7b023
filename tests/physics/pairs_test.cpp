// Every kind of body against every kind of shape, at seeded sizes, speeds and tilts.

#include "shapes.hpp"

#include <troupe/core/random.hpp>

namespace troupe::test {
namespace {

constexpr glm::quat upright{1, 0, 0, 0};
constexpr glm::vec3 up{0, 1, 0};

class Pairs : public Bench {
public:
    void each(int times, const auto& trial) {
        for (int count = 0; count < times * more_seeds(); ++count) {
            for (int pair = 0; pair < dynamic_forms * all_forms; ++pair) {
                random = Random{static_cast<std::uint64_t>((count * 1000) + pair)};
                INFO("seed ", (count * 1000) + pair);
                trial(static_cast<Form>(pair / all_forms), static_cast<Form>(pair % all_forms));
            }
        }
        CHECK(log == "");
    }

    /// Evenly over the powers of ten, with a quarter at the two ends.
    float size(float least = 0.01F, float most = 10) {
        return least *
               std::pow(most / least, std::clamp(random.uniform(-0.17F, 1.17F), 0.0F, 1.0F));
    }
    glm::vec3 direction() {
        const float y = random.uniform(-1, 1);
        const float angle = random.uniform(0, glm::two_pi<float>());
        return glm::vec3{std::cos(angle), 0, std::sin(angle)} * std::sqrt(1 - (y * y)) + (up * y);
    }
    glm::quat tilt() { return glm::angleAxis(random.uniform(0, 3.14F), direction()); }
    glm::quat heading() { return glm::angleAxis(random.uniform(0, 6.28F), up); }
    float speed() { return std::min(random.uniform(2, 70), 50.0F); }

    Random random;
};

bool is_flat_on_top(Form form) {
    return form != Form::sphere && form != Form::ellipsoid && form != Form::capsule &&
           form != Form::rod;
}

}  // namespace

// The shot heads straight for a point of the target, so it cannot get there without striking it.
TEST_CASE_FIXTURE(Pairs, "no body passes through any shape, whichever of the two is moving") {
    each(4, [this](Form shot_form, Form target_form) {
        const Specimen shot{shot_form, size()};
        const Specimen target{target_form, size()};
        const glm::vec3 way = direction();
        const glm::vec3 velocity = way * speed();
        const glm::vec3 start = -way * (shot.size + target.size + random.uniform(0.02F, 1));
        const bool target_moves = random.integer(0, 2) == 0;
        INFO(shot.name(), " at ", target.name(), ", ", glm::length(velocity), " m/s, ",
             target_moves);
        load(shot.actor("shot", start, tilt(),
                        fmt::format(R"("velocity": {}, "angular_velocity": {})",
                                    json(target_moves ? glm::vec3{0} : velocity),
                                    json(direction() * random.uniform(0, 1)))) +
             target.actor("target", {}, tilt(),
                          target_moves ? std::optional{R"("kinematic": true)"} : std::nullopt));
        switch_gravity_off();
        const Probe<Contact> struck{at("/shot")};
        const auto offset = [this] { return position("/shot") - position("/target"); };
        for (steps(1); struck.empty() && glm::dot(offset(), way) < 0; steps(1)) {
            if (target_moves) {
                at("/target").set("position", position("/target") - (velocity / 60.0F));
            }
        }
        CHECK(!struck.empty());
    });
}

// The wall is so much larger than the shot that there is no way round it in the time.
TEST_CASE_FIXTURE(Pairs, "no body gets through a wall, however it spins and bounces") {
    each(4, [this](Form shot_form, Form wall_form) {
        if (!is_flat_on_top(wall_form)) {
            return;
        }
        const Specimen shot{shot_form, size()};
        const Specimen wall{wall_form, 200};
        const float thickness = wall.extents().y > 0 ? 0.01F / wall.extents().y : 1;
        const glm::quat turn = tilt();
        const glm::vec3 normal = turn * up;
        const glm::vec3 velocity = glm::normalize((direction() * 0.9F) - normal) * speed();
        INFO(shot.name(), " at ", wall.name(), ", ", glm::length(velocity), " m/s");
        load(shot.actor(
                 "shot", normal * (shot.size + random.uniform(0.02F, 0.5F)), tilt(),
                 fmt::format(R"("velocity": {}, "angular_velocity": {}, "bounce": {})",
                             json(velocity), json(direction() * random.uniform(0, 50) / shot.size),
                             random.integer(0, 1) == 0 ? 0 : random.uniform())) +
             wall.actor("wall", {}, turn));
        at("/wall").set("scale", glm::vec3{1, thickness, 1});
        world.subsystem<Physics>().gravity = normal * -9.81F;
        float lowest = 1;
        for (int step = 0; step < 45; ++step) {
            steps(1);
            lowest = std::min(lowest, glm::dot(position("/shot"), normal));
        }
        CHECK(lowest > 0);
    });
}

TEST_CASE_FIXTURE(Pairs, "a trigger of any shape sees any body go through it, once") {
    each(1, [this](Form shot_form, Form zone_form) {
        const Specimen shot{shot_form, size()};
        const Specimen zone{zone_form, size()};
        const glm::vec3 way = direction();
        const float far = shot.size + zone.size + random.uniform(0.02F, 1);
        INFO(shot.name(), " through ", zone.name());
        load(shot.actor("shot", way * -far, tilt(), R"("velocity": )" + json(way * 50.0F)) +
             zone.actor("zone", {}, tilt()));
        for (const Actor part : at("/zone").children()) {
            part.destroy();
        }
        at("/zone").set("Shape.trigger", true);
        switch_gravity_off();
        const Probe<Contact> began{at("/zone")};
        const Probe<ContactEnded> ended{at("/zone")};
        steps(static_cast<int>(far * 2.4F) + 3);
        // A mesh has no inside, so a small body leaves it in the middle.
        CHECK(began.size() == ended.size());
        CHECK((began.size() == 1 || (began.size() == 2 && zone_form == Form::mesh)));
    });
}

TEST_CASE_FIXTURE(Pairs, "a body that is set down on any shape stays within 1 mm, and sleeps") {
    each(2, [this](Form form, Form base_form) {
        const Specimen thing{form, size()};
        // On a curve, a thing balances only if it is low beside the curve's radius.
        const Specimen base{base_form, is_flat_on_top(base_form) ? size(thing.size) : 10};
        if (!is_flat_on_top(base_form) && thing.size > 1) {
            return;
        }
        const glm::vec3 aside =
            is_flat_on_top(base_form)
                ? glm::vec3{random.uniform(-0.1F, 0.1F), 0, random.uniform(-0.1F, 0.1F)}
                : glm::vec3{0};
        const glm::quat turn = heading();
        const glm::vec3 place =
            (turn * (aside * base.extents())) + (up * (base.half_height() + thing.half_height()));
        INFO(thing.name(), " on ", base.name());
        load(thing.actor("thing", place, heading(),
                         fmt::format(R"("mass": {})", size(0.001F, 1000))) +
             base.actor(
                 "base", {}, turn,
                 random.integer(0, 1) == 0 ? std::optional{R"("kinematic": true)"} : std::nullopt));
        steps(150);
        CHECK(glm::distance(position("/thing"), place) < 0.001F);
        CHECK(body("/thing").velocity() == glm::vec3{0});
    });
}

TEST_CASE_FIXTURE(Pairs, "a body that is dropped at any tilt comes to lie on a mesh as on a box") {
    each(1, [this](Form form, Form floor_form) {
        const bool rolls = form == Form::sphere || form == Form::capsule ||
                           form == Form::cylinder || form == Form::disc || form == Form::ellipsoid;
        if (rolls || !is_flat_on_top(floor_form) || floor_form == Form::compound) {
            return;
        }
        const Specimen thing{form, size()};
        const Specimen floor{floor_form, std::max(thing.size * 12, 3.0F)};
        INFO(thing.name(), " on ", floor.name());
        load(thing.actor("thing", up * (thing.size + 0.15F), tilt(), R"("mass": 1)") +
             floor.actor("floor", up * -floor.half_height(), upright));
        steps(900);
        const glm::vec3 extents = thing.extents();
        CHECK(position("/thing").y > (std::min({extents.x, extents.y, extents.z}) * 0.3F));
        CHECK(body("/thing").velocity() == glm::vec3{0});
    });
}

TEST_CASE_FIXTURE(Pairs, "a stack of 20 boxes stands, at any size and on any flat shape") {
    each(1, [this](Form form, Form floor_form) {
        if (form > Form::rod || !is_flat_on_top(floor_form)) {
            return;
        }
        const float edge = size();
        const float untidy = form == Form::box ? 0 : 0.03F;
        // Every other one falls together from small gaps.
        const float pitch = random.integer(0, 1) == 0 ? 1 : 1.05F;
        const Specimen floor{floor_form, edge * 10};
        std::string actors = floor.actor("floor", up * -floor.half_height(), upright);
        glm::vec3 top{0};
        for (int level = 0; level < 20; ++level) {
            top = glm::vec3{random.uniform(-untidy, untidy), level + 0.5,
                            random.uniform(-untidy, untidy)} *
                  edge;
            actors += fmt::format(
                R"({{"name": "b{}", "position": {}, "rotation": [0, {}, 0], "scale": {}, "behaviours": ["Body"]}},)",
                level, json(top * glm::vec3{1, pitch, 1}),
                form == Form::rod ? random.uniform(0, 90) : 0, edge);
        }
        INFO("boxes of ", edge, " m on ", floor.name(), ", untidy by ", untidy, ", pitch ", pitch);
        load(actors);
        steps(300);
        CHECK(glm::distance(position("/b19"), top) < (pitch == 1 ? 0.001F : 0.001F + (edge / 10)));
        CHECK(body("/b19").velocity() == glm::vec3{0});
    });
}

TEST_CASE_FIXTURE(Pairs, "a mass of 100 rests on a mass of 1") {
    each(1, [this](Form heavy_form, Form light_form) {
        if (light_form >= Form::mesh || !is_flat_on_top(light_form)) {
            return;
        }
        const Specimen light{light_form, size()};
        const Specimen heavy{heavy_form, std::clamp(light.size * size(0.3F, 2), 0.01F, 10.0F)};
        const glm::vec3 place = up * ((2 * light.half_height()) + heavy.half_height());
        INFO(heavy.name(), " on ", light.name());
        load(floor_actor +
             light.actor("light", up * light.half_height(), heading(), R"("mass": 1)") +
             heavy.actor("heavy", place, heading(), R"("mass": 100)"));
        steps(180);
        CHECK(glm::distance(position("/heavy"), place) < 0.001F);
        CHECK(body("/heavy").velocity() == glm::vec3{0});
    });
}

}  // namespace troupe::test
