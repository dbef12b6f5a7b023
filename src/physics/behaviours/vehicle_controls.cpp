#include <troupe/behaviours/input.hpp>
#include <troupe/behaviours/vehicle.hpp>
#include <troupe/core/world.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {

void VehicleControls::describe(BehaviourType<VehicleControls>& type) {
    type.name("VehicleControls")
        .doc("Drives a Vehicle with the input actions forward, back, left, right and brake.")
        .needs<Vehicle>()
        .needs<Input>()
        .state("sent", &VehicleControls::sent_,
               {.doc = "The throttle, steering and brake last sent in a Drive"})
        .sends<Drive>();
}

void VehicleControls::start() {
    world().subsystem<Input>().expect_any("VehicleControls",
                                          {"forward", "back", "left", "right", "brake"});
}

void VehicleControls::update(float /*dt*/) {
    constexpr float crawl = 0.5F;
    const Input& input = world().subsystem<Input>();
    const float speed = actor().get<Vehicle>()->speed();
    float throttle = std::clamp(input.value("forward") - input.value("back"), -1.0F, 1.0F);
    const float steering = std::clamp(input.value("right") - input.value("left"), -1.0F, 1.0F);
    float brake = std::min(input.value("brake"), 1.0F);
    if (std::abs(speed) <= crawl) {
        brake = throttle == 0 ? 1 : brake;
    } else if (throttle * speed < 0) {
        brake = std::max(brake, std::abs(std::exchange(throttle, 0)));
    }
    if (const glm::vec3 now{throttle, steering, brake}; std::exchange(sent_, now) != now) {
        actor().send(Drive{throttle, steering, brake});
    }
}

}  // namespace troupe
