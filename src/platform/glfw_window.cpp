#include "glfw_window.hpp"

#include "glfw_buttons.hpp"

#include <GLFW/glfw3.h>
#include <fmt/core.h>
#include <glm/common.hpp>

#include <chrono>
#include <cstdlib>
#include <thread>

namespace troupe::platform {
namespace {

int windows_alive = 0;

/// These stop the loop from spinning when a swap does not wait for vsync, as when minimised.
constexpr double shortest_frame = 1.0 / 500;
constexpr double shortest_minimised_frame = 1.0 / 60;
/// GLFW does not accept an infinite timeout.
constexpr double longest_wait = 86400;

[[noreturn]] void fail_to_open() {
    const char* reason = nullptr;
    glfwGetError(&reason);
    throw PlatformError{
        fmt::format("cannot open a window: {}", reason != nullptr ? reason : "no reason given")};
}

GLFWwindow* open(const WindowOptions& options, bool visible) {
    // GLFW makes its new context current to test it, which fails while an EGL context is current.
    if (Context* current = Context::current()) {
        current->release();
    }
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    for (const int minor : gl_minor_versions) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
        if (GLFWwindow* handle = glfwCreateWindow(options.size.x, options.size.y,
                                                  options.title.c_str(), nullptr, nullptr)) {
            return handle;
        }
    }
    fail_to_open();
}

InputQueue& input_of(GLFWwindow* handle) {
    return *static_cast<InputQueue*>(glfwGetWindowUserPointer(handle));
}

/// Returns at least 1x1, although a minimised window has a size of zero.
glm::ivec2 measure(void (*get_size)(GLFWwindow*, int*, int*), GLFWwindow* handle) {
    glm::ivec2 size{0};
    get_size(handle, &size.x, &size.y);
    return glm::max(size, 1);
}

void on_button(GLFWwindow* handle, std::optional<Button> button, int action) {
    if (button && action != GLFW_REPEAT) {
        input_of(handle).button(*button, action == GLFW_PRESS);
    }
}

void on_pointer(GLFWwindow* handle, double x, double y) {
    const glm::vec2 pixels_per_point = glm::vec2{measure(glfwGetFramebufferSize, handle)} /
                                       glm::vec2{measure(glfwGetWindowSize, handle)};
    input_of(handle).pointer(glm::vec2{x, y} * pixels_per_point);
}

}  // namespace

GlfwWindow::Library::Library() {
#ifdef GLFW_PLATFORM
    // GLFW 3.4 would try Wayland first, where OpenXR cannot share the context.
    const bool only_wayland =
        std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") != nullptr;
    const bool x11 = !only_wayland && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE;
    glfwInitHint(GLFW_PLATFORM, x11 ? GLFW_PLATFORM_X11 : GLFW_ANY_PLATFORM);
#endif
    if (windows_alive == 0 && glfwInit() == GLFW_FALSE) {
        fail_to_open();
    }
    ++windows_alive;
}

GlfwWindow::Library::~Library() {
    if (--windows_alive == 0) {
        glfwTerminate();
    }
}

GlfwWindow::GlfwWindow(const WindowOptions& options, bool visible)
    : handle_{open(options, visible), glfwDestroyWindow} {
    listen();
    if (glfwGetWindowAttrib(handle_.get(), GLFW_FOCUSED) == GLFW_TRUE) {
        input_.assume_focus();
    }
}

GlfwWindow::~GlfwWindow() {
    release();
}

Context::Loader GlfwWindow::loader() const {
    return glfwGetProcAddress;
}

void GlfwWindow::listen() {
    GLFWwindow* const window = handle_.get();
    glfwSetWindowUserPointer(window, &input_);
    glfwSetKeyCallback(window, [](GLFWwindow* handle, int key, int, int action, int) {
        on_button(handle, button_of_key(key), action);
    });
    glfwSetCharCallback(
        window, [](GLFWwindow* handle, unsigned character) { input_of(handle).type(character); });
    glfwSetWindowRefreshCallback(window,
                                 [](GLFWwindow* handle) { input_of(handle).mark_exposed(); });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* handle, int button, int action, int) {
        on_button(handle, button_of_mouse(button), action);
    });
    glfwSetCursorPosCallback(window, on_pointer);
    glfwSetCursorEnterCallback(window, [](GLFWwindow* handle, int entered) {
        if (entered == GLFW_FALSE) {
            input_of(handle).pointer_left();
        }
    });
    glfwSetScrollCallback(
        window, [](GLFWwindow* handle, double x, double y) { input_of(handle).scroll({x, y}); });
    glfwSetWindowFocusCallback(window, [](GLFWwindow* handle, int focused) {
        input_of(handle).focus(focused == GLFW_TRUE);
    });
}

std::vector<Window::EventOrText> GlfwWindow::poll() {
    glfwPollEvents();
    gamepads_.report(Gamepads::read(), input_);
    std::vector<Window::EventOrText> events = input_.take_with_text();
    if (const glm::ivec2 size = measure(glfwGetFramebufferSize, handle_.get());
        size != reported_size_) {
        reported_size_ = size;
        events.insert(events.begin(), Window::Resized{.size = size});
    }
    const double now = glfwGetTime();
    events.emplace_back(Window::Idle{.seconds = now - last_idle_.value_or(now)});
    last_idle_ = now;
    return events;
}

bool GlfwWindow::wait(double seconds) {
    if (input_.empty() && seconds > 0) {
        glfwWaitEventsTimeout(std::min(seconds, longest_wait));
    }
    return input_.take_exposed();
}

void GlfwWindow::swap_buffers(bool wait) {
    if (std::exchange(synchronised_, wait) != wait) {
        glfwSwapInterval(wait ? 1 : 0);
    }
    glfwSwapBuffers(handle_.get());
    if (!wait) {
        return;
    }

    const bool minimised = glfwGetWindowAttrib(handle_.get(), GLFW_ICONIFIED) == GLFW_TRUE;
    const double due =
        last_idle_.value_or(0) + (minimised ? shortest_minimised_frame : shortest_frame);
    std::this_thread::sleep_for(std::chrono::duration<double>{due - glfwGetTime()});
}

void GlfwWindow::capture_mouse(bool captured) {
    GLFWwindow* const window = handle_.get();
    const int mode = captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL;
    if (glfwGetInputMode(window, GLFW_CURSOR) == mode) {
        return;
    }
    if (glfwRawMouseMotionSupported() == GLFW_TRUE) {
        glfwSetInputMode(window, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    }
    glfwSetInputMode(window, GLFW_CURSOR, mode);
    input_.pointer_left();
}

bool GlfwWindow::is_open() const {
    return glfwWindowShouldClose(handle_.get()) == GLFW_FALSE;
}

void GlfwWindow::set_open(bool open) {
    glfwSetWindowShouldClose(handle_.get(), open ? GLFW_FALSE : GLFW_TRUE);
}

void GlfwWindow::set_title(const std::string& title) {
    glfwSetWindowTitle(handle_.get(), title.c_str());
}

std::string GlfwWindow::clipboard() const {
    const char* text = glfwGetClipboardString(handle_.get());
    return text != nullptr ? text : "";
}

void GlfwWindow::set_clipboard(const std::string& text) {
    glfwSetClipboardString(handle_.get(), text.c_str());
}

std::string GlfwWindow::key_name(Button key) const {
    for (int code = GLFW_KEY_SPACE; code <= GLFW_KEY_LAST; ++code) {
        if (button_of_key(code) == key) {
            const char* name = glfwGetKeyName(code, 0);
            return name != nullptr ? name : "";
        }
    }
    return {};
}

float GlfwWindow::content_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle_.get(), &scale, nullptr);
    return scale;
}

bool GlfwWindow::bind() noexcept {
    if (glfwGetCurrentContext() != handle_.get()) {
        glfwMakeContextCurrent(handle_.get());
    }
    return glfwGetCurrentContext() == handle_.get();
}

void GlfwWindow::unbind() noexcept {
    glfwMakeContextCurrent(nullptr);
}

std::unique_ptr<Context> make_hidden_window_context() {
    return std::make_unique<GlfwWindow>(WindowOptions{.size = {16, 16}}, false);
}

}  // namespace troupe::platform
