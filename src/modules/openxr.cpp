// Connects `@xr` to an OpenXR runtime when a frame loop asks for a connection. It has no state to
// save.

#include "openxr/connection.hpp"
#include "openxr/device.hpp"

#include <troupe/core/module.hpp>
#include <troupe/ext/environment.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/xr/xr.hpp>

namespace troupe {
namespace {

class OpenXr final : public Subsystem, public xr::Headset {
public:
    static void describe(SubsystemType<OpenXr>& type) {
        ext::provides<xr::Headset>(type);
        type.name("openxr").doc("Connects `@xr` to an OpenXR runtime.").needs<Xr>();
    }

    std::unique_ptr<xr::Connection> connect(const NeedContext& need_context) override {
        return openxr::connect(world(), need_context);
    }

    [[nodiscard]] bool is_present() const override { return openxr::is_device_present(); }
};

}  // namespace
}  // namespace troupe

TROUPE_MODULE(openxr, registry) {
    // Without this, the loader prints a page of errors on every machine that has no runtime.
    troupe::ext::default_environment_variable("XR_LOADER_DEBUG", "none");
    registry.add<troupe::OpenXr>();
}
