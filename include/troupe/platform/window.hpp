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
    int samples = 4;  ///< Samples per pixel, clamped to the driver's maximum.
};

/// A desktop window, with keyboard and mouse input. While it has the focus it also receives gamepad
/// input, with all gamepads merged into one. Use windows on the main thread only.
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
    /// A gamepad axis has moved. The value is raw, with no dead zone.
    struct AxisChanged {
        PadAxis axis{};
        float value = 0;
        bool cancelled = false;  ///< Released by a loss of focus, or by unplugging.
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
    /// A character typed in the user's keyboard layout. A held key repeats the character.
    struct Typed {
        char32_t character = 0;
    };
    using EventOrText = std::variant<Event, Typed>;

    /// Throws `PlatformError`.
    explicit Window(const WindowOptions& options = {});

    /// Runs the event loop until the window is closed: calls `poll`, passes each event to `handle`,
    /// and calls `present`. An exception from `handle` ends the loop and propagates to the caller.
    void run(const std::function<void(const Event&)>& handle);

    /// Returns the events since the last call, oldest first and ending with one `Idle`. Makes the
    /// window current. Use this for a loop of your own, or for several windows.
    [[nodiscard]] std::vector<Event> poll();
    /// Like `poll`, but includes typed characters, in order among the other events.
    [[nodiscard]] std::vector<EventOrText> poll_with_text();
    /// Sleeps until a keyboard, mouse or desktop event arrives, or for `seconds` at most. Presents
    /// the window again if it has been uncovered. Use this in a loop that draws only on demand.
    void wait(double seconds);

    /// Shows the framebuffer in the window, and waits for vsync.
    void present();
    /// Shows a single-sampled sRGB framebuffer instead of the window's own, scaled to fit. Does not
    /// wait for vsync.
    void mirror(Framebuffer picture);

    /// A captured mouse is hidden and does not stop at the screen's edge, so
    /// `PointerMoved::position` is unbounded. Give the user a way to release the mouse.
    void capture_mouse(bool captured);

    /// False once the user or `close` has asked to close the window. The window stays on screen
    /// until it is destroyed.
    [[nodiscard]] bool is_open() const;
    void close();
    /// Refuses a request to close, so that `is_open` is true again.
    void keep_open();

    void set_title(const std::string& title);
    /// The text on the desktop's clipboard, as UTF-8. Empty if the clipboard holds no text.
    [[nodiscard]] std::string clipboard() const;
    void set_clipboard(const std::string& text);
    /// The character that a key types in the user's layout, such as "z". Empty for a key that types
    /// nothing.
    [[nodiscard]] std::string key_name(Button key) const;
    /// The desktop's scale factor for text and controls, such as 2.
    [[nodiscard]] float content_scale() const;

private:
    [[nodiscard]] platform::GlfwWindow& native() const;

    int samples_;
};

}  // namespace troupe
