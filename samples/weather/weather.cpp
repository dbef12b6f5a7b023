// A module with a subsystem, a message and a behaviour of its own. Build it in this folder, and
// give the command that folder:
//
//     g++ -shared -fPIC weather.cpp -o weather.so $(pkg-config --cflags --libs troupe)
//     troupe run windy.json --modules .

#include <troupe/troupe.hpp>

#include <algorithm>

namespace weather {

struct Gust {
    float strength = 1;

    static void describe(troupe::MessageType<Gust>& type) {
        type.name("Gust")
            .doc("Makes the wind stronger for a while.")
            .field("strength", &Gust::strength, {.doc = "1 doubles the wind", .min = 0});
    }
};

/// One wind for the whole world. Scenes set it under "subsystems", and address it as "@weather".
class Weather : public troupe::Subsystem {
public:
    glm::vec3 wind{0};
    float calming = 1;

    static void describe(troupe::SubsystemType<Weather>& type) {
        type.name("weather")
            .doc("The wind, and its gusts.")
            .property("wind", &Weather::wind, {.doc = "Metres per second"})
            .property("calming", &Weather::calming, {.doc = "Gust lost per second", .min = 0})
            .state("gust", &Weather::gust_)
            .handles<&Weather::blow>();
    }

    [[nodiscard]] glm::vec3 velocity() const { return wind * (1 + gust_); }

    void phase(troupe::Phase phase, float dt) override {
        if (phase == troupe::Phase::late) {
            gust_ = std::max(0.0F, gust_ - (calming * dt));
        }
    }

private:
    void blow(const Gust& gust) { gust_ += gust.strength; }

    float gust_ = 0;
};

class Drift : public troupe::Behaviour {
public:
    float share = 1;

    static void describe(troupe::BehaviourType<Drift>& type) {
        type.name("Drift")
            .doc("Goes with the wind.")
            .needs<troupe::Hierarchy>()
            .needs<Weather>()
            .property("share", &Drift::share, {.doc = "Of the wind's speed", .min = 0, .max = 1});
    }

    void update(float dt) override {
        auto& hierarchy = *actor().get<troupe::Hierarchy>();
        const glm::vec3 wind = world().subsystem<Weather>().velocity();
        hierarchy.set_world_position(hierarchy.world_position() + wind * (share * dt));
    }
};

}  // namespace weather

// Adding a type adds what it needs and the messages that it takes.
TROUPE_MODULE(weather, registry) {
    registry.add<weather::Drift>();
}
