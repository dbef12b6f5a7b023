#include "script/game.hpp"

#include <set>

namespace troupe::test {

namespace {

TEST_CASE("scripts on many lanes share a subsystem, and give the same result on any threads") {
    ScratchFolder folder;
    folder.write("game.lua", R"(
        local Bank = troupe.subsystem("bank", { state = { total = 0, order = {} } })
        function Bank:add(lane) self.total = self.total + 1 self.order[self.total % 9 + 1] = lane end
        local Worker = troupe.behaviour("Worker", { needs = { "bank" }, state = { luck = { default = 0, published = true }, seen = 0 } })
        function Worker:update()
            self.luck = math.random(100)
            self.seen = self.seen + self.world:find("/w0"):value("Worker.luck")
            self.world:subsystem("bank"):add(self.actor:lane())
            self.world:find("/w0"):send("Count")
        end)");
    std::string actors;
    for (const char number : std::string{"012345"}) {
        actors += std::string{R"({"name": "w)"} + number + R"(", "lane": "l)" + number +
                  R"(", "behaviours": ["Worker", "Counter"], "wires": [
            {"on": "Counted", "using": {"luck": "/w1:Worker.luck"}, "if": "luck > 50", "to": "/w2", "after": 0.05, "send": "Heal"}]},)";
    }
    const std::string scene = folder.write("scene.json", scene_with(actors, "x")).string();
    std::set<std::uint64_t> hashes;
    for (const unsigned threads : {1, 2, 6}) {
        World world{with_scripts(), {.threads = threads, .on_error = OnError::rethrow}};
        load_scene(world, scene);
        for (int step = 0; step < 30; ++step) {
            world.step();
        }
        CHECK(world.find("@bank").value("total") == Value{180});
        CHECK(world.find("/w0").value("Counter.value") == Value{180});
        hashes.insert(world.hash());
    }
    CHECK(hashes.size() == 1);
}

TEST_CASE("a wire reads only what another lane publishes") {
    CHECK_SAYS(faults_of(R"({"name": "a", "lane": "far", "position": [0, 0, 0]},
        {"wires": [{"on": "Fire", "using": {"y": "/a:position.y"}, "if": "y > 0", "send": "Destroy"}]})"),
               "is in another lane");
}

TEST_CASE("check finds a transition that uses what another lane has not published") {
    CHECK_SAYS(
        faults_of(
            R"({"name": "far", "lane": "other", "position": [1, 0, 0]}, {"behaviours": [{"type": "StateMachine",
        "states": ["a", "b"], "transitions": [{"to": "b", "using": {"x": "/far:position.x"}, "if": "x > 0"}]}]})"),
        "/far is in another lane");
}

}  // namespace

}  // namespace troupe::test
