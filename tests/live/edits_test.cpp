#include "live/live.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/spin.hpp>
#include <troupe/behaviours/weapon.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/scene/world_control.hpp>

#include <algorithm>

namespace troupe::test {
namespace {

constexpr std::string_view range = R"({
  "prefabs": { "rifle": { "behaviours": [{ "type": "Weapon", "damage": 1 }], "tags": ["arm"],
                          "children": [{ "name": "barrel", "scale": 2 }] } },
  "actors": [
    { "name": "target", "position": [1, 0, 0], "tags": ["foe"],
      "behaviours": [{ "type": "Health", "max": 50 }] },
    { "name": "gun", "prefab": "rifle", "Weapon.damage": 5,
      "wires": [{ "on": "Fired", "to": "/target", "send": "Damage", "with": { "amount": 10 } }] },
    { "name": "spare", "prefab": "rifle" }] })";

void fire(Live& live, const std::string& gun = "/gun") {
    live.at(gun).send(Fire{});
    live.steps(1);
}

const AuthoredProperty& property_of(const AuthoredBehaviour& behaviour, std::string_view name) {
    return *std::ranges::find_if(behaviour.properties,
                                 [&](const auto& each) { return each.field->name == name; });
}

class Diary : public Behaviour {
public:
    static inline std::string entries;

    static void describe(BehaviourType<Diary>& type) {
        type.name("Diary").needs<Weapon>([](Weapon& weapon) { weapon.damage = 3; });
    }
    void start() override { entries += "start "; }
    void stop() override { entries += "stop "; }
};

TEST_CASE("a live scene loads the same world as load_scene, and an empty edit changes nothing") {
    Live live{range};
    const Play play{range};
    CHECK(live.world.hash() == play.world.hash());
    live.edit("{", "{ // a comment");
    CHECK(live.world.hash() == play.world.hash());
}

TEST_CASE("an edit changes one value, and leaves handles, state and the game's own changes") {
    Live live{range};
    const Actor target = live.at("/target");
    const Actor spawned = live.world.spawn<Spin>({.name = "debris", .parent = target});
    target.set("position", glm::vec3{7, 0, 0});
    target.add<Spin>();
    target.add_tag("marked");
    fire(live);
    live.edit(R"("max": 50 })", R"("max": 80 }, "Counter")");
    CHECK(live.at("/target") == target);
    CHECK(spawned.parent() == target);
    CHECK(target.has<Spin>());
    CHECK(target.has_tag("marked"));
    CHECK(live.value("/target", "Health.max") == "80");
    CHECK(live.value("/target", "Health.current") == "40");
    CHECK(live.value("/target", "position") == "[7, 0, 0]");
    CHECK(live.value("/gun", "Weapon.shots") == "1");
}

TEST_CASE("a deleted value returns to the layer below") {
    Registry registry = stock_registry();
    registry.add<Diary>();
    Live live{registry};
    live.open(range);
    Diary::entries.clear();
    live.edit(R"("Weapon.damage": 5,)", "");
    CHECK(live.value("/gun", "Weapon.damage") == "1");
    live.edit(R"({ "type": "Weapon", "damage": 1 })", R"("Diary")");
    CHECK(live.value("/gun", "Weapon.damage") == "3");
    live.edit(R"("Diary")", R"("Weapon")");
    CHECK(live.value("/gun", "Weapon.damage") == "10");
    CHECK(Diary::entries == "start start stop stop ");
}

TEST_CASE("an instance keeps its value while its prefab's goes 1, 5, 1") {
    Live live{range};
    live.edit(R"("damage": 1)", R"("damage": 5)");
    CHECK(live.value("/spare", "Weapon.damage") == "5");
    live.edit(R"("damage": 5)", R"("damage": 1)");
    CHECK(live.value("/spare", "Weapon.damage") == "1");
    CHECK(live.value("/gun", "Weapon.damage") == "5");
}

TEST_CASE("wires come, change and go") {
    Live live{range};
    live.edit(R"("amount": 10)", R"("amount": 4)");
    fire(live);
    CHECK(live.value("/target", "Health.current") == "46");
    live.edit(R"("wires": [)", R"("wires": [] }, // )");
    fire(live);
    CHECK(live.value("/target", "Health.current") == "46");
}

TEST_CASE("a deleted binding stops, and its property has the authored value again") {
    Live live{R"({ "actors": [{ "name": "a", "behaviours": ["Health"] },
        { "name": "b", "behaviours": [{ "type": "Weapon", "damage": 2 }],
          "bindings": [{ "property": "Weapon.damage", "from": "/a:Health.max" }]
        }] })"};
    CHECK(live.value("/b", "Weapon.damage") == "100");
    live.edit(R"("bindings")", "//");
    live.steps(1);
    CHECK(live.value("/b", "Weapon.damage") == "2");
}

TEST_CASE("a renamed or moved actor keeps its handle and the wires that lead to it") {
    Live live{range};
    const Actor target = live.at("/target");
    const Actor spare = live.at("/spare");
    std::string text{range};
    text.replace(text.find("target"), 6, "dummy").replace(text.find("target"), 6, "dummy");
    live.save("scene.json", text);
    live.edit(R"({ "name": "spare", "prefab": "rifle" })",
              R"({ "name": "rack", "children": [{ "name": "spare", "prefab": "rifle" }] })");
    CHECK(target.path() == "/dummy");
    CHECK(spare.path() == "/rack/spare");
    fire(live);
    CHECK(live.value("/dummy", "Health.current") == "40");
}

TEST_CASE("unnamed actors keep their handles when one of them is deleted or changed") {
    Live live{R"({ "actors": [{ "scale": 1 }, { "scale": 2 }, { "scale": 3 }] })"};
    const std::vector<Actor> roots = live.world.roots();
    live.edit(R"({ "scale": 1 },)", "");
    live.edit("3", "4");
    CHECK(live.world.roots() == std::vector{roots[1], roots[2]});
    CHECK(roots[2].value("scale").text() == "[4, 4, 4]");
}

TEST_CASE("an actor that the game destroyed stays dead") {
    Live live{range};
    live.at("/target").destroy();
    live.edit(R"("tags": ["foe"],)", R"("children": [{ "name": "hat" }],)");
    live.edit(R"("amount": 10)", R"("amount": 4)");
    fire(live);
    CHECK(live.world.statistics().actors == 4);
    CHECK(live.log.empty());
}

TEST_CASE("a tree that changes lanes is made again there, and wires follow it") {
    Live live{range};
    live.edit(R"("tags": ["foe"],)", R"("lane": "far",)");
    CHECK(live.at("/target").lane() == 1);
    fire(live);
    CHECK(live.value("/target", "Health.current") == "40");
}

TEST_CASE("settings come, change and go") {
    Live live{R"({ "settings": { "steps_per_second": 30 }, "actors": [] })"};
    live.edit(R"("actors")", R"("subsystems": { "visuals": { "exposure": 2 } }, "actors")");
    live.edit("2", "3");
    CHECK(live.value("@visuals", "exposure") == "3");
    live.save("scene.json", "{}");
    CHECK(live.value("@visuals", "exposure") == "1");
    CHECK(live.world.steps_per_second() == 60);
}

TEST_CASE("a prefab's change reaches spawned instances and later spawns, but not their poses") {
    Live live{range};
    const Prefab rifle = load_prefab(live.world, "rifle");
    const Actor early = live.world.spawn(rifle, {.name = "early", .position = glm::vec3{3, 0, 0}});
    live.edit(R"("damage": 1 }], "tags": ["arm"],)", R"("damage": 2 }], "position": [0, 9, 0],)");
    live.edit(R"("scale": 2 })", R"("scale": 2 }, { "name": "sight" })");
    for (const Actor each : {early, live.world.spawn(rifle)}) {
        CHECK(each.get<Weapon>()->damage == 2);
        CHECK(each.find("sight"));
        CHECK_FALSE(each.has_tag("arm"));
    }
    CHECK(live.value("/early", "position") == "[3, 0, 0]");
}

TEST_CASE("a faulty text leaves the world exactly as it was") {
    Live live{range};
    fire(live);
    const std::uint64_t hash = live.world.hash();
    const auto refused = [&](std::string_view from, std::string_view to) {
        std::string text{range};
        text.replace(text.find(R"("max": 50)"), 9, R"("max": 60)");
        CHECK_FALSE(live.scene->set_text(text.replace(text.find(from), from.size(), to)));
        CHECK(live.world.hash() == hash);
        return live.faults();
    };
    CHECK_SAYS(refused("}] }", ""), "error");
    CHECK_SAYS(refused(R"("name": "target")", R"("name": "x")"), R"(no actor at "/target")");
    CHECK_SAYS(refused(R"("tags": ["foe"])", R"("rotation": [0, 0, 0, 0])"), "scene.json:5:");
    CHECK_SAYS(refused("Health", "Helth"), "did you mean");
    CHECK(live.scene->set_text(std::string{range}));
    CHECK(live.faults() + live.log == "");
}

TEST_CASE("a text stands in for a file that does not exist, also when the scene starts again") {
    Live live;
    live.write("crate.json", R"({ "behaviours": ["Health"] })");
    live.scene.emplace(live.world, (live.path() / "new.json").string(), LiveSceneOptions{"{}"});
    CHECK(live.scene->set_text(R"({ "actors": [{ "name": "a", "prefab": "crate.json" }] })"));
    live.at("@world").send(LoadScene{});
    live.steps(1);
    live.edit(R"("Health")", R"("Spin")", "crate.json");
    CHECK(live.at("/a").has<Spin>());
}

TEST_CASE("it goes on after a save has been loaded") {
    Live live{range};
    live.edit(R"({ "name": "spare",)", "{");
    save_game(live.world, (live.path() / "game.json").string());
    load_game(live.world, (live.path() / "game.json").string());
    live.edit(R"("damage": 1)", R"("damage": 2)");
    CHECK(live.world.roots().back().get<Weapon>()->damage == 2);
}

TEST_CASE("unknown types are refused, or else left out with warnings") {
    constexpr std::string_view text = R"({ "subsystems": { "tides": { "height": 1 } },
      "prefabs": { "p": { "behaviours": [{ "type": "Sail", "area": 3 }, "Health"] } },
      "actors": [{ "name": "b", "prefab": "p", "without": ["Sail"] },
        { "name": "a", "prefab": "p", "Sail.area": 4,
          "wires": [{ "on": "Gust", "send": "Destroy" }, { "on": "Died", "to": "@tides" }],
          "bindings": [{ "property": "Health.max", "from": ".:Sail.area" }] }] })";
    Live live;
    CHECK_THROWS_AS(live.open(text), SceneError);
    live.open(text, {.skip_unknown = true});
    CHECK(live.at("/a").has<Health>());
    CHECK(live.scene->faults().size() == 6);
    CHECK(live.faults().find("error") == std::string::npos);
}

TEST_CASE("the authored view says where each value comes from") {
    Live live{range};
    using Origin = AuthoredProperty::Origin;
    const AuthoredActor gun = *live.scene->authored(live.at("/gun"));
    CHECK(gun.written == live.at("/gun"));
    CHECK(gun.prefab == "rifle");
    CHECK(range.substr(*gun.offset).starts_with(R"({ "name": "gun")"));
    CHECK(gun.inherited_tags == std::vector<std::string>{"arm"});
    CHECK(gun.behaviours.at(0).inherited);
    const AuthoredProperty& damage = property_of(gun.behaviours.at(0), "damage");
    CHECK((damage.origin == Origin::own && damage.value == 5 && damage.inherited == 1));
    CHECK((gun.wires.at(0).target == live.at("/target") && !gun.wires.at(0).inherited));

    const AuthoredActor barrel = *live.scene->authored(live.at("/spare/barrel"));
    CHECK((barrel.written == live.at("/spare") && barrel.prefab == "rifle" && !barrel.offset));
    CHECK(property_of(barrel.behaviours.at(0), "scale").origin == Origin::prefab);
    CHECK(property_of(barrel.behaviours.at(0), "position").origin == Origin::type_default);
    CHECK_FALSE(live.scene->authored(live.world.spawn<Spin>()));
    CHECK(live.scene->prefab_names() == std::vector<std::string>{"rifle"});
}

TEST_CASE("the authored view tells a needed behaviour from a listed one") {
    Registry registry = stock_registry();
    registry.add<Diary>();
    Live live{registry};
    live.open(R"({ "actors": [{ "name": "a", "behaviours": ["Diary"] }] })");
    const AuthoredActor actor = *live.scene->authored(live.at("/a"));
    const AuthoredBehaviour& weapon = actor.behaviours.at(0);
    CHECK((!weapon.listed && actor.behaviours.at(1).listed));
    CHECK(weapon.needed_by == std::vector<std::string>{"Diary"});
    CHECK(property_of(weapon, "damage").origin == AuthoredProperty::Origin::set_up);
    CHECK(property_of(weapon, "damage").value == 3);
}

}  // namespace
}  // namespace troupe::test
