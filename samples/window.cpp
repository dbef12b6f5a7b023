// The platform part alone: a window whose colour follows the mouse, until Escape is pressed.

#include <troupe/platform/gl.hpp>
#include <troupe/platform/window.hpp>

int main() {
    using troupe::Window;
    Window window{{.title = "Move the mouse", .size = {640, 480}}};
    glm::vec2 tint{0.5F};
    window.run([&](const Window::Event& event) {
        if (const auto* moved = std::get_if<Window::PointerMoved>(&event)) {
            tint = moved->position / glm::vec2{window.framebuffer().size};
        } else if (const auto* changed = std::get_if<Window::ButtonChanged>(&event);
                   changed != nullptr && changed->button == troupe::Button::escape) {
            window.close();
        } else if (std::holds_alternative<Window::Idle>(event)) {
            glClearColor(tint.x, 0.2F, tint.y, 1);
            glClear(GL_COLOR_BUFFER_BIT);
        }
    });
}
