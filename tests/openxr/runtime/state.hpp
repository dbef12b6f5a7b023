#pragma once

// All that the runtime knows. It has one instance and one session at a time, on one thread.

#include "script.hpp"
// X11's macros would break the header above.
#include "api.hpp"

#include <array>
#include <cstring>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

namespace test_runtime {

inline constexpr XrSystemId system_id = 42;

struct Session {
    XrSession handle = XR_NULL_HANDLE;
    /// "glx", "egl" or "headless".
    std::string binding{};
    XrSessionState state = XR_SESSION_STATE_UNKNOWN;
    /// The last one that the application has polled.
    XrSessionState told = XR_SESSION_STATE_UNKNOWN;
    bool running = false;
    bool leaving = false;
    /// The application has been warned that the instance will be lost.
    bool doomed = false;
    bool drained = true;
    bool waited = false;
    bool begun = false;
    bool should_render = false;
    bool attached = false;
    int timeouts = 0;
    /// The script's devices as the last `xrSyncActions` found them, and the one before.
    Json synced = Json::object();
    Json synced_before = Json::object();
    std::set<XrActionSet> active_sets{};
    /// By user path.
    std::map<std::string, std::string> profiles{};

    [[nodiscard]] bool headless() const { return binding == "headless"; }
};

struct Space {
    /// The script's name for a reference space, or empty for an action's.
    std::string reference{};
    XrAction action = XR_NULL_HANDLE;
    XrPath subaction = XR_NULL_PATH;
    XrPosef offset{};
};

class Texture {
public:
    explicit Texture(const XrSwapchainCreateInfo& info);
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;
    ~Texture();

    [[nodiscard]] GLuint id() const { return id_; }

private:
    GLuint id_ = 0;
};

struct Swapchain {
    XrSwapchainCreateInfo info{};
    std::vector<std::unique_ptr<Texture>> images{};
    std::uint32_t next = 0;
    std::deque<std::uint32_t> acquired{};
    bool ready = false;
    std::optional<std::uint32_t> released{};

    [[nodiscard]] bool holds_depth() const;
};

struct ActionSet {
    std::string name{};
    std::string title{};
    bool attached = false;
};

struct Action {
    XrActionSet set = XR_NULL_HANDLE;
    std::string name{};
    std::string title{};
    XrActionType type{};
    std::set<XrPath> subactions{};
};

/// An action, and one component of one device that drives it.
struct Binding {
    XrAction action = XR_NULL_HANDLE;
    std::string user{};
    std::string component{};
};

struct Runtime {
    Script script{};
    /// Counts from 1. It is 0 until a session first begins.
    std::int64_t frame = 0;
    /// The frame whose events were last queued.
    std::int64_t staged = 0;
    /// What every call returns from now on, if it is an error.
    XrResult loss = XR_SUCCESS;
    /// The call that the script has chosen to bring a loss, with that loss.
    std::optional<std::pair<std::string, XrResult>> coming_loss{};

    XrInstance instance = XR_NULL_HANDLE;
    std::set<std::string> extensions{};
    std::string form_factor{};
    bool asked_requirements = false;
    std::vector<std::string> paths{};
    std::deque<XrEventDataBuffer> events{};
    std::optional<Session> session{};

    std::map<XrSpace, Space> spaces{};
    std::map<XrSwapchain, Swapchain> swapchains{};
    std::map<XrHandTrackerEXT, std::string> hand_trackers{};
    /// For each, whether it shows the room.
    std::map<XrPassthroughFB, bool> cameras{};
    std::map<XrPassthroughLayerFB, bool> camera_layers{};
    std::map<XrActionSet, ActionSet> action_sets{};
    std::map<XrAction, Action> actions{};
    /// By profile.
    std::map<std::string, std::vector<Binding>> bindings{};

    [[nodiscard]] XrViewConfigurationType view_configuration() const {
        return form_factor == "hand_held" ? XR_VIEW_CONFIGURATION_TYPE_PRIMARY_MONO
                                          : XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO;
    }
    [[nodiscard]] std::uint32_t view_count() const { return form_factor == "hand_held" ? 1 : 2; }

    template <class Event>
    void queue(const Event& event) {
        std::memcpy(&events.emplace_back(), &event, sizeof event);
    }
};

Runtime& runtime();

// instance.cpp
/// Whether it could be one level of a path.
bool is_name(const std::string& text);
XrPath path_of(const std::string& text);
const std::string& text_of(XrPath path);
void require_system(XrSystemId system);
void require_views(XrViewConfigurationType type);
std::string name_of(XrEnvironmentBlendMode mode);

// session.cpp
/// Queues what the script has for the frame after this one.
void stage_next_frame();
void forget_session();
void require_running();
void require_context();
void leave_gl_error();

// swapchains.cpp
/// Checks a part of an image that a layer names, and says what it is, with its pixels if asked.
Json inspect(const XrSwapchainSubImage& image, bool depth, bool with_pixels);

// spaces.cpp
void require_pose(const XrPosef& pose);
XrReferenceSpaceType reference_space_named(const std::string& name);

// input.cpp
/// The script's name for the device at a user path: "left" for "/user/hand/left".
std::string device_of(const std::string& user);
void require_action(XrAction handle, XrActionType type, XrPath subaction);
/// The bindings that drive an action since the last sync. With none, it is inactive.
std::vector<Binding> sources_of(XrAction action, XrPath subaction);

}  // namespace test_runtime
