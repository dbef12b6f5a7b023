#pragma once

#include "openxr/motion.hpp"
#include "openxr/runtime.hpp"
#include "sample.hpp"

namespace troupe::openxr {

/// Tracks the joints of one hand.
class HandTracker {
public:
    HandTracker(const Runtime& runtime, XrSession session, Hand hand);

    /// Adds joints to a sample that the controllers have filled in. If the hand has neither a grip
    /// nor an aim pose, both poses are derived from the joints.
    void read(LocateInfo locate_info, xr::Sample& sample) const;

private:
    Hand hand_;
    PFN_xrLocateHandJointsEXT locate_;
    Handle<XrHandTrackerEXT> tracker_;
};

}  // namespace troupe::openxr
