#include "live/live.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/model.hpp>
#include <troupe/scene/inputs.hpp>
#include <troupe/scene/recording.hpp>
#include <troupe/scene/world_control.hpp>
#include <troupe/text/font.hpp>
#include <troupe/visuals/visuals.hpp>

#include <chrono>
#include <thread>

namespace troupe::test {
namespace {

namespace fs = std::filesystem;

std::string healthy(int most) {
    return R"({ "actors": [{ "name": "a", "behaviours": [{ "type": "Health", "max": )" +
           std::to_string(most) + " }] }] }";
}

/// Gives the number of reloads.
int poll_until(Live& live, const std::function<bool()>& done) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{2};
    int reloads = 0;
    while (!done() && std::chrono::steady_clock::now() < deadline) {
        reloads += live.scene->poll() ? 1 : 0;
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
    }
    REQUIRE(done());
    return reloads;
}

int poll_for_health(Live& live, const std::string& most) {
    return poll_until(live, [&] { return live.value("/a", "Health.max") == most; });
}

void poll_for_fault(Live& live, const std::string& part) {
    CHECK(poll_until(live, [&] { return live.faults().find(part) != std::string::npos; }) == 0);
}

const DrawList& drawn(Live& live) {
    return live.world.subsystem<Visuals>().draw_list();
}

TEST_CASE("polling finds a file that is written in place, or replaced by a rename") {
    Live live{healthy(1)};
    live.write("scene.json", healthy(22));
    CHECK(poll_for_health(live, "22") == 1);
    fs::rename(live.write("draft", healthy(33)), live.path() / "scene.json");
    CHECK(poll_for_health(live, "33") == 1);
}

TEST_CASE("a file that is moved away, half written and then finished is reloaded once") {
    Live live{healthy(1)};
    const std::uint64_t hash = live.world.hash();
    fs::rename(live.path() / "scene.json", live.path() / "scene.json~");
    poll_for_fault(live, "cannot open");
    live.write("scene.json", healthy(2).substr(0, 30));
    poll_for_fault(live, "scene.json:1:");
    CHECK(live.world.hash() == hash);
    live.write("scene.json", healthy(2));
    CHECK(poll_for_health(live, "2") == 1);
    CHECK(live.faults() + live.log == "");
}

TEST_CASE("a prefab file that is missing is waited for") {
    Live live{healthy(1)};
    live.write("scene.json", R"({ "actors": [{ "name": "a", "prefab": "parts/p.json" }] })");
    poll_for_fault(live, "p.json");
    live.write("parts/p.json", R"({ "behaviours": [{ "type": "Health", "max": 7 }] })");
    CHECK(poll_for_health(live, "7") == 1);
}

TEST_CASE("a prefab file that only the game has loaded is followed too") {
    Live live{"{}"};
    const auto file = live.write("p.json", R"({ "behaviours": [{ "type": "Health", "max": 7 }] })");
    live.world.spawn(load_prefab(live.world, file.string()), {.name = "a"});
    live.edit("7", "8", "p.json");
    CHECK(live.value("/a", "Health.max") == "8");
}

TEST_CASE("it follows LoadScene") {
    Live live{"{}"};
    const std::string next = live.write("next.json", healthy(1)).string();
    live.at("@world").send(LoadScene{{next}});
    live.steps(1);
    CHECK(live.scene->file() == next);
    live.write("next.json", healthy(22));
    CHECK(poll_for_health(live, "22") == 1);
}

TEST_CASE("a reload ends a recording, which still replays") {
    Live live{healthy(1)};
    const std::string file = (live.path() / "run.jsonl").string();
    start_recording(live.world, file);
    live.steps(3);
    CHECK(live.scene->set_text(healthy(2)));
    live.steps(3);
    CHECK_SAYS(live.log, "the recording ends here");
    Play again{healthy(1)};
    CHECK(play_inputs(again.world, file) == 3);
    again.steps(3);
    CHECK(again.log.empty());
}

TEST_CASE("a region that is in is revised, and one that is away keeps what changed in it") {
    Live live;
    live.write("camp.json", healthy(50));
    live.write("other.json", healthy(9));
    live.open(R"({ "actors": [{ "name": "player", "position": [0, 0, 0] }, { "name": "camp",
        "behaviours": [{ "type": "Region", "file": "camp.json", "target": "/player" }] }] })");
    const auto wait = [&](bool in) {
        poll_until(live, [&] { return live.steps(5), live.world.find("/camp/a").alive() == in; });
    };
    wait(true);
    const Actor first = live.at("/camp/a");
    first.call(Damage{10});
    live.edit("50", "60", "camp.json");
    CHECK(first.value("Health.max") == 60);
    CHECK(first.value("Health.current") == 40);
    live.write("camp.json", R"({ "actors": [{ "wires": [{ "on": "Died", "to": "/nobody" }] }] })");
    CHECK_FALSE(live.scene->reload());
    live.save("camp.json", healthy(60));
    CHECK(live.at("/camp/a") == first);

    live.at("/player").set("position", glm::vec3{9000, 0, 0});
    wait(false);
    live.edit("60", "70", "camp.json");
    live.at("/player").set("position", glm::vec3{0});
    wait(true);
    CHECK(live.at("/camp/a") == first);
    CHECK(first.value("Health.max") == 70);
    CHECK(first.value("Health.current") == 40);

    live.edit("camp.json", "other.json");
    wait(true);
    CHECK(live.value("/camp/a", "Health.max") == "9");
}

TEST_CASE("a fault in a prefab that a scene and its region both use is reported once") {
    Live live;
    live.write("tent.json", R"({ "behaviours": ["Health"] })");
    live.write("camp.json", R"({ "actors": [{ "name": "a", "prefab": "tent.json" }] })");
    const auto scene = live.write("scene.json", R"({ "actors": [
        { "name": "player", "position": [0, 0, 0], "prefab": "tent.json" }, { "name": "camp",
          "behaviours": [{ "type": "Region", "file": "camp.json", "target": "/player" }] }] })");
    LiveScene& followed = live.scene.emplace(live.world, std::filesystem::relative(scene).string());
    poll_until(live, [&] { return live.steps(5), live.world.find("/camp/a").alive(); });
    live.write("tent.json", R"({ "behaviours": ["Helth"] })");
    CHECK_FALSE(followed.reload());
    CHECK(followed.faults().size() == 1);
}

TEST_CASE("a spawned instance follows its prefab after a quick save and load") {
    Live live;
    live.write("coin.json", R"({"name": "coin", "behaviours": [{"type": "Health", "max": 10}]})");
    live.open(R"({"actors": [{"name": "a"}]})");
    live.at("/a").send(live.world.message("Spawn", Value::Map{{"prefab", "coin.json"}}));
    const AssetPath slot{(live.path() / "slot").string()};
    live.at("@world").send(SaveGame{slot});
    live.steps(1);
    live.at("@world").send(LoadGame{slot});
    live.steps(1);
    live.edit("10", "20", "coin.json");
    CHECK(live.value("/a/coin", "Health.max") == "20");
}

TEST_CASE("a shader is read again, and one that is faulty leaves the old") {
    Live live;
    live.write("a.glsl", "uniform float glow; void shade(inout Surface s) { /* one */ }");
    live.open(R"({ "actors": [{ "behaviours": ["Visual",
        { "type": "Material", "shader": "a.glsl", "uniforms": { "glow": 1 } }] }] })");
    live.edit("one", "second", "a.glsl");
    live.write("a.glsl", "uniform");
    CHECK_FALSE(live.scene->reload());
    CHECK_SAYS(drawn(live).batches.at(0).material->shader->source, "second");
    CHECK(drawn(live).batches.at(0).material->uniforms.contains("glow"));
}

TEST_CASE("a font is read again, and one that is cut short is refused") {
    const std::string font{text::Font::standard().bytes()};
    Live live;
    live.write("a.otf", font);
    live.open(
        R"({ "actors": [{ "behaviours": [{ "type": "Label", "text": "a", "font": "a.otf" }] }] })");
    const auto first = drawn(live).labels.at(0).fonts->main;
    live.write("a.otf", font.substr(0, 2000));
    CHECK_FALSE(live.scene->reload());
    CHECK(drawn(live).labels.at(0).fonts->main == first);
    live.save("a.otf", font + "more");
    CHECK(drawn(live).labels.at(0).fonts->main != first);
}

#ifdef TROUPE_IMPORTS

/// One row of white pixels.
std::string picture(char width) {
    const std::string head{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, width, 0, 1, 0, 24, 0};
    return head + std::string(3 * static_cast<std::size_t>(width), '\xFF');
}

struct LiveAssets : Live {
    LiveAssets() { setenv("XDG_CACHE_HOME", (path() / "cache").c_str(), 1); }
};

TEST_CASE("a picture reaches a material and the sky") {
    LiveAssets live;
    live.write("a.tga", picture(2));
    live.open(R"({ "actors": [{ "behaviours": ["Visual", { "type": "Sky", "image": "a.tga" },
        { "type": "Material", "base_color_texture": "a.tga" }] }] })");
    live.save("a.tga", picture(4));
    CHECK(drawn(live).batches.at(0).material->textures.at(0)->width == 4);
    CHECK(drawn(live).sky->image->width == 4);
}

TEST_CASE("a model follows its file and those that it names, with its overrides and handles") {
    LiveAssets live;
    const std::string lid =
        "mtllib m.mtl\no lid\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl wood\n"
        "f 1/1 2/1 3/1\n";
    live.write("a.tga", picture(2));
    live.write("m.mtl", "newmtl wood\nmap_Kd a.tga\n");
    const std::string file = live.write("m.obj", lid).string();
    live.open(R"({ "actors": [{ "name": "m", "behaviours": [{ "type": "Model", "file": "m.obj" }],
                                "overrides": { "lid": { "tags": ["top"] } } }] })");
    const Actor node = live.at("/m/lid");
    live.world.spawn<Model>({.name = "made"}).set("Model.file", file);

    live.write("a.tga", picture(4));
    poll_until(live, [&] { return drawn(live).batches.at(0).model->textures.at(0).width == 4; });
    CHECK(drawn(live).batches.size() == 1);

    live.write("m.obj", "");
    CHECK_FALSE(live.scene->reload());
    live.save("m.obj", lid + "o base\nv 0 0 1\nv 1 0 1\nv 0 1 1\nf 4/1 5/1 6/1\n");
    CHECK((live.at("/m/lid") == node && node.has_tag("top")));
    CHECK(live.at("/m").children().size() == 2);
    CHECK(live.at("/made").children().size() == 2);

    live.write("n.obj", "o lid\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    live.edit("m.obj", "n.obj");
    CHECK(live.at("/m").children().size() == 1);
    CHECK(live.at("/m/lid").has_tag("top"));
}

#endif

}  // namespace
}  // namespace troupe::test
