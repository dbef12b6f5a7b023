#pragma once

#include "openxr/api.hpp"

#include <troupe/xr/xr.hpp>

#include <functional>
#include <optional>
#include <set>

namespace troupe::openxr {

inline constexpr const char* egl_extension = "XR_MNDX_egl_enable";
inline constexpr const char* local_floor_extension = "XR_EXT_local_floor";

/// For OpenXR 1.0, with no extensions.
[[nodiscard]] XrInstanceCreateInfo instance_info();

/// The OpenXR instance, with every extension that the settings can use and the runtime offers.
class Runtime {
public:
    /// Throws `NoHeadset`, or `Error` for a mode that the runtime lacks.
    explicit Runtime(const Xr& settings);

    [[nodiscard]] XrInstance instance() const { return instance_.get(); }
    [[nodiscard]] bool has(std::string_view extension) const;

    /// Runs optional work. If an OpenXR call in `work` fails, warns once that XR continues without
    /// the feature named by `lost`, and returns false. `HeadsetLost` still propagates.
    bool attempt(std::string_view lost, const std::function<void()>& work) const;

    /// Looks up an extension function.
    template <class Function>
    [[nodiscard]] Function function(const char* name) const {
        PFN_xrVoidFunction found = nullptr;
        check(xrGetInstanceProcAddr(instance(), name, &found), name);
        return reinterpret_cast<Function>(found);
    }

    /// Returns nothing if `text` is not a well-formed OpenXR path.
    [[nodiscard]] std::optional<XrPath> path(const std::string& text) const;
    [[nodiscard]] std::string text(XrPath path) const;

    /// The current time, for a headless session, which has no frames to take the time from.
    [[nodiscard]] XrTime now() const;

private:
    World& world_;
    std::vector<std::string> extensions_;
    mutable std::set<std::string> warnings_;
    Handle<XrInstance> instance_;
    PFN_xrConvertTimespecTimeToTimeKHR convert_time_ = nullptr;
};

}  // namespace troupe::openxr
