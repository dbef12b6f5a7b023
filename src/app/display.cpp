#include "display.hpp"

#include "core/text.hpp"
#include "platform/context.hpp"
#include "png.hpp"

#include <troupe/behaviours/input_messages.hpp>
#include <troupe/platform/canvas.hpp>
#include <troupe/platform/window.hpp>

#include <fmt/core.h>

#include <filesystem>

namespace troupe::app {
namespace {

Canvas draw(World& world, Surface& surface, Frame frame, Canvas canvas) {
    surface.make_current();
    canvas.framebuffer = surface.framebuffer();
    frame.canvas = &canvas;
    world.frame(frame);
    if (!canvas.drawn) {
        throw Error{"the renderer drew nothing"};
    }
    return canvas;
}

std::string screenshot_of(World& world, Surface& surface, bool in_window) {
    draw(world, surface, {}, {.in_window = in_window});
    return encode_png(surface.read());
}

class HiddenWindow final : public Surface {
public:
    explicit HiddenWindow(const OffscreenOptions& options)
        : Surface{platform::make_hidden_window_context(), options.size, options.samples} {}
};

template <class Hidden>
class HiddenDisplay final : public Display {
public:
    explicit HiddenDisplay(const RunOptions& options) : surface_{{.size = options.size}} {}

    std::optional<double> poll(World& /*world*/) override { return 0; }
    void show(World& world, Frame frame) override { draw(world, surface_, frame, {}); }
    void make_current() override { surface_.make_current(); }
    void draw_eyes(World& world, Frame frame, const StereoView& view) override {
        draw(world, surface_, frame, {.stereo = view});
    }
    void mirror(Framebuffer /*picture*/) override {}
    std::string screenshot(World& world) override { return screenshot_of(world, surface_, false); }

private:
    Hidden surface_;
};

class WindowDisplay final : public Display {
public:
    explicit WindowDisplay(const RunOptions& options)
        : window_{
              {.title = detail::printable(std::filesystem::path{options.file}.filename().string()) +
                        " - Troupe",
               .size = options.size}} {}

    std::optional<double> poll(World& world) override {
        const Actor input = world.find("@input");
        const auto post = [&](const auto& message) {
            if (input) {
                world.post(input, message);
            }
        };
        for (const Window::Event& event : window_.poll()) {
            std::visit([&](const auto& happened) { take(happened, post); }, event);
        }
        return window_.is_open() ? std::optional{seconds_} : std::nullopt;
    }

    void show(World& world, Frame frame) override {
        draw_frame(world, frame);
        window_.present();
    }

    void make_current() override { window_.make_current(); }

    void draw_eyes(World& world, Frame frame, const StereoView& view) override {
        canvas_.stereo = view;
        draw_frame(world, frame);
    }

    void mirror(Framebuffer picture) override { window_.mirror(picture); }

    std::string screenshot(World& world) override { return screenshot_of(world, window_, true); }

private:
    void draw_frame(World& world, Frame frame) {
        canvas_.in_window = true;
        const Canvas drawn = draw(world, window_, frame, std::exchange(canvas_, {}));
        window_.capture_mouse(drawn.capture_mouse);
    }

    // Only the cursor needs the size, so a window that nobody touches leaves the world as it is.
    void take(const Window::Resized& /*event*/, const auto& /*post*/) { size_is_news_ = true; }

    void take(const Window::Idle& event, const auto& /*post*/) { seconds_ = event.seconds; }

    void take(const Window::ButtonChanged& event, const auto& post) {
        if (event.button == Button::mouse_left) {
            dragging_ = event.pressed;
        }
        post(InputButton{event.button, event.pressed, event.cancelled});
    }

    void take(const Window::AxisChanged& event, const auto& post) {
        post(InputAxis{event.axis, event.value, event.cancelled});
    }

    void take(const Window::PointerMoved& event, const auto& post) {
        if (dragging_) {
            canvas_.dragged += event.delta;
        }
        if (std::exchange(size_is_news_, false)) {
            post(InputResize{glm::max(glm::vec2{window_.framebuffer().size}, 1.0F)});
        }
        post(InputPointer{event.position / glm::vec2{window_.framebuffer().size}, event.delta});
    }

    void take(const Window::Scrolled& event, const auto& post) {
        canvas_.scrolled += event.delta.y;
        post(InputScroll{event.delta});
    }

    void take(const Window::FocusChanged& event, const auto& post) {
        post(InputFocus{event.focused});
    }

    Window window_;
    Canvas canvas_;
    double seconds_ = 0;
    bool dragging_ = false;
    bool size_is_news_ = true;
};

}  // namespace

std::unique_ptr<Display> open_display(const RunOptions& options) {
    if (options.headless) {
        return std::make_unique<HiddenDisplay<Offscreen>>(options);
    }
    try {
        return std::make_unique<WindowDisplay>(options);
    } catch (const PlatformError& error) {
        throw Error{fmt::format("{}; --headless runs without one", error.what())};
    }
}

std::unique_ptr<Display> open_hidden_window(const RunOptions& options) {
    return std::make_unique<HiddenDisplay<HiddenWindow>>(options);
}

}  // namespace troupe::app
