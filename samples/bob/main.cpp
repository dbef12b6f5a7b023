// Subclasses a behaviour in C++ and uses it from a JSON scene:
//
//     build/samples/bob-sample run samples/bob/buoys.json

#include <troupe/troupe.hpp>

#include <cmath>
#include <numbers>

namespace {

/// Spins as `Spin` does, and rises and falls as well.
class Bob : public troupe::Spin {
public:
    float height = 0.5F;
    float seconds = 2;

    static void describe(troupe::BehaviourType<Bob>& type) {
        type.name("Bob")
            .doc("Spins, rises and falls.")
            .extends<Spin>()
            .property("height", &Bob::height, {.doc = "Metres above its resting place", .min = 0})
            .property("seconds", &Bob::seconds, {.doc = "For one rise and fall", .min = 0.01})
            .state("turns", &Bob::turns_);
    }

    void update(float dt) override {
        Spin::update(dt);
        const float before = lift();
        turns_ = std::fmod(turns_ + (dt / seconds), 1.0F);
        auto& hierarchy = *actor().get<troupe::Hierarchy>();
        hierarchy.set_position(hierarchy.position() + glm::vec3{0, lift() - before, 0});
    }

private:
    [[nodiscard]] float lift() const {
        return height * std::sin(2 * std::numbers::pi_v<float> * turns_);
    }

    float turns_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
    troupe::Registry registry = troupe::stock_registry();
    registry.add<Bob>();
    return troupe::run(registry, argc, argv);
}
