// Runs on an X server of its own, where xdotool plays the user.

#include <troupe/platform/gl.hpp>
#include <troupe/platform/window.hpp>

#include <doctest/doctest.h>

#include <dlfcn.h>

#include <cstdlib>

namespace {

int minor_version_asked_for = 0;

}  // namespace

/// Stands in front of GLFW's own, since Mesa gives its highest version whatever is asked for.
// NOLINTNEXTLINE(readability-identifier-naming): the name is GLFW's.
extern "C" void glfwWindowHint(int hint, int value) {
    constexpr int context_version_minor = 0x22003;
    minor_version_asked_for = hint == context_version_minor ? value : minor_version_asked_for;
    reinterpret_cast<decltype(&glfwWindowHint)>(dlsym(RTLD_NEXT, "glfwWindowHint"))(hint, value);
}

namespace troupe {
namespace {

void user_does(const std::string& commands) {
    const std::string line = "xdotool search --sync --name '^under test$' " + commands;
    REQUIRE(std::system(line.c_str()) == 0);
}

TEST_CASE("a window asks for the highest version of OpenGL that the driver has") {
    const Window window{{.size = {8, 8}}};
    GLint highest = 0;
    glGetIntegerv(GL_MINOR_VERSION, &highest);
    REQUIRE(highest > 1);
    CHECK(minor_version_asked_for == highest);
}

/// Polls until such an event has come. If none does, the suite's time limit ends the wait.
template <class Wanted>
Wanted wait_for(Window& window, const std::function<bool(const Wanted&)>& matches) {
    while (true) {
        for (const Window::Event& event : window.poll()) {
            if (const auto* wanted = std::get_if<Wanted>(&event); wanted && matches(*wanted)) {
                return *wanted;
            }
        }
        window.present();
    }
}

const WindowOptions small{.title = "under test", .size = {64, 48}};

TEST_CASE("typed text keeps its place among the keys") {
    Window window{small};
    user_does("windowfocus --sync key A Return b");
    std::u32string heard;
    while (!heard.ends_with(U'b')) {
        window.wait(1);
        for (const Window::EventOrText& each : window.poll_with_text()) {
            const auto* key = std::get_if<Window::ButtonChanged>(std::get_if<Window::Event>(&each));
            if (const auto* typed = std::get_if<Window::Typed>(&each)) {
                heard += typed->character;
            } else if (key != nullptr && key->button == Button::enter && key->pressed) {
                heard += U'|';
            }
        }
    }
    CHECK(heard == U"A|b");
    CHECK(window.key_name(Button::z) == "z");
    CHECK(window.key_name(Button::enter).empty());
}

TEST_CASE("a window takes a new title, holds the clipboard, and can refuse to close") {
    Window window{{.title = "at first", .size = small.size}};
    window.set_title(small.title);
    user_does("getwindowname");
    window.set_clipboard("größer");
    CHECK(window.clipboard() == "größer");
    window.close();
    window.keep_open();
    CHECK(window.is_open());
}

TEST_CASE("the event loop starts with the size, then idles until the window is closed") {
    Window window{small};
    std::vector<Window::Event> events;
    int idles = 0;
    window.run([&](const Window::Event& event) {
        events.push_back(event);
        if (std::holds_alternative<Window::Idle>(event) && ++idles == 3) {
            glClearColor(0.5F, 0, 1, 1);
            glClear(GL_COLOR_BUFFER_BIT);
            window.close();
        }
    });
    CHECK(std::get<Window::Resized>(events.front()).size == small.size);
    CHECK(idles == 3);
    CHECK(window.read().pixels.front() == glm::u8vec4{188, 0, 255, 255});
    CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("the framebuffer follows the window's size") {
    Window window{small};
    user_does("windowsize 100 70");
    wait_for<Window::Resized>(window, [](auto& event) { return event.size.x == 100; });
    CHECK(window.read().size == glm::ivec2{100, 70});
}

TEST_CASE("keys, clicks, movement and the wheel arrive as events") {
    Window window{small};
    user_does("mousemove --window %1 20 30");
    const auto moved =
        wait_for<Window::PointerMoved>(window, [](auto& event) { return event.position.x == 20; });
    CHECK(moved.position.y == 30);

    const auto press = [&](const std::string& command) {
        REQUIRE(std::system(("xdotool " + command).c_str()) == 0);
        return wait_for<Window::ButtonChanged>(window, [](auto& event) { return event.pressed; });
    };
    CHECK(press("key q").button == Button::q);
    CHECK(press("key 7").button == Button::digit_7);
    CHECK(press("key Next").button == Button::page_down);
    CHECK(press("click 3").button == Button::mouse_right);

    REQUIRE(std::system("xdotool click 4") == 0);
    CHECK(wait_for<Window::Scrolled>(window, [](auto&) { return true; }).delta.y == 1);
}

TEST_CASE("a captured mouse meets no edge, and a freed one is back where it was") {
    Window window{small};
    user_does("windowfocus --sync %1 mousemove --window %1 21 31");
    wait_for<Window::PointerMoved>(window, [](auto& event) { return event.position.x == 21; });

    window.capture_mouse(true);
    REQUIRE(std::system("xdotool mousemove_relative 1000 0 mousemove_relative 1000 0") == 0);
    wait_for<Window::PointerMoved>(window, [](auto& event) { return event.position.x > 2000; });

    window.capture_mouse(false);
    REQUIRE(std::system("xdotool mousemove_relative 0 5") == 0);
    const auto freed =
        wait_for<Window::PointerMoved>(window, [](auto& event) { return event.position.y == 36; });
    CHECK(freed.position.x == 21);
}

TEST_CASE("a window and an offscreen surface share a thread") {
    Offscreen offscreen{{.size = {2, 2}}};
    Window window{small};
    glClearColor(1, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    CHECK(offscreen.read().pixels.front().r == 0);
    CHECK(window.read().pixels.front().r == 255);
}

TEST_CASE("without a display, opening a window says so") {
    const char* variable = std::getenv("DISPLAY");
    const std::string display = variable != nullptr ? variable : "";
    unsetenv("DISPLAY");
    CHECK_THROWS_WITH_AS(Window{small}, doctest::Contains{"cannot open a window"}, PlatformError);
    setenv("DISPLAY", display.c_str(), 1);
}

}  // namespace
}  // namespace troupe
