#pragma once

#include "gamepads.hpp"
#include "input_queue.hpp"
#include "platform/context.hpp"

#include <memory>
#include <optional>

namespace troupe::platform {

/// Wraps all of Troupe's use of GLFW.
class GlfwWindow final : public Context {
public:
    /// Throws `PlatformError`.
    GlfwWindow(const WindowOptions& options, bool visible);
    ~GlfwWindow() override;

    [[nodiscard]] Loader loader() const override;

    /// Like `Window::poll_with_text`.
    [[nodiscard]] std::vector<Window::EventOrText> poll();
    /// Returns whether the window was exposed, so that its contents must be presented again.
    [[nodiscard]] bool wait(double seconds);
    void swap_buffers(bool wait);
    void capture_mouse(bool captured);
    [[nodiscard]] bool is_open() const;
    void set_open(bool open);
    void set_title(const std::string& title);
    [[nodiscard]] std::string clipboard() const;
    void set_clipboard(const std::string& text);
    [[nodiscard]] std::string key_name(Button key) const;
    [[nodiscard]] float content_scale() const;

private:
    /// Keeps GLFW initialised while any window lives.
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library();
    };

    bool bind() noexcept override;
    void unbind() noexcept override;
    void listen();

    Library library_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> handle_;
    InputQueue input_;
    Gamepads gamepads_;
    glm::ivec2 reported_size_{0};
    std::optional<double> last_idle_;
    std::optional<bool> synchronised_;
};

}  // namespace troupe::platform
