#include "openxr/api.hpp"

#include "xr/headset.hpp"

#include <fmt/core.h>

namespace troupe::openxr {

// xrResultToString needs an instance, and there may be no instance after a failure.
std::string name_of(XrResult result) {
    switch (result) {
#define TROUPE_RESULT(name, value) \
    case name:                     \
        return #name;
        XR_LIST_ENUM_XrResult(TROUPE_RESULT)
#undef TROUPE_RESULT
    }
    return fmt::format("result {}", static_cast<int>(result));
}

XrResult throw_if_lost(XrResult result, std::string_view call) {
    if (result == XR_ERROR_INSTANCE_LOST || result == XR_ERROR_SESSION_LOST ||
        result == XR_SESSION_LOSS_PENDING) {
        throw xr::HeadsetLost{fmt::format("the OpenXR {} was lost ({} from {})",
                                          result == XR_ERROR_INSTANCE_LOST ? "runtime" : "session",
                                          name_of(result), call)};
    }
    return result;
}

XrResult check(XrResult result, std::string_view call) {
    if (XR_FAILED(throw_if_lost(result, call))) {
        throw xr::NoHeadset{
            fmt::format("the OpenXR runtime failed ({} from {})", name_of(result), call)};
    }
    return result;
}

}  // namespace troupe::openxr
