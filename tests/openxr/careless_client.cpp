// An application that makes each mistake once, and then does the thing properly. It prints the
// result of each mistake, so that the suite can show that the runtime and the layer find faults.

#include "runtime/api.hpp"

#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <utility>

namespace {

using test_runtime::blank;
using test_runtime::name_of;

constexpr XrPosef identity{{0, 0, 0, 1}, {0, 0, 0}};

void wrong(const char* mistake, XrResult result) {
    std::cout << mistake << ": " << name_of(result) << '\n';
}

void right(XrResult result, int line = __builtin_LINE()) {
    if (result != XR_SUCCESS) {
        std::cerr << "line " << line << ": " << name_of(result) << '\n';
        std::exit(1);
    }
}

/// The script is in runtime_test.py.
class Client {
public:
    Client() {
        const std::array extensions{"XR_KHR_opengl_enable", "XR_MND_headless"};
        auto info = blank<XrInstanceCreateInfo>();
        info.applicationInfo = {"careless", 1, "", 1, XR_CURRENT_API_VERSION};
        info.enabledExtensionCount = extensions.size();
        info.enabledExtensionNames = extensions.data();
        right(xrCreateInstance(&info, &instance_));
    }

    void find_system() {
        XrSystemGetInfo info{XR_TYPE_UNKNOWN, nullptr, XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
        wrong("an input with no type", xrGetSystem(instance_, &info, &system_));
        info.type = XR_TYPE_SYSTEM_GET_INFO;
        right(xrGetSystem(instance_, &info, &system_));
    }

    void create_session() {
        XrSystemProperties properties{};
        wrong("an output with no type", xrGetSystemProperties(instance_, system_, &properties));

        auto binding = make_context();
        const XrSessionCreateInfo info{XR_TYPE_SESSION_CREATE_INFO, &binding, 0, system_};
        wrong("no requirements", xrCreateSession(instance_, &info, &session_));
        PFN_xrVoidFunction ask = nullptr;
        right(xrGetInstanceProcAddr(instance_, "xrGetOpenGLGraphicsRequirementsKHR", &ask));
        auto needs = blank<XrGraphicsRequirementsOpenGLKHR>();
        right(reinterpret_cast<PFN_xrGetOpenGLGraphicsRequirementsKHR>(ask)(instance_, system_,
                                                                            &needs));
        GLXFBConfig config = std::exchange(binding.glxFBConfig, nullptr);
        wrong("half a binding", xrCreateSession(instance_, &info, &session_));
        binding.glxFBConfig = config;
        right(xrCreateSession(instance_, &info, &session_));
    }

    void bind_actions() {
        XrActionSetCreateInfo set{XR_TYPE_ACTION_SET_CREATE_INFO, nullptr, "set", "Set", 0};
        right(xrCreateActionSet(instance_, &set, &set_));
        wrong("a capital in a name", create_action("Fire"));
        right(create_action("fire"));
        wrong("a name used twice", create_action("fire"));

        const char* touch = "/interaction_profiles/oculus/touch_controller";
        wrong("Touch's trigger click", suggest(touch, "/user/hand/left/input/trigger/click"));
        wrong("Touch's left a", suggest(touch, "/user/hand/left/input/a/click"));
        wrong("HP with no extension", suggest("/interaction_profiles/hp/mixed_reality_controller",
                                              "/user/hand/left/input/x/click"));
        right(suggest(touch, "/user/hand/left/input/x/click"));

        wrong("a sync before the attach", sync());
        const XrSessionActionSetsAttachInfo attach{XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, nullptr,
                                                   1, &set_};
        right(xrAttachSessionActionSets(session_, &attach));
        wrong("a second attach", xrAttachSessionActionSets(session_, &attach));
        wrong("a late action", create_action("late"));
        wrong("a late binding", suggest(touch, "/user/hand/left/input/y/click"));
    }

    void begin() {
        wrong("a wait before the begin", wait());
        wrong("a begin before READY", begin_session());
        drain();
        right(begin_session());
        wrong("a second begin", begin_session());
        wrong("an end before STOPPING", xrEndSession(session_));
    }

    void first_frame() {
        wrong("a frame with no wait", xrBeginFrame(session_, nullptr));
        right(wait());
        wrong("a second wait", wait());
        wrong("an end with no begin", end_frame());
        right(xrBeginFrame(session_, nullptr));

        const XrReferenceSpaceCreateInfo local{XR_TYPE_REFERENCE_SPACE_CREATE_INFO, nullptr,
                                               XR_REFERENCE_SPACE_TYPE_LOCAL, identity};
        right(xrCreateReferenceSpace(session_, &local, &space_));
        auto location = blank<XrSpaceLocation>();
        wrong("time 0", xrLocateSpace(space_, space_, 0, &location));
        wrong("another time",
              xrLocateSpace(space_, space_, frame_.predictedDisplayTime - 1, &location));

        wrong("a linear swapchain", create_swapchain(GL_RGBA8));
        right(create_swapchain(GL_SRGB8_ALPHA8));
        wrong("a wait with no acquire", wait_image());
        right(acquire_image());
        wrong("a layer with no image", end_frame(&identity));
        wrong("a release with no wait", xrReleaseSwapchainImage(swapchain_, nullptr));
        right(wait_image());
        right(xrReleaseSwapchainImage(swapchain_, nullptr));
        const XrPosef untracked{};
        wrong("an invalid view", end_frame(&untracked));
        wrong("layers that were not wanted", end_frame(&identity));
    }

    void later_frames() {
        wrong("events left waiting", wait());
        right(xrBeginFrame(session_, nullptr));
        right(acquire_image());
        wrong("a slow image", wait_image());
        wrong("a release after a timeout", xrReleaseSwapchainImage(swapchain_, nullptr));
        right(sync());
        print_button("with focus");
        right(end_frame());

        drain();
        right(wait());
        right(xrBeginFrame(session_, nullptr));
        wrong("a sync with no focus", sync());
        print_button("with no focus");
        drain();
        right(wait());
        wrong("a frame left open", xrBeginFrame(session_, nullptr));
        wrong("leaving without a word", xrDestroySession(session_));
        wrong("a stale handle", xrDestroySpace(space_));
    }

    void go_headless() {
        const XrSessionCreateInfo info{XR_TYPE_SESSION_CREATE_INFO, nullptr, 0, system_};
        right(xrCreateSession(instance_, &info, &session_));
        drain();
        right(begin_session());
        wrong("a headless frame", wait());
        drain();
        wrong("a lost instance", sync());
        for (int call = 0; call < 100; ++call) {
            sync();
        }
        right(xrDestroyInstance(instance_));
    }

private:
    static XrGraphicsBindingOpenGLXlibKHR make_context() {
        auto binding = blank<XrGraphicsBindingOpenGLXlibKHR>();
        Display* display = binding.xDisplay = XOpenDisplay(nullptr);
        const std::array<int, 3> wishes{GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT | GLX_WINDOW_BIT, 0};
        const std::array<int, 5> size{GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, 0};
        int number = 0;
        GLXFBConfig* configs = glXChooseFBConfig(display, 0, wishes.data(), &number);
        GLXFBConfig config = binding.glxFBConfig = *configs;
        XFree(static_cast<void*>(configs));
        glXGetFBConfigAttrib(display, config, GLX_VISUAL_ID, &number);
        binding.visualid = static_cast<std::uint32_t>(number);
        binding.glxDrawable = glXCreatePbuffer(display, config, size.data());
        binding.glxContext = glXCreateNewContext(display, config, GLX_RGBA_TYPE, nullptr, 1);
        glXMakeCurrent(display, binding.glxDrawable, binding.glxContext);
        return binding;
    }

    XrResult create_action(const char* name) {
        auto info = blank<XrActionCreateInfo>();
        std::memcpy(info.actionName, name, std::strlen(name) + 1);
        std::memcpy(info.localizedActionName, name, std::strlen(name) + 1);
        info.actionType = XR_ACTION_TYPE_BOOLEAN_INPUT;
        return xrCreateAction(set_, &info, &action_);
    }

    XrResult suggest(const char* profile, const char* path) {
        XrActionSuggestedBinding binding{action_, XR_NULL_PATH};
        XrInteractionProfileSuggestedBinding info{XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING,
                                                  nullptr, XR_NULL_PATH, 1, &binding};
        right(xrStringToPath(instance_, profile, &info.interactionProfile));
        right(xrStringToPath(instance_, path, &binding.binding));
        return xrSuggestInteractionProfileBindings(instance_, &info);
    }

    XrResult sync() {
        const XrActiveActionSet active{set_, XR_NULL_PATH};
        const XrActionsSyncInfo info{XR_TYPE_ACTIONS_SYNC_INFO, nullptr, 1, &active};
        return xrSyncActions(session_, &info);
    }

    void print_button(const char* when) {
        const XrActionStateGetInfo info{XR_TYPE_ACTION_STATE_GET_INFO, nullptr, action_, 0};
        auto state = blank<XrActionStateBoolean>();
        right(xrGetActionStateBoolean(session_, &info, &state));
        std::cout << "a held button " << when << ": active " << state.isActive << ", down "
                  << state.currentState << ", changed " << state.changedSinceLastSync << '\n';
    }

    void drain() {
        auto event = blank<XrEventDataBuffer>();
        while (xrPollEvent(instance_, &event) == XR_SUCCESS) {
            event = blank<XrEventDataBuffer>();
        }
    }

    XrResult begin_session() {
        const XrSessionBeginInfo info{XR_TYPE_SESSION_BEGIN_INFO, nullptr,
                                      XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
        return xrBeginSession(session_, &info);
    }

    XrResult wait() { return xrWaitFrame(session_, nullptr, &frame_); }

    XrResult create_swapchain(std::int64_t format) {
        const XrSwapchainCreateInfo info{XR_TYPE_SWAPCHAIN_CREATE_INFO,
                                         nullptr,
                                         0,
                                         XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT,
                                         format,
                                         1,
                                         4,
                                         4,
                                         1,
                                         1,
                                         1};
        return xrCreateSwapchain(session_, &info, &swapchain_);
    }

    XrResult acquire_image() {
        std::uint32_t index = 0;
        return xrAcquireSwapchainImage(swapchain_, nullptr, &index);
    }

    XrResult wait_image() {
        const XrSwapchainImageWaitInfo info{XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO, nullptr, 1};
        return xrWaitSwapchainImage(swapchain_, &info);
    }

    /// With a pose, it submits a layer.
    XrResult end_frame(const XrPosef* pose = nullptr) {
        const XrCompositionLayerProjectionView view{XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW,
                                                    nullptr,
                                                    pose != nullptr ? *pose : identity,
                                                    {-1, 1, 1, -1},
                                                    {swapchain_, {{0, 0}, {4, 4}}, 0}};
        const std::array views{view, view};
        const XrCompositionLayerProjection layer{
            XR_TYPE_COMPOSITION_LAYER_PROJECTION, nullptr, 0, space_, 2, views.data()};
        const auto* header = reinterpret_cast<const XrCompositionLayerBaseHeader*>(&layer);
        const XrFrameEndInfo info{XR_TYPE_FRAME_END_INFO,      nullptr,
                                  frame_.predictedDisplayTime, XR_ENVIRONMENT_BLEND_MODE_OPAQUE,
                                  pose != nullptr ? 1U : 0U,   &header};
        return xrEndFrame(session_, &info);
    }

    XrInstance instance_ = XR_NULL_HANDLE;
    XrSystemId system_ = XR_NULL_SYSTEM_ID;
    XrSession session_ = XR_NULL_HANDLE;
    XrActionSet set_ = XR_NULL_HANDLE;
    XrAction action_ = XR_NULL_HANDLE;
    XrSpace space_ = XR_NULL_HANDLE;
    XrSwapchain swapchain_ = XR_NULL_HANDLE;
    XrFrameState frame_ = blank<XrFrameState>();
};

}  // namespace

/// With any argument, it stops after its first mistake.
int main(int argc, char** /*argv*/) {
    Client client;
    client.find_system();
    if (argc == 1) {
        client.create_session();
        client.bind_actions();
        client.begin();
        client.first_frame();
        client.later_frames();
        client.go_headless();
    }
}
