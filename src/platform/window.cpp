#include <troupe/platform/window.hpp>

#include "glfw_window.hpp"
#include "render_target.hpp"

namespace troupe {
namespace {

std::unique_ptr<platform::Context> open(const WindowOptions& options) {
    // GLFW tries its new context out, which fails while one of EGL's holds the thread.
    if (platform::Context* current = platform::Context::current()) {
        current->release();
    }
    return std::make_unique<platform::GlfwWindow>(options);
}

}  // namespace

Window::Window(const WindowOptions& options)
    : Surface{open(options), options.size, options.samples}, samples_{options.samples} {}

void Window::run(const std::function<void(const Event&)>& handle) {
    while (is_open()) {
        for (const Event& event : poll()) {
            handle(event);
        }
        present();
    }
}

std::vector<Window::Event> Window::poll() {
    std::vector<Event> events = native().poll();
    make_current();
    const auto* resized = std::get_if<Resized>(&events.front());
    if (resized != nullptr && resized->size != framebuffer().size) {
        target_ = std::make_unique<platform::RenderTarget>(resized->size, samples_);
    }
    return events;
}

void Window::present() {
    make_current();
    target_->copy_to_window();
    native().swap_buffers();
}

void Window::capture_mouse(bool captured) {
    native().capture_mouse(captured);
}

bool Window::is_open() const {
    return native().is_open();
}

void Window::close() {
    native().close();
}

platform::GlfwWindow& Window::native() const {
    return static_cast<platform::GlfwWindow&>(*context_);
}

}  // namespace troupe
