#include "navigation/yard.hpp"

#include <deque>
#include <numbers>

namespace troupe::test {
namespace {

struct Trip {
    glm::vec3 from;
    glm::vec3 to;
};

/// Sends them all off together, and requires that all arrive. Gives the least distance between two.
float closest_on(const std::string& ground, const std::vector<Trip>& trips, int most_steps,
                 const std::string& behaviours = "") {
    std::string actors = ground;
    for (std::size_t index = 0; index < trips.size(); ++index) {
        actors += agent(std::to_string(index), trips[index].from, "", behaviours);
    }
    Yard yard{actors};
    std::vector<Actor> all;
    for (std::size_t index = 0; index < trips.size(); ++index) {
        all.push_back(yard.at("/" + std::to_string(index)));
        all.back().send(GoTo{trips[index].to});
    }
    float closest = INFINITY;
    std::size_t going = all.size();
    for (int step = 0; step < most_steps && going > 0; ++step) {
        yard.steps(1);
        going = 0;
        std::vector<glm::vec3> places;
        for (const Actor actor : all) {
            const auto place = actor.value("position").as<glm::vec3>();
            for (const glm::vec3 other : places) {
                closest = std::min(closest, glm::distance(place, other));
            }
            places.push_back(place);
            going += actor.get<Navigator>()->destination() ? 1 : 0;
        }
    }
    CHECK(going == 0);
    return closest;
}

TEST_CASE("two who meet head on pass each other, and one goes round another who stands") {
    for (const char* body : {"", R"("Character",)"}) {
        CHECK(closest_on(yard_floor, {{{-5, 0, 0}, {5, 0, 0}}, {{5, 0, 0}, {-5, 0, 0}}}, 270,
                         body) > 0.57F);
        CHECK(closest_on(yard_floor, {{{-5, 0, 0}, {5, 0, 0}}, {{0, 0, 0}, {0, 0, 0}}}, 270, body) >
              0.57F);
    }
}

TEST_CASE("a ring of navigators crosses through its middle") {
    std::vector<Trip> trips;
    for (int index = 0; index < 24; ++index) {
        const float angle = static_cast<float>(index) * std::numbers::pi_v<float> / 12;
        const glm::vec3 place{7 * std::cos(angle), 0, 7 * std::sin(angle)};
        trips.push_back({place, -place});
    }
    CHECK(closest_on(yard_floor, trips, 900) > 0.4F);
}

TEST_CASE("many who are sent to one point beyond a gap all get through, and gather round it") {
    std::vector<Trip> trips(30);
    for (int index = 0; index < 30; ++index) {
        trips[index] = {{-8 + (index % 5), 0, index / 5}, {5, 0, 0}};
    }
    CHECK(closest_on(yard_floor + wall_with_gap, trips, 1500, each_body()) > 0.3F);
}

TEST_CASE("two crowds cross through one gap") {
    const std::string body = each_body();
    for (const auto& [count, first_row] : {std::pair{2, -3}, std::pair{12, 2}, std::pair{12, -3}}) {
        std::vector<Trip> trips(count);
        for (int index = 0; index < count; ++index) {
            const int side = index % 2 == 0 ? 1 : -1;
            const int row = first_row + (index / 2);
            trips[index] = {{5 * side, 0, row}, {-7 * side, 0, row}};
        }
        closest_on(yard_floor + wall_with_gap, trips, 900, body);
    }
}

TEST_CASE("those who meet in a passage with no room to pass do not stand for ever") {
    const std::string passage = yard_floor + block("a", {-4, 0, -10}, {4, 3, -0.45F}) +
                                block("b", {-4, 0, 0.45F}, {4, 3, 10});
    const std::string body = each_body();
    closest_on(passage, {{{-6, 0, 0}, {6, 0, 1}}, {{6, 0, 0}, {-6, 0, 1}}}, 600, body);
    closest_on(passage, {{{-6, 0, 0}, {6, 0, 1}}, {{0, 0, 0}, {0, 0, 0}}}, 600, body);
}

TEST_CASE("navigators that start on one spot spread out") {
    Yard yard{yard_floor + agent("a", {1, 0, 1}) + agent("b", {1, 0, 1}) + agent("c", {1, 0, 1})};
    yard.steps(60);
    CHECK(glm::distance(yard.position("/a"), yard.position("/b")) > 0.58F);
    CHECK(glm::distance(yard.position("/b"), yard.position("/c")) > 0.58F);
}

TEST_CASE("a navigator that follows another arrives when they touch") {
    Yard yard{yard_floor + agent("a", {-5, 0, 0}, R"("target": "/b")") + agent("b", {5, 0, 0})};
    CHECK(yard.walk("/a").back().x == doctest::Approx(4.35).epsilon(0.02));
    yard.steps(120);
    CHECK(is_within(0.1F, yard.position("/b"), {5, 0, 0}));
}

}  // namespace
}  // namespace troupe::test
