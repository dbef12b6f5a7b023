#include "openxr/spaces.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::openxr {
namespace {

using enum TrackingReference;

/// XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR_EXT, which older headers lack.
constexpr auto local_floor_type = static_cast<XrReferenceSpaceType>(1000426000);

}  // namespace

Spaces::Spaces(const Runtime& runtime, XrSession session)
    : runtime_{runtime},
      session_{session},
      view_{make(XR_REFERENCE_SPACE_TYPE_VIEW)},
      local_{make(XR_REFERENCE_SPACE_TYPE_LOCAL)} {
    std::vector<XrReferenceSpaceType> offered;
    runtime.attempt("a floor", [&] {
        offered = enumerate<XrReferenceSpaceType>("xrEnumerateReferenceSpaces",
                                                  xrEnumerateReferenceSpaces, session);
    });
    for (const XrReferenceSpaceType type : offered) {
        if (type == XR_REFERENCE_SPACE_TYPE_STAGE) {
            runtime.attempt("the stage", [&] { stage_ = make(type); });
        } else if (type == local_floor_type && runtime.has(local_floor_extension)) {
            runtime.attempt("the local floor", [&] { floor_ = make(type); });
        }
    }
    builds_floor_ = stage_ && !floor_;
}

Handle<XrSpace> Spaces::make(XrReferenceSpaceType type, XrPosef offset) const {
    auto info = blank<XrReferenceSpaceCreateInfo>();
    info.referenceSpaceType = type;
    info.poseInReferenceSpace = offset;
    return create("xrCreateReferenceSpace", xrCreateReferenceSpace, xrDestroySpace, session_, info);
}

bool Spaces::has(TrackingReference reference) const {
    return reference == local || stage_ || (reference == gravity_aligned && floor_);
}

void Spaces::choose(TrackingReference wanted, World& world) {
    if (std::exchange(wanted_, wanted) == wanted) {
        return;
    }
    chosen_ = has(wanted) ? wanted : has(gravity_aligned) ? gravity_aligned : local;
    if (chosen_ != wanted) {
        world.log(Severity::info,
                  fmt::format(R"(the device has no "{}" tracking reference, so "{}" is used)",
                              Value{wanted}.text(), Value{chosen_}.text()));
    }
}

void Spaces::expect(const XrEventDataReferenceSpaceChangePending& change) {
    pending_.push_back(change);
}

bool Spaces::apply(XrReferenceSpaceType changed) {
    floor_is_stale_ = true;
    if (in_use_ == gravity_aligned) {
        return builds_floor_ ? changed != XR_REFERENCE_SPACE_TYPE_VIEW
                             : changed == local_floor_type;
    }
    return changed ==
           (in_use_ == stage ? XR_REFERENCE_SPACE_TYPE_STAGE : XR_REFERENCE_SPACE_TYPE_LOCAL);
}

void Spaces::measure_floor(XrTime time) {
    if (const auto origin = locate(stage_.get(), {local_.get(), time}, true).position) {
        XrPosef offset = no_offset;
        offset.position.y = origin->y;
        floor_ = make(XR_REFERENCE_SPACE_TYPE_LOCAL, offset);
        floor_is_stale_ = false;
    }
}

LocateInfo Spaces::at(XrTime time) {
    bool moved = false;
    const auto due = [time](const auto& change) { return change.changeTime <= time; };
    for (const auto& change : pending_) {
        if (due(change)) {
            moved |= apply(change.referenceSpaceType);
        }
    }
    std::erase_if(pending_, due);

    if (chosen_ == gravity_aligned && builds_floor_ && floor_is_stale_) {
        runtime_.attempt("the local floor", [&] { measure_floor(time); });
    }
    const TrackingReference usable = chosen_ == gravity_aligned && !floor_ ? local : chosen_;
    if (in_use_ && (moved || in_use_ != usable)) {
        ++recentered_;
    }
    in_use_ = usable;
    return {(usable == local ? local_ : usable == stage ? stage_ : floor_).get(), time};
}

void Spaces::describe(xr::Sample& sample) const {
    sample.reference = in_use_.value_or(chosen_);
    for (const TrackingReference reference : {local, gravity_aligned, stage}) {
        if (has(reference)) {
            sample.references.push_back(reference);
        }
    }
    sample.recentered = recentered_;
}

}  // namespace troupe::openxr
