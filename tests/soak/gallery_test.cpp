#include "scene/create/scene_state.hpp"
#include "soak/heap.hpp"
#include "support/play.hpp"

#include <troupe/scene/scene.hpp>
#include <troupe/visuals/visuals.hpp>

#include <cstdlib>

namespace troupe::test {
namespace {

/// An uncompressed TGA of 256 by 256 pixels.
std::string picture(char shade) {
    return std::string{"\0\0\2\0\0\0\0\0\0\0\0\0\0\1\0\1\x18\0", 18} +
           std::string(std::size_t{256} * 256 * 3, shade);
}

TEST_CASE("a walk through regions that each have their own models and pictures keeps none") {
    constexpr int rooms = 60;
    Play play{"{}"};
    setenv("XDG_CACHE_HOME", (play.path() / "cache").c_str(), 1);
    scene::scene_state(play.world).waits_for_files = true;
    std::string actors = R"({"name": "player", "position": [-1000, 0, 0]})";
    for (int room = 0; room < rooms; ++room) {
        const std::string folder = std::to_string(room);
        play.write(folder + "/skin.tga", picture(static_cast<char>(room)));
        play.write(folder + "/wall.tga", picture(static_cast<char>(room + rooms)));
        play.write(folder + "/bust.mtl", "newmtl a\nmap_Kd skin.tga\n");
        play.write(folder + "/bust.obj",
                   "mtllib bust.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
        play.write(folder + "/room.json", R"({"actors": [
            {"behaviours": [{"type": "Model", "file": "bust.obj"}]},
            {"behaviours": ["Visual", {"type": "Material", "base_color_texture": "wall.tga"}]}]})");
        actors.append(R"(, {"position": [)" + folder + R"(e3, 0, 0], "behaviours": [)")
            .append(R"({"type": "Region", "target": "/player", "file": ")" + folder)
            .append(R"(/room.json"}]})");
    }
    load_scene(play.world, play.write("gallery.json", R"({"actors": [)" + actors + "]}").string());

    float place = 0;
    const std::int64_t growth = growth_over(rooms, [&] {
        play.at("/player").set("position", glm::vec3{std::exchange(place, place + 1000), 0, 0});
        std::size_t batches = 0;
        for (int step = 0; step < 60; ++step) {
            play.steps(1);
            batches = play.world.subsystem<Visuals>().draw_list(1).batches.size();
        }
        CHECK(batches == 2);
    });
    // A room's pictures take 512 KiB. What it remembers of its actors is a small part of that.
    CHECK(growth < rooms * std::int64_t{16'384});
    CHECK(play.log == "");
}

}  // namespace
}  // namespace troupe::test
