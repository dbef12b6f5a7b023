#pragma once

#include "openxr/motion.hpp"
#include "openxr/runtime.hpp"
#include "sample.hpp"

namespace troupe::openxr {

/// The joints of one hand.
class HandTracker {
public:
    HandTracker(const Runtime& runtime, XrSession session, Hand hand);

    /// Adds to what the controllers have filled in. With no grip or aim, the joints give those.
    void read(Moment moment, xr::Sample& sample) const;

private:
    Hand hand_;
    PFN_xrLocateHandJointsEXT locate_;
    Handle<XrHandTrackerEXT> tracker_;
};

}  // namespace troupe::openxr
