#include "lab.hpp"

#include <troupe/behaviours/vehicle.hpp>
#include <troupe/behaviours/weapon.hpp>
#include <troupe/scene/save.hpp>

namespace troupe::test {
namespace {

const std::string prefab = '"' + std::string{SCENES} + R"(/playground/car.json")";
const std::string front_left = "/car/suspension/front_left";

std::string ground(const std::string& more = "") {
    return R"({"name": "ground", )" + more + R"("behaviours": [
        {"type": "Shape", "size": [1000, 4, 1000], "offset": [0, -2, 0]}]},)";
}

/// The shipped car, on a lane of its own, once it has settled.
struct Track : Lab {
    explicit Track(const std::string& scenery = ground())
        : Lab{scenery + R"({"name": "car", "lane": "cars", "position": [0, 0.8, 0],
                            "Vehicle.brake": 1, "prefab": )" +
              prefab + "}"} {
        steps(90);
    }

    void drive(const Drive& controls, int count) {
        at("/car").send(controls);
        steps(count);
    }
    [[nodiscard]] const Vehicle& car() const { return *at("/car").get<Vehicle>(); }
    [[nodiscard]] glm::mat4 pose(std::string_view path = "/car") const {
        return at(path).get<Hierarchy>()->world_matrix();
    }
};

}  // namespace

TEST_CASE("a car rests at the height that its springs give, with its wheels on the ground") {
    Track track;
    const float sag = 9.81F / std::pow(2 * glm::pi<float>() * 1.5F, 2.0F);
    CHECK(within(0.005F, track.position("/car"), {0, 0.81F - sag, 0}));
    CHECK(within(0.005F, track.position(front_left), {-0.92F, 0.4F, -1.3F}));
    CHECK(track.at(front_left).get<Wheel>()->ground() == track.at("/ground"));
}

TEST_CASE("a car drives straight up to its top speed, brakes to a stop, and reverses") {
    Track track;
    track.drive({.throttle = 1, .brake = 0}, 60);
    CHECK(track.car().speed() == doctest::Approx(24 * std::tanh(7.0 / 24)).epsilon(0.03));
    track.steps(600);
    CHECK(track.car().speed() == doctest::Approx(24).epsilon(0.02));
    const glm::vec3 before = track.position("/car");
    CHECK(std::abs(before.x) < 0.5F);
    track.drive({.throttle = 0, .brake = 1}, 240);
    CHECK(std::abs(track.car().speed()) < 0.01F);
    CHECK(before.z - track.position("/car").z == doctest::Approx(24.0 * 24 / 18).epsilon(0.15));
    track.drive({.throttle = -1, .brake = 0}, 60);
    CHECK(track.car().speed() < -6);
}

TEST_CASE("a car turns on the circle that its wheelbase gives, and Drive keeps what it omits") {
    Track track;
    track.drive({.throttle = 0.3F, .brake = 0}, 30);
    track.drive({.steering = 1}, 60);
    CHECK(track.car().throttle == 0.3F);
    const float curve = -track.body("/car").angular_velocity().y / track.car().speed();
    CHECK(curve == doctest::Approx(std::tan(glm::radians(32.0)) / 2.6).scale(0).epsilon(0.05));
    CHECK(track.position("/car").x > 0.3F);
    const glm::vec3 axle = glm::inverse(track.pose()) * track.pose(front_left)[0];
    CHECK(axle.z > 0.4F);
}

TEST_CASE("a wheel rolls as far as its car goes") {
    Track track;
    track.drive({.throttle = 0.1F, .brake = 0}, 60);
    const glm::vec3 top = track.pose(front_left)[1];
    CHECK(std::atan2(-top.z, top.y) * 0.4F ==
          doctest::Approx(-track.position("/car").z).scale(0).epsilon(0.05));
}

TEST_CASE("a car stays upright, and does not spin, through swerves and braking at any speed") {
    Track track;
    for (int turn = 0; turn < 16; ++turn) {
        const bool brakes = turn % 8 == 7;
        track.drive({brakes ? 0 : 1, turn % 3 == 0 ? -1 : 1, brakes ? 1 : 0}, 0);
        for (int step = 0; step < 80; ++step) {
            track.steps(1);
            REQUIRE(track.pose()[1].y > 0.98F);
            REQUIRE(track.car().speed() > -0.1F);
        }
    }
}

TEST_CASE("a braked car stays still on a slope, and rolls once it is let go") {
    Track track{ground(R"("rotation": [12, 0, 8], )")};
    track.steps(60);
    const glm::vec3 parked = track.position("/car");
    track.steps(600);
    CHECK(within(0.005F, track.position("/car"), parked));
    CHECK(track.body("/car").velocity() == glm::vec3{0});
    track.drive({.brake = 0}, 120);
    CHECK(track.car().speed() < -2);
}

TEST_CASE("a sleeping car wakes when its ground or its wheels go") {
    Track track;
    track.steps(200);
    SUBCASE("the ground") {
        track.at("/ground").destroy();
    }
    SUBCASE("the wheels") {
        track.at("/car/suspension").destroy();
    }
    SUBCASE("the vehicle") {
        track.at("/car").set("Vehicle.enabled", false);
    }
    track.steps(60);
    CHECK(track.position("/car").y < 0.3F);
}

TEST_CASE("a parked car rides on a moving platform") {
    Track track{R"({"name": "ground", "behaviours": [{"type": "Body", "kinematic": true},
        {"type": "Shape", "size": [20, 4, 20], "offset": [0, -2, 0]}]},)"};
    track.steps(200);
    for (int step = 1; step <= 180; ++step) {
        track.at("/ground").set("position", glm::vec3{0.02F * static_cast<float>(step), 0, 0});
        track.steps(1);
    }
    CHECK(within(0.15F, track.position("/car"), {3.6F, 0.7F, 0}));
}

TEST_CASE("a car is teleported as one thing") {
    Track track;
    track.steps(200);
    track.at("/car").set("position", glm::vec3{50, 0.7F, 50});
    track.at("/car").set("rotation", glm::angleAxis(glm::half_pi<float>(), glm::vec3{0, 1, 0}));
    track.steps(1);
    CHECK(within(0.01F, track.position(front_left), {48.7F, 0.4F, 50.92F}));
    track.drive({.throttle = 1, .brake = 0}, 60);
    CHECK(within(0.3F, track.position("/car"), {46.5F, 0.7F, 50}));
}

TEST_CASE("a car is saved as one thing, in the middle of a turn") {
    Track track;
    track.drive({1, 0.5F, 0}, 100);
    const std::string file = track.path() / "game.save";
    save_game(track.world, file);
    const std::uint64_t hash = track.world.hash();
    track.steps(60);
    const glm::vec3 wheel = track.position(front_left);
    load_game(track.world, file);
    CHECK(track.world.hash() == hash);
    track.steps(60);
    CHECK(within(0.02F, track.position(front_left), wheel));
}

TEST_CASE("a car is spawned and destroyed as one thing") {
    Lab lab{ground() + R"({"name": "garage", "position": [5, 1, 0],
        "wires": [{"on": "Fire", "send": "Spawn", "with": {"prefab": )" +
            prefab + "}}]}"};
    for (int round = 0; round < 2; ++round) {
        lab.at("/garage").send(Fire{});
        lab.steps(90);
        const Actor car = lab.at("/garage/car");
        const Actor wheel = car.find("suspension/rear_right");
        CHECK(within(0.01F, lab.position("/garage/car"), {5, 0.7F, 0}));
        car.send(Drive{.throttle = 1});
        lab.steps(60);
        CHECK(lab.position("/garage/car").z < -3);
        car.destroy();
        lab.steps(1);
        CHECK_FALSE(wheel.alive());
    }
    CHECK(lab.log.empty());
}

TEST_CASE("values that are not numbers do not poison a car") {
    Track track;
    track.drive({.throttle = NAN}, 1);
    CHECK_SAYS(track.log, "/car: Drive is ignored");
    auto& wheel = *track.at(front_left).get<Wheel>();
    wheel.radius = wheel.grip = wheel.frequency = wheel.steering_degrees = NAN;
    auto& car = *track.at("/car").get<Vehicle>();
    car.top_speed = car.steering = car.brake = car.throttle = NAN;
    track.steps(60);
    CHECK(within(1, track.position("/car"), {0, 0.7F, 0}));
}

}  // namespace troupe::test
