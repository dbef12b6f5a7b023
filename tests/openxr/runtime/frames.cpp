// Waiting for, beginning and ending a frame, and what is wrong with its layers. Nothing sleeps.

#include "calls.hpp"

namespace test_runtime {
namespace {

Session& framed_session() {
    require_running();
    if (runtime().session->headless()) {
        complain(Rule::headless, "a headless session made a frame call");
    }
    return *runtime().session;
}

XrResult wait_frame(XrSession /*session*/, const XrFrameWaitInfo* /*info*/, XrFrameState* frame) {
    Session& session = framed_session();
    require(!session.waited, XR_ERROR_CALL_ORDER_INVALID, Rule::frame_order,
            "a second wait would block until the first one's frame begins");
    if (!std::exchange(session.drained, false)) {
        complain(Rule::lifecycle, "the events were not drained since the last frame");
    }
    session.waited = true;
    session.should_render =
        session.state == XR_SESSION_STATE_VISIBLE || session.state == XR_SESSION_STATE_FOCUSED;
    frame->predictedDisplayTime = runtime().script.time_of(++runtime().frame);
    frame->predictedDisplayPeriod = runtime().script.period();
    frame->shouldRender = session.should_render;
    return XR_SUCCESS;
}

XrResult begin_frame(XrSession /*session*/, const XrFrameBeginInfo* /*info*/) {
    Session& session = framed_session();
    require(std::exchange(session.waited, false), XR_ERROR_CALL_ORDER_INVALID, Rule::frame_order,
            "no xrWaitFrame came before it");
    if (std::exchange(session.begun, true)) {
        complain(Rule::frame_order, "the frame before was never ended");
        return XR_FRAME_DISCARDED;
    }
    return XR_SUCCESS;
}

Json inspect(const XrCompositionLayerDepthInfoKHR& depth, bool with_pixels) {
    require(runtime().extensions.contains("XR_KHR_composition_layer_depth") &&
                depth.minDepth >= 0 && depth.minDepth < depth.maxDepth && depth.maxDepth <= 1 &&
                depth.nearZ >= 0 && depth.farZ >= 0 && depth.nearZ != depth.farZ,
            XR_ERROR_VALIDATION_FAILURE, Rule::other, "depth lacks its extension or its ranges");
    Json facts = test_runtime::inspect(depth.subImage, true, with_pixels);
    facts["near"] = depth.nearZ;
    facts["far"] = depth.farZ;
    return facts;
}

Json inspect(const XrCompositionLayerProjectionView& view) {
    check(&view);
    require_pose(view.pose);
    const bool with_pixels = runtime().script.at(runtime().frame).value("capture", false);
    const auto& [x, y, z] = view.pose.position;
    Json facts{
        {"position", {x, y, z}},
        {"fov", {view.fov.angleLeft, view.fov.angleRight, view.fov.angleUp, view.fov.angleDown}},
        {"color", test_runtime::inspect(view.subImage, false, with_pixels)},
    };
    if (const auto* depth = chained<XrCompositionLayerDepthInfoKHR>(view.next)) {
        facts["depth"] = inspect(*depth, with_pixels);
    }
    return facts;
}

Json inspect(const XrCompositionLayerBaseHeader* header) {
    if (header != nullptr && header->type == XR_TYPE_COMPOSITION_LAYER_PASSTHROUGH_FB) {
        const auto found = runtime().camera_layers.find(
            reinterpret_cast<const XrCompositionLayerPassthroughFB*>(header)->layerHandle);
        require(found != runtime().camera_layers.end(), XR_ERROR_HANDLE_INVALID, Rule::other,
                "no such layer of pass-through");
        return {{"shows_room", found->second}};
    }
    require(header != nullptr && header->type == XR_TYPE_COMPOSITION_LAYER_PROJECTION,
            XR_ERROR_LAYER_INVALID, Rule::structs, "a layer is not a projection");
    const auto& layer = *reinterpret_cast<const XrCompositionLayerProjection*>(header);
    check(layer.space);
    require(layer.viewCount == runtime().view_count(), XR_ERROR_VALIDATION_FAILURE, Rule::other,
            "a layer has the wrong number of views");
    Json facts{
        {"space", runtime().spaces.at(layer.space).reference},
        {"blended", (layer.layerFlags & XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT) != 0},
        {"premultiplied", (layer.layerFlags & XR_COMPOSITION_LAYER_UNPREMULTIPLIED_ALPHA_BIT) == 0},
    };
    for (const XrCompositionLayerProjectionView& view : std::span{layer.views, layer.viewCount}) {
        facts["views"].push_back(inspect(view));
    }
    return facts;
}

XrResult end_frame(XrSession /*session*/, const XrFrameEndInfo* info) {
    Session& session = framed_session();
    require(session.begun, XR_ERROR_CALL_ORDER_INVALID, Rule::frame_order, "no frame has begun");
    require(info->displayTime == runtime().script.time_of(runtime().frame), XR_ERROR_TIME_INVALID,
            Rule::poses, "this is not the predicted display time");
    const std::string blend = name_of(info->environmentBlendMode);
    require(runtime().script.offers("blend_modes", blend),
            XR_ERROR_ENVIRONMENT_BLEND_MODE_UNSUPPORTED, Rule::other, blend);
    Json layers = Json::array();
    for (const auto* layer : std::span{info->layers, info->layerCount}) {
        layers.push_back(inspect(layer));
    }
    if (!session.should_render && !layers.empty()) {
        complain(Rule::frame_order, "shouldRender was false, and there are layers");
    }
    if (layers.dump().find("depth") != std::string::npos &&
        runtime().script.offers("quirks", "refuses_depth_layers")) {
        return XR_ERROR_LAYER_INVALID;
    }
    if (!session.headless()) {
        leave_gl_error();
    }
    note("frame", {{"blend", blend}, {"layers", std::move(layers)}});
    session.begun = false;
    stage_next_frame();
    return XR_SUCCESS;
}

}  // namespace

std::vector<Function> frame_functions() {
    return {
        OFFER(xrWaitFrame, wait_frame),
        OFFER(xrBeginFrame, begin_frame),
        OFFER(xrEndFrame, end_frame),
    };
}

}  // namespace test_runtime
