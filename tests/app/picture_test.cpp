// Runs on an X server of its own, where xdotool plays the user.

#include "terminal.hpp"

#include <doctest/doctest.h>
#include <stb_image.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace troupe::test {
namespace {

struct Pixel {
    std::uint8_t r, g, b;
};

struct Png {
    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels;

    explicit Png(const std::string& bytes) {
        const std::unique_ptr<void, void (*)(void*)> data{
            stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                  static_cast<int>(bytes.size()), &width, &height, nullptr, 3),
            stbi_image_free};
        REQUIRE(data != nullptr);
        const auto* first = static_cast<const Pixel*>(data.get());
        pixels.assign(first, first + std::ptrdiff_t{width} * height);
    }

    [[nodiscard]] double share(bool (*matches)(Pixel)) const {
        return static_cast<double>(std::ranges::count_if(pixels, matches)) / (width * height);
    }
};

bool is_yellow(Pixel p) {
    return p.r > 120 && p.g > p.r * 0.7 && p.b < p.r / 2;
}

bool is_orange(Pixel p) {
    return p.r > 120 && p.g < p.r * 0.6 && p.b < p.r / 2;
}

bool is_red(Pixel p) {
    return p.r > 80 && p.g < 60 && p.b < 60;
}

/// A shell line that runs a scene in a window, does something there, and presses Q.
std::string in_window(const std::string& arguments, const std::string& actions) {
    return "timeout 100 troupe run --modules '" QUIT_MODULE_FOLDER "' " + arguments +
           " --size 200x150 & xdotool search --sync --onlyvisible --name ' - Troupe$' "
           "mousemove --window %1 100 75 && xdotool " +
           actions + " key q; wait $!";
}

struct WithBoxes : Terminal {
    /// A red box, behind a white one as the framing camera first sees them. Q quits.
    WithBoxes() {
        write("boxes.json", R"({"troupe": 1,
          "subsystems": {"input": {"actions": {"quit": ["q"], "toggle": ["space"]}}},
          "actors": [
            {"name": "red", "position": [-1, -0.73, -1.73], "scale": 0.5, "color": "#ff0000",
             "behaviours": ["Visual"]},
            {"name": "white", "behaviours": ["Visual", "Visibility", "QuitOnAction"], "wires": [
              {"on": "Action", "when": {"name": "toggle", "pressed": true}, "to": ".",
               "send": "ToggleVisibility"}]}]})");
    }

    double red_after(const std::string& actions) {
        return Png{quietly(in_window("boxes.json --screenshot -", actions)).out}.share(is_red);
    }
};

TEST_CASE_FIXTURE(Terminal, "the duck is drawn with its texture, headless and in a window") {
    const std::string duck = "/usr/share/assimp/models/Collada/duck.dae";
    REQUIRE_MESSAGE(std::filesystem::exists(duck), "install assimp-testmodels");
    const std::string line =
        "troupe run " + duck + " --steps 2 --size 320x240 --dump - --screenshot duck.png ";
    for (const std::string mode : {"--headless", ""}) {
        CAPTURE(mode);
        const auto dump = quietly(line + mode).dump();
        CHECK(dump["step"] == 2);
        CHECK(dump["visuals"]["triangles"] == 4212);
        const Png picture{read("duck.png")};
        CHECK(picture.width == 320);
        CHECK(picture.height == 240);
        CHECK(picture.share(is_yellow) > 0.05);
        CHECK(picture.share(is_orange) > 0.001);
    }
}

TEST_CASE_FIXTURE(Terminal, "drawing, headless or in a window, leaves the hash as it is") {
    const auto hash = [this](const std::string& mode) {
        return quietly("troupe run '" SHOWCASE "' --steps 9 --size 64x36 --dump - " + mode)
            .dump()["hash"];
    };
    // The window's shape is an input, so it has the one that a headless world assumes.
    const auto plain = hash("--headless");
    CHECK(hash("--headless --screenshot out.png") == plain);
    CHECK(hash("") == plain);
}

TEST_CASE_FIXTURE(WithBoxes, "a key in the window reaches a wire as an action") {
    CHECK(red_after("key a") == 0);
    CHECK(red_after("key space") > 0.005);
}

TEST_CASE_FIXTURE(Terminal, "text typed in the window reaches a wire, and its recording replays") {
    write("echo.json", R"({"troupe": 1, "subsystems": {"input": {"actions": {"quit": ["q"]}}},
      "actors": [{"name": "echo", "behaviours": ["Label", "QuitOnAction"], "wires": [
        {"on": "TextTyped", "when": {"text": "A"}, "send": "Set",
         "with": {"property": "Label.text", "value": {"$from": "text"}}}]}]})");
    const auto typed = quietly(in_window("echo.json --record typed.jsonl --dump -", "key shift+a"));
    CHECK(typed.out.find(R"("text": "A")") != std::string::npos);
    CHECK(read("typed.jsonl").find(R"("InputText", "with": {"text": "A"})") != std::string::npos);
    const auto replayed = quietly("troupe run --modules '" QUIT_MODULE_FOLDER
                                  "' echo.json --headless --input typed.jsonl --dump -");
    CHECK(replayed.dump()["actors"] == typed.dump()["actors"]);
    CHECK(replayed.dump()["hash"] == typed.dump()["hash"]);
}

TEST_CASE_FIXTURE(WithBoxes, "dragging orbits a world that has no camera, and moving does not") {
    CHECK(red_after("mousemove_relative 95 0") == 0);
    CHECK(red_after("mousedown 1 mousemove_relative 95 0 mouseup 1") > 0.005);
}

}  // namespace
}  // namespace troupe::test
