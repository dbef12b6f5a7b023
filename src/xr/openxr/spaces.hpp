#pragma once

#include "openxr/motion.hpp"
#include "openxr/runtime.hpp"
#include "sample.hpp"

#include <troupe/core/world.hpp>

namespace troupe::openxr {

/// The reference spaces, and which of them is the tracking space.
class Spaces {
public:
    Spaces(const Runtime& runtime, XrSession session);

    /// Selects the closest reference that the device has, and logs the choice if it is not
    /// `wanted`.
    void choose(TrackingReference wanted, World& world);
    void expect(const XrEventDataReferenceSpaceChangePending& change);
    /// Applies the pending changes that are due by `time`, and returns the tracking space.
    [[nodiscard]] LocateInfo at(XrTime time);

    [[nodiscard]] XrSpace viewer() const { return view_.get(); }
    /// Fills in the sample's references.
    void describe(xr::Sample& sample) const;

private:
    [[nodiscard]] Handle<XrSpace> make(XrReferenceSpaceType type, XrPosef offset = no_offset) const;
    [[nodiscard]] bool has(TrackingReference reference) const;
    /// Returns whether the change moves the origin that was last in use.
    bool apply(XrReferenceSpaceType changed);
    void measure_floor(XrTime time);

    const Runtime& runtime_;
    XrSession session_;
    Handle<XrSpace> view_;
    Handle<XrSpace> local_;
    Handle<XrSpace> stage_;
    Handle<XrSpace> floor_;
    /// True if the runtime has no local floor space. `floor_` is then the local space, lowered to
    /// the height of the stage.
    bool builds_floor_ = false;
    bool floor_is_stale_ = true;
    std::vector<XrEventDataReferenceSpaceChangePending> pending_;
    std::optional<TrackingReference> wanted_;
    TrackingReference chosen_ = TrackingReference::local;
    std::optional<TrackingReference> in_use_;
    std::uint32_t recentered_ = 0;
};

}  // namespace troupe::openxr
