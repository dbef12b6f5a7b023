#include "openxr/passthrough.hpp"

namespace troupe::openxr {

Passthrough::Passthrough(const Runtime& runtime, XrSession session) {
    auto info = blank<XrPassthroughCreateInfoFB>();
    info.flags = XR_PASSTHROUGH_IS_RUNNING_AT_CREATION_BIT_FB;
    cameras_ = create("xrCreatePassthroughFB",
                      runtime.function<PFN_xrCreatePassthroughFB>("xrCreatePassthroughFB"),
                      runtime.function<PFN_xrDestroyPassthroughFB>("xrDestroyPassthroughFB"),
                      session, info);

    auto of_layer = blank<XrPassthroughLayerCreateInfoFB>();
    of_layer.passthrough = cameras_.get();
    of_layer.flags = XR_PASSTHROUGH_IS_RUNNING_AT_CREATION_BIT_FB;
    of_layer.purpose = XR_PASSTHROUGH_LAYER_PURPOSE_RECONSTRUCTION_FB;
    layer_ =
        create("xrCreatePassthroughLayerFB",
               runtime.function<PFN_xrCreatePassthroughLayerFB>("xrCreatePassthroughLayerFB"),
               runtime.function<PFN_xrDestroyPassthroughLayerFB>("xrDestroyPassthroughLayerFB"),
               session, of_layer);

    submitted_.flags = XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT;
    submitted_.layerHandle = layer_.get();
}

}  // namespace troupe::openxr
