#pragma once

// Windows and their events, usable with no other part of Troupe:
//
//     troupe::Window window{{.title = "Hello"}};
//     window.run([&](const troupe::Window::Event& event) {
//         if (std::holds_alternative<troupe::Window::Idle>(event)) {
//             draw();
//         }
//     });

#include <troupe/core/compiler.hpp>
#include <troupe/platform/button.hpp>
#include <troupe/platform/surface.hpp>

#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace troupe {

namespace platform {
class GlfwWindow;
}  // namespace platform

struct WindowOptions {
    std::string title = "Troupe";
    glm::ivec2 size{1280, 720};
    int samples = 4;  ///< Per pixel, or as many as the driver has.
};

/// A surface on the desktop, with its keyboard and mouse. While it has the focus it also hears the
/// gamepads, all as one. Use windows on the main thread only.
class TROUPE_API Window final : public Surface {
public:
    /// The framebuffer has a new size, in pixels. This is also a window's first event.
    struct Resized {
        glm::ivec2 size{0};
    };
    /// Every waiting event has been handled, and it is time to draw.
    struct Idle {
        double seconds = 0;  ///< Since the last `Idle`; 0 for the first.
    };
    /// Each press has exactly one release, and a held key does not repeat.
    struct ButtonChanged {
        Button button{};
        bool pressed = false;
        bool cancelled = false;  ///< Released by a loss of focus, or by unplugging.
    };
    /// As the gamepad reports it, with no dead zone.
    struct AxisChanged {
        PadAxis axis{};
        float value = 0;
        bool cancelled = false;  ///< Let go by a loss of focus, or by unplugging.
    };
    /// In the framebuffer's pixels, from its top left corner.
    struct PointerMoved {
        glm::vec2 position{0};
        glm::vec2 delta{0};
    };
    /// In notches of the wheel; positive `y` is away from the user.
    struct Scrolled {
        glm::vec2 delta{0};
    };
    struct FocusChanged {
        bool focused = false;
    };
    using Event = std::variant<Resized, Idle, ButtonChanged, AxisChanged, PointerMoved, Scrolled,
                               FocusChanged>;
    /// A character, by the user's keyboard layout. A held key repeats it.
    struct Typed {
        char32_t character = 0;
    };
    using EventOrText = std::variant<Event, Typed>;

    /// Throws `PlatformError`.
    explicit Window(const WindowOptions& options = {});

    /// The event loop: `poll`, hand over each event, `present`, until the window is closed.
    /// An exception from `handle` ends the loop and passes through.
    void run(const std::function<void(const Event&)>& handle);

    /// For a loop of your own, or several windows: the events since the last call, oldest first and
    /// ending with one `Idle`. Makes the window current.
    [[nodiscard]] std::vector<Event> poll();
    /// The same, with what was typed in its place among the events.
    [[nodiscard]] std::vector<EventOrText> poll_with_text();
    /// For a loop that draws only on demand: sleeps until the keyboard, the mouse or the desktop
    /// has something to say, or for that long at most. A window that is uncovered is shown again.
    void wait(double seconds);

    /// Shows what has been drawn, and waits for the display.
    void present();
    /// Shows an sRGB framebuffer of one sample a pixel instead, scaled to fit, and does not wait.
    void mirror(Framebuffer picture);

    /// A captured mouse is hidden and never meets an edge: `PointerMoved::position` is unbounded.
    /// Give the user a way to free it.
    void capture_mouse(bool captured);

    /// False once the user or `close` has asked for it to close. It stays up until destroyed.
    [[nodiscard]] bool is_open() const;
    void close();
    /// Refuses a request to close, so that `is_open` is true again.
    void keep_open();

    void set_title(const std::string& title);
    /// The desktop's, as UTF-8. Empty if it holds no text.
    [[nodiscard]] std::string clipboard() const;
    void set_clipboard(const std::string& text);
    /// What a key types by the user's layout, such as "z". Empty for one that types nothing.
    [[nodiscard]] std::string key_name(Button key) const;
    /// How much larger than usual the desktop wants text and controls, such as 2.
    [[nodiscard]] float content_scale() const;

private:
    [[nodiscard]] platform::GlfwWindow& native() const;

    int samples_;
};

}  // namespace troupe
