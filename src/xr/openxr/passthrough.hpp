#pragma once

#include "openxr/runtime.hpp"

namespace troupe::openxr {

/// The view of the room from `XR_FB_passthrough`, for a device that has no blend mode for AR. It is
/// a layer under the world's picture.
class Passthrough {
public:
    Passthrough(const Runtime& runtime, XrSession session);

    [[nodiscard]] const XrCompositionLayerBaseHeader* layer() const {
        return reinterpret_cast<const XrCompositionLayerBaseHeader*>(&submitted_);
    }

private:
    Handle<XrPassthroughFB> cameras_;
    Handle<XrPassthroughLayerFB> layer_;
    XrCompositionLayerPassthroughFB submitted_ = blank<XrCompositionLayerPassthroughFB>();
};

}  // namespace troupe::openxr
