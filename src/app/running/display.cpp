#include "running/display.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "outputs/png.hpp"
#include "platform/context.hpp"
#include "scene/file_paths.hpp"
#include "scene/run_files.hpp"

#include <troupe/behaviours/input_messages.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/platform/canvas.hpp>
#include <troupe/platform/text_shortcuts.hpp>

#include <fmt/core.h>

namespace troupe::app {
namespace {

/// Has a world draw its frames.
class FrameDrawer {
public:
    explicit FrameDrawer(const RunOptions& options)
        : shows_model_{!scene::is_json_file(options.file)} {}

    Canvas draw(World& world, Surface& surface, Frame frame, Canvas canvas) const {
        surface.make_current();
        canvas.framebuffer = surface.framebuffer();
        canvas.shows_model = shows_model_;
        frame.canvas = &canvas;
        world.frame(frame);
        if (!canvas.drawn) {
            throw Error{"the renderer drew nothing"};
        }
        return canvas;
    }

    std::string screenshot(World& world, Surface& surface, bool in_window) const {
        draw(world, surface, {}, {.in_window = in_window});
        return encode_png(surface.read());
    }

private:
    bool shows_model_;
};

class HiddenWindow final : public Surface {
public:
    explicit HiddenWindow(const OffscreenOptions& options)
        : Surface{platform::make_hidden_window_context(), options.size, options.samples} {}
};

template <class Hidden>
class HiddenDisplay final : public Display {
public:
    explicit HiddenDisplay(const RunOptions& options)
        : drawer_{options}, surface_{{.size = options.size}} {}

    std::optional<double> poll(World& /*world*/) override { return 0; }
    void show(World& world, Frame frame) override { drawer_.draw(world, surface_, frame, {}); }
    void make_current() override { surface_.make_current(); }
    void draw_eyes(World& world, Frame frame, const StereoView& view) override {
        drawer_.draw(world, surface_, frame, {.stereo = view});
    }
    void mirror(Framebuffer /*picture*/) override {}
    std::string screenshot(World& world) override {
        return drawer_.screenshot(world, surface_, false);
    }

private:
    FrameDrawer drawer_;
    Hidden surface_;
};

class WindowDisplay final : public Display {
public:
    explicit WindowDisplay(const RunOptions& options)
        : drawer_{options},
          window_{{.title = base::printable(ext::name_of(ext::path_of(options.file).filename())) +
                            " - Troupe",
                   .size = options.size}},
          world_has_other_keys_{scene::is_save(options.file)} {}

    std::optional<double> poll(World& world) override {
        const Actor input = world.find("@input");
        const auto post = [&](const auto& message) {
            if (input) {
                world.post(input, message);
            }
        };
        // A save and a recording bring the devices of another run, and a replay takes no posts.
        if (world.replaying()) {
            world_has_other_keys_ = true;
        } else if (std::exchange(world_has_other_keys_, false)) {
            post(InputReset{});
            for (const Button button : held_) {
                post(InputButton{button});
            }
            told_size_ = {};
        }
        const std::vector<Window::EventOrText> events = window_.poll_with_text();
        if (const glm::vec2 size = glm::max(glm::vec2{window_.framebuffer().size}, 1.0F);
            std::exchange(told_size_, size) != size) {
            post(InputResize{size});
        }
        for (const Window::EventOrText& event : events) {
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

    std::string screenshot(World& world) override {
        return drawer_.screenshot(world, window_, true);
    }

private:
    void draw_frame(World& world, Frame frame) {
        canvas_.in_window = true;
        const Canvas drawn = drawer_.draw(world, window_, frame, std::exchange(canvas_, {}));
        window_.capture_mouse(drawn.capture_mouse);
        edits_text_ = drawn.edits_text;
        if (drawn.copied) {
            window_.set_clipboard(*drawn.copied);
        }
    }

    void take(const Window::Event& event, const auto& post) {
        std::visit([&](const auto& happened) { take(happened, post); }, event);
    }

    void take(const Window::Typed& event, const auto& post) {
        post(InputText{base::to_utf8(event.character)});
    }

    void take(const Window::Resized& /*event*/, const auto& /*post*/) {}

    void take(const Window::Idle& event, const auto& /*post*/) { seconds_ = event.seconds; }

    void take(const Window::ButtonChanged& event, const auto& post) {
        if (event.button == Button::mouse_left) {
            dragging_ = event.pressed;
        }
        const auto [button, pasted] = shortcuts_.take(event, window_, edits_text_);
        std::erase(held_, button);
        if (event.pressed) {
            held_.push_back(button);
        }
        if (pasted) {
            post(InputClipboard{*pasted});
        }
        post(InputButton{button, event.pressed, event.cancelled});
    }

    void take(const Window::AxisChanged& event, const auto& post) {
        post(InputAxis{event.axis, event.value, event.cancelled});
    }

    void take(const Window::PointerMoved& event, const auto& post) {
        if (dragging_) {
            canvas_.dragged += event.delta;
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

    FrameDrawer drawer_;
    Window window_;
    Canvas canvas_;
    double seconds_ = 0;
    bool dragging_ = false;
    bool edits_text_ = false;
    TextShortcuts shortcuts_;
    bool world_has_other_keys_;
    std::vector<Button> held_;
    glm::vec2 told_size_{0};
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
