#pragma once

// Turns the differences between one sample and the next into messages.

#include "state.hpp"

namespace troupe::xr {

/// Stores `sample` in `state`, and moves the followers to the new poses. Then sends a message for
/// each difference from the last sample, in this order: tracking, each hand's controls, vendor
/// bindings, and the session.
void apply_sample(Sample sample, State& state, const std::vector<VendorBinding>& bindings,
                  FollowerList& followers, World& world);

}  // namespace troupe::xr
