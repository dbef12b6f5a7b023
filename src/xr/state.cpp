#include "state.hpp"

namespace troupe::xr {

void HandState::describe(StructType<HandState>& type) {
    type.name("XrHandState")
        .field("controls", &HandState::controls)
        .field("vibrates_until", &HandState::vibrates_until);
}

void State::describe(StructType<State>& type) {
    type.name("XrState")
        .field("simulator", &State::simulator)
        .field("sample", &State::sample)
        .field("left", &State::left)
        .field("right", &State::right)
        .field("toggled", &State::toggled)
        .field("toggled_in", &State::toggled_in);
}

}  // namespace troupe::xr
