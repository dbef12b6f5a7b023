// The one symbol that the loader looks for, and the functions that it finds through it.

#include "calls.hpp"

namespace test_runtime {
namespace {

/// The loader's `XrNegotiateRuntimeRequest`, which the 1.0.20 headers lack.
struct RuntimeRequest {
    std::uint32_t struct_type;
    std::uint32_t struct_version;
    std::size_t struct_size;
    std::uint32_t interface_version;
    XrVersion api_version;
    PFN_xrGetInstanceProcAddr get_function;
};

XrResult get_function(XrInstance instance, const char* name, PFN_xrVoidFunction* address) {
    static const std::array parts{instance_functions(),  session_functions(),    frame_functions(),
                                  swapchain_functions(), space_functions(),      action_functions(),
                                  input_functions(),     passthrough_functions()};
    *address = nullptr;
    if (std::string_view{name} == "xrGetInstanceProcAddr") {
        *address = reinterpret_cast<PFN_xrVoidFunction>(get_function);
    }
    for (const auto& part : parts) {
        for (const Function& function : part) {
            if (std::string_view{name} == function.name &&
                (function.extension == nullptr ||
                 (instance != nullptr && runtime().extensions.contains(function.extension)))) {
                *address = function.address;
            }
        }
    }
    return *address != nullptr ? XR_SUCCESS : XR_ERROR_FUNCTION_UNSUPPORTED;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::visibility("default")]] XrResult xrNegotiateLoaderRuntimeInterface(
    const void* /*loader*/, void* answer) {
    auto& request = *static_cast<RuntimeRequest*>(answer);
    request.interface_version = 1;
    request.api_version = XR_CURRENT_API_VERSION;
    request.get_function = get_function;
    return XR_SUCCESS;
}

}  // namespace test_runtime
