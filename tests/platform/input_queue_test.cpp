#include "platform/input_queue.hpp"

#include <doctest/doctest.h>

namespace troupe {
namespace {

TEST_CASE("losing focus gives one release, marked cancelled, for a held key") {
    platform::InputQueue queue;
    queue.button(Button::w, true);
    queue.focus(false);
    queue.button(Button::w, false);

    const auto events = queue.take();
    REQUIRE(events.size() == 3);
    const auto release = std::get<Window::ButtonChanged>(events[1]);
    CHECK(release.button == Button::w);
    CHECK_FALSE(release.pressed);
    CHECK(release.cancelled);
    CHECK_FALSE(std::get<Window::FocusChanged>(events[2]).focused);
}

TEST_CASE("movements of the pointer merge, but not across a click") {
    platform::InputQueue queue;
    queue.pointer({10, 10});
    queue.pointer({11, 10});
    queue.pointer({13, 9});
    queue.button(Button::mouse_left, true);
    queue.pointer({20, 9});

    const auto events = queue.take();
    REQUIRE(events.size() == 3);
    CHECK(std::get<Window::PointerMoved>(events[0]).position == glm::vec2{13, 9});
    CHECK(std::get<Window::PointerMoved>(events[0]).delta == glm::vec2{3, -1});
    CHECK(std::get<Window::PointerMoved>(events[2]).delta == glm::vec2{7, 0});
}

TEST_CASE("a pointer that leaves and comes back elsewhere has not moved") {
    platform::InputQueue queue;
    queue.pointer({0, 0});
    queue.pointer_left();
    queue.pointer({500, 0});
    CHECK(std::get<Window::PointerMoved>(queue.take().back()).delta == glm::vec2{0});
}

}  // namespace
}  // namespace troupe
