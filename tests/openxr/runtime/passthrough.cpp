// XR_FB_passthrough, for a layer that runs from its creation.

#include "calls.hpp"

namespace test_runtime {
namespace {

constexpr const char* extension = "XR_FB_passthrough";

XrResult create_cameras(XrSession /*session*/, const XrPassthroughCreateInfoFB* info,
                        XrPassthroughFB* cameras) {
    *cameras = new_handle<XrPassthroughFB>();
    runtime().cameras[*cameras] = (info->flags & XR_PASSTHROUGH_IS_RUNNING_AT_CREATION_BIT_FB) != 0;
    return XR_SUCCESS;
}

XrResult destroy_cameras(XrPassthroughFB cameras) {
    require(runtime().cameras.erase(cameras) > 0, XR_ERROR_HANDLE_INVALID, Rule::other,
            "no such pass-through");
    return XR_SUCCESS;
}

XrResult create_layer(XrSession /*session*/, const XrPassthroughLayerCreateInfoFB* info,
                      XrPassthroughLayerFB* layer) {
    require(runtime().cameras.contains(info->passthrough), XR_ERROR_HANDLE_INVALID, Rule::other,
            "no such pass-through");
    *layer = new_handle<XrPassthroughLayerFB>();
    runtime().camera_layers[*layer] =
        runtime().cameras.at(info->passthrough) &&
        (info->flags & XR_PASSTHROUGH_IS_RUNNING_AT_CREATION_BIT_FB) != 0 &&
        info->purpose == XR_PASSTHROUGH_LAYER_PURPOSE_RECONSTRUCTION_FB;
    return XR_SUCCESS;
}

XrResult destroy_layer(XrPassthroughLayerFB layer) {
    require(runtime().camera_layers.erase(layer) > 0, XR_ERROR_HANDLE_INVALID, Rule::other,
            "no such layer");
    return XR_SUCCESS;
}

}  // namespace

std::vector<Function> passthrough_functions() {
    return {
        OFFER(xrCreatePassthroughFB, create_cameras, extension),
        OFFER(xrDestroyPassthroughFB, destroy_cameras, extension),
        OFFER(xrCreatePassthroughLayerFB, create_layer, extension),
        OFFER(xrDestroyPassthroughLayerFB, destroy_layer, extension),
    };
}

}  // namespace test_runtime
