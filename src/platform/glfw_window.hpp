#pragma once

#include "context.hpp"
#include "gamepads.hpp"
#include "input_queue.hpp"

#include <memory>
#include <optional>

namespace troupe::platform {

/// All that Troupe asks of GLFW.
class GlfwWindow final : public Context {
public:
    /// Throws `PlatformError`.
    GlfwWindow(const WindowOptions& options, bool visible);
    ~GlfwWindow() override;

    [[nodiscard]] Loader loader() const override;

    /// As `Window::poll`.
    [[nodiscard]] std::vector<Window::Event> poll();
    void swap_buffers(bool wait);
    void capture_mouse(bool captured);
    [[nodiscard]] bool is_open() const;
    void close();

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
