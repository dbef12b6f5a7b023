#include <troupe/platform/window.hpp>

#include "glfw_window.hpp"
#include "platform/render_target.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <array>

namespace troupe {

Window::Window(const WindowOptions& options)
    : Surface{std::make_unique<platform::GlfwWindow>(options, true), options.size, options.samples},
      samples_{options.samples} {}

void Window::run(const std::function<void(const Event&)>& handle) {
    while (is_open()) {
        for (const Event& event : poll()) {
            handle(event);
        }
        present();
    }
}

std::vector<Window::Event> Window::poll() {
    return platform::without_text(poll_with_text());
}

std::vector<Window::EventOrText> Window::poll_with_text() {
    std::vector<EventOrText> events = native().poll();
    make_current();
    const auto* resized = std::get_if<Resized>(std::get_if<Event>(&events.front()));
    if (resized != nullptr && resized->size != framebuffer().size) {
        target_ = std::make_unique<platform::RenderTarget>(resized->size, samples_);
    }
    return events;
}

void Window::wait(double seconds) {
    if (native().wait(seconds)) {
        present();
    }
}

void Window::present() {
    make_current();
    target_->copy_to_window();
    native().swap_buffers(true);
}

void Window::mirror(Framebuffer picture) {
    make_current();
    const glm::vec2 room{framebuffer().size};
    const glm::vec2 scales = room / glm::vec2{picture.size};
    const glm::ivec2 size{glm::round(glm::vec2{picture.size} * std::min(scales.x, scales.y))};
    const glm::ivec2 corner = (framebuffer().size - size) / 2;

    glDisable(GL_FRAMEBUFFER_SRGB);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture.id);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    constexpr std::array<float, 4> black{0, 0, 0, 1};
    glClearBufferfv(GL_COLOR, 0, black.data());
    glBlitFramebuffer(0, 0, picture.size.x, picture.size.y, corner.x, corner.y, corner.x + size.x,
                      corner.y + size.y, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    target_->bind();
    native().swap_buffers(false);
}

void Window::capture_mouse(bool captured) {
    native().capture_mouse(captured);
}

bool Window::is_open() const {
    return native().is_open();
}

void Window::close() {
    native().set_open(false);
}

void Window::keep_open() {
    native().set_open(true);
}

void Window::set_title(const std::string& title) {
    native().set_title(title);
}

std::string Window::clipboard() const {
    return native().clipboard();
}

void Window::set_clipboard(const std::string& text) {
    native().set_clipboard(text);
}

std::string Window::key_name(Button key) const {
    return native().key_name(key);
}

float Window::content_scale() const {
    return native().content_scale();
}

platform::GlfwWindow& Window::native() const {
    return static_cast<platform::GlfwWindow&>(*context_);
}

}  // namespace troupe
