#include "support/play.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/input.hpp>
#include <troupe/behaviours/weapon.hpp>
#include <troupe/scene/inputs.hpp>
#include <troupe/scene/recording.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/scene/world_control.hpp>

#include <cmath>
#include <map>
#include <thread>

using namespace troupe;
using namespace troupe::test;

namespace {

enum class Mood : std::uint8_t { calm, cross };

struct Chime {
    int number = 0;

    static void describe(MessageType<Chime>& type) {
        type.name("Chime").field("number", &Chime::number);
    }
};

struct Secret {
    static void describe(MessageType<Secret>& type) { type.name("Secret"); }
};

struct Chest : Behaviour {
    std::uint64_t big = 0;
    std::vector<float> numbers;
    std::string bytes;
    Mood mood = Mood::calm;
    std::map<std::string, Actor> friends;
    std::vector<Ticket> tickets;
    Prefab prefab;
    AssetPath file;
    Value anything;
    std::vector<int> heard;
    int deaths = 0;
    int starts = 0;

    static void describe(BehaviourType<Chest>& type) {
        type.name("Chest")
            .state("big", &Chest::big)
            .state("numbers", &Chest::numbers, {.min = 0})
            .state("bytes", &Chest::bytes)
            .state("mood", &Chest::mood)
            .state("friends", &Chest::friends)
            .state("tickets", &Chest::tickets)
            .property("prefab", &Chest::prefab)
            .property("file", &Chest::file)
            .state("anything", &Chest::anything)
            .state("heard", &Chest::heard)
            .state("deaths", &Chest::deaths)
            .handles<&Chest::hear>()
            .listens<&Chest::overhear>()
            .listens<&Chest::mourn>();
    }
    void start() override { ++starts; }
    void hear(const Chime& chime) { heard.push_back(chime.number); }
    void overhear(const Chime& chime) { heard.push_back(-chime.number); }
    void mourn(const Destroyed& /*death*/) { ++deaths; }
};

struct Ledger : Subsystem {
    int total = 0;
    int total_at_start = -1;

    static void describe(SubsystemType<Ledger>& type) {
        type.name("ledger").state("total", &Ledger::total);
    }
    void start() override { total_at_start = restored() ? total : 0; }
};

constexpr const char* two_chests = R"({
    "prefabs": {"coin": {"name": "coin", "behaviours": ["Spin"]}},
    "actors": [{"name": "a", "behaviours": [{"type": "Chest", "prefab": "coin"}]},
               {"name": "b", "lane": "far", "behaviours": ["Chest"]}]})";

struct Vault : Play {
    explicit Vault(std::string_view scene = two_chests)
        : Play{scene, stock_registry().add<Chest, Ledger>()} {}

    [[nodiscard]] std::string slot() const { return (path() / "slot.json").string(); }
    [[nodiscard]] Chest& chest(std::string_view name = "/a") const {
        return *at(name).get<Chest>();
    }
    void save() { save_game(world, slot()); }
};

/// A new world that goes on from another's save.
struct Sequel : Vault {
    explicit Sequel(Vault& first) : Vault{"{}"} {
        first.save();
        load_game(world, first.slot());
        REQUIRE(world.hash() == first.world.hash());
    }
};

std::string replaced(std::string text, std::string_view old, std::string_view with) {
    REQUIRE(text.find(old) != std::string::npos);
    return text.replace(text.find(old), old.size(), with);
}

}  // namespace

TEST_CASE("whatever code puts in a field comes back from a save exactly") {
    Vault first;
    Chest& kept = first.chest();
    kept.big = (1ULL << 53U) + 1;
    kept.numbers = {NAN, -INFINITY, -0.0F, -1, 1e-45F, 7.038531e-26F, 0.1F};
    kept.bytes = std::string{"\xff\0\xfe", 3};
    kept.mood = Mood{77};
    kept.file = {(first.path() / "not yet.txt").string()};
    kept.anything = Value::Map{{"z", 1.0F},
                               {"a", Value::List{1.0, 1, glm::vec3{1, 2, NAN}, first.at("/b")}},
                               {"float", Value::Map{{"actor", "\x80"}}}};
    const Sequel second{first};
    const Chest& back = second.chest();
    CHECK(back.big == (1ULL << 53U) + 1);
    CHECK(std::isnan(back.numbers.at(0)));
    CHECK(std::signbit(back.numbers.at(2)));
    CHECK(back.numbers.at(5) == 7.038531e-26F);
    CHECK(back.bytes == kept.bytes);
    CHECK(back.mood == Mood{77});
    CHECK(back.file == kept.file);
    CHECK(std::get<Value::List>(back.anything.find("a")->data()).at(3) == Value{second.at("/b")});
    CHECK(back.restored());
    CHECK(back.starts == 1);
    CHECK_FALSE(kept.restored());
    CHECK(second.log.empty());
}

TEST_CASE("a saved reference to a dead actor is dead, and one to a reused slot is right") {
    Vault first;
    const Actor gone = first.world.spawn({.name = "gone"});
    gone.destroy();
    const Actor heir = first.world.spawn({.name = "heir"});
    first.chest().friends = {{"gone", gone}, {"heir", heir}, {"none", {}}};
    Sequel second{first};
    for (int made = 0; made < 10; ++made) {
        second.world.spawn();
    }
    auto& friends = second.chest().friends;
    CHECK_FALSE(friends["gone"].alive());
    CHECK(friends["gone"].id() == gone.id());
    CHECK(friends["heir"] == second.at("/heir"));
    CHECK(friends["none"] == Actor{});
}

TEST_CASE("timers, listeners, queued messages and posts all go on after a save") {
    Vault first;
    const Actor b = first.at("/b");
    const Actor doomed = first.world.spawn({.name = "doomed"});
    first.chest().listen<&Chest::overhear>(b);
    first.chest().listen<&Chest::mourn>(doomed);
    first.chest().tickets = {b.send_after(0.05, Chime{3}), b.send_after(0.05, Chime{4}),
                             b.send_after(1, Secret{})};
    b.send(Chime{1});
    b.send(Secret{});
    first.world.post(b, Chime{2});
    doomed.destroy();

    Sequel second{first};
    for (Vault* vault : {&first, static_cast<Vault*>(&second)}) {
        vault->chest().tickets.at(1).cancel();
        vault->steps(5);
        CHECK(vault->chest("/b").heard == std::vector{1, 2, 3});
        CHECK(vault->chest().heard == std::vector{-1, -2, -3});
        CHECK(vault->chest().deaths == 1);
        CHECK(vault->chest().tickets.at(2).active());
    }
    CHECK(second.world.steps() == 5);
    CHECK(second.world.hash() == first.world.hash());
}

TEST_CASE("a save waits for background work, and keeps its reply") {
    Vault first;
    first.world.background(
        [] {
            std::this_thread::sleep_for(std::chrono::milliseconds{50});
            return Chime{9};
        },
        first.at("/a"));
    Sequel second{first};
    second.steps(1);
    CHECK(second.chest().heard == std::vector{9});
}

TEST_CASE("restoring a field does not do again what writing it did") {
    Vault first{R"({"actors": [
        {"name": "score", "behaviours": ["Counter"]},
        {"name": "foe", "behaviours": ["Health", {"type": "StateMachine", "states": ["up", "down"],
            "transitions": [{"on": "Died", "to": "down"}, {"on": "Heal", "to": "up"}]},
            {"type": "Tween", "property": "Health.max", "to": 200}],
         "wires": [{"on": "Died", "to": "/score", "send": "Count"},
                   {"on": "StateEntered", "to": "/score", "send": "Count"}]}]})"};
    first.at("/foe").send(Damage{1000});
    first.steps(3);
    Sequel second{first};
    second.steps(3);
    CHECK(second.at("/score").value("Counter.value") == Value{3});
    second.at("/foe").send(Heal{1});
    second.steps(1);
    CHECK(second.at("/foe").value("StateMachine.state") == Value{"up"});
}

TEST_CASE("a subsystem has its saved state when it starts, in a new world or a running one") {
    Vault first;
    first.world.subsystem<Ledger>().total = 5;
    Sequel second{first};
    CHECK(second.world.subsystem<Ledger>().total_at_start == 5);
    first.world.subsystem<Ledger>().total = 6;
    load_game(first.world, first.slot());
    CHECK(first.world.subsystem<Ledger>().total_at_start == 5);
}

TEST_CASE("a save brings its prefabs, and needs no scene file") {
    Vault first;
    first.save();
    std::filesystem::remove(first.path() / "scene.json");
    Vault second{"{}"};
    load_game(second.world, first.slot());
    CHECK(second.world.spawn(second.chest().prefab).name() == "coin");
    CHECK(load_prefab(second.world, "coin") == second.chest().prefab);
}

TEST_CASE("loading into a running world kills every old handle, and forgets its timers") {
    Vault vault;
    const Actor old = vault.at("/a");
    vault.save();
    const std::uint64_t hash = vault.world.hash();
    const Ticket late = old.send_after(0.05, Chime{1});
    vault.world.spawn({.lane = "third"});
    vault.world.subsystem<Ledger>().total = 4;
    vault.steps(1);
    load_game(vault.world, vault.slot());
    CHECK(vault.world.hash() == hash);
    CHECK_FALSE(old.alive());
    CHECK(old != vault.at("/a"));
    vault.at("/a").send_after(1, Chime{2});
    CHECK_FALSE(late.active());
    vault.steps(10);
    CHECK(vault.chest().heard.empty());
}

TEST_CASE("a map's keys that are not UTF-8 come back as they were") {
    Vault first;
    first.chest().friends = {{"\xfe", first.at("/a")}, {"\xff", first.at("/b")}, {"é", {}}};
    const Sequel second{first};
    CHECK(second.chest().friends.at("\xff") == second.at("/b"));
    CHECK(second.world.hash() == first.world.hash());
}

TEST_CASE("a faulty save is a clear error that leaves the running world alone") {
    Vault vault;
    vault.save();
    const std::string whole = vault.read("slot.json");
    vault.steps(2);
    const Actor before = vault.at("/a");
    const std::uint64_t hash = vault.world.hash();
    const auto refused = [&](const std::string& text, const char* cause) {
        vault.write("slot.json", text);
        CHECK_THROWS_WITH_AS(load_game(vault.world, vault.slot()), doctest::Contains(cause),
                             SceneError);
        CHECK(check_scene(stock_registry().add<Chest>(), vault.slot()).size() == 1);
    };
    for (std::size_t size = 20; size < whole.size() - 1; size += 37) {
        refused(whole.substr(0, size), "cut short");
    }
    refused(replaced(whole, R"("troupe": 2)", R"("troupe": 3)"),
            "slot.json:1:12: error: this save has format 3");
    refused(replaced(whole, R"("type": "Chest")", R"("type": "Box")"),
            R"(needs the behaviour "Box")");
    refused(replaced(whole, R"("big": 0)", R"("big": -1)"), "whole number");
    refused(replaced(whole, R"("id": 1,)", R"("id": 99,)"), "damaged");
    CHECK(before.alive());
    CHECK(vault.world.hash() == hash);
}

TEST_CASE("a save from before a field was renamed or dropped still loads") {
    struct Older : Behaviour {
        int hp = 0;
        int gone = 0;
        static void describe(BehaviourType<Older>& type) {
            type.name("Hero").property("hp", &Older::hp).state("gone", &Older::gone);
        }
    };
    struct Newer : Behaviour {
        int life = 0;
        int added = 8;
        static void describe(BehaviourType<Newer>& type) {
            type.name("Hero")
                .property("life", &Newer::life, {.was = "hp"})
                .state("added", &Newer::added);
        }
    };
    Play first{R"({"actors": [{"name": "h", "behaviours": [{"type": "Hero", "hp": 3}]}]})",
               Registry{}.add<Older>()};
    save_game(first.world, (first.path() / "slot").string());
    Play second{"{}", Registry{}.add<Newer>()};
    load_scene(second.world, (first.path() / "slot").string());
    CHECK(second.at("/h").get<Newer>()->life == 3);
    CHECK(second.at("/h").get<Newer>()->added == 8);
    CHECK_SAYS(second.log, R"(warning: Hero no longer has "gone")");
}

TEST_CASE("a scene can save and load by keys, and a recording of that needs no save file") {
    const char* scene = R"({
        "subsystems": {"input": {"actions": {"save": ["f5"], "load": ["f9"], "fire": ["space"]}}},
        "actors": [{"name": "gun", "behaviours": ["Weapon"], "wires": [
            {"on": "Action", "when": {"name": "fire", "pressed": true}, "send": "Fire"},
            {"on": "Action", "when": {"name": "save", "pressed": true}, "to": "@world",
             "send": "SaveGame", "with": {"file": "slot.json"}},
            {"on": "Action", "when": {"name": "load", "pressed": true}, "to": "@world",
             "send": "LoadGame", "with": {"file": "slot.json"}}]}]})";
    Vault first{scene};
    const std::string recording = (first.path() / "run.jsonl").string();
    start_recording(first.world, recording);
    for (const Button key : {Button::f9, Button::space, Button::f5, Button::space, Button::f9,
                             Button::space, Button::space, Button::f5}) {
        for (const bool pressed : {true, false}) {
            first.world.post(first.at("@input"), InputButton{key, pressed});
            first.steps(1);
        }
    }
    stop_recording(first.world);
    CHECK(first.at("/gun").get<Weapon>()->shots == 3);
    CHECK(first.world.steps() == 16);
    CHECK(first.world.statistics().errors == 0);
    CHECK_SAYS(first.log, "there is no save to load");
    CHECK_SAYS(first.read("slot.json"), R"("shots": 3)");

    std::filesystem::remove(first.slot());
    Vault second{scene};
    second.steps(static_cast<int>(play_inputs(second.world, recording)));
    CHECK(second.log.empty());
    CHECK(second.world.hash() == first.world.hash());
    CHECK_FALSE(std::filesystem::exists(second.slot()));
}

TEST_CASE("SaveGame overwrites no file but a save") {
    Vault vault;
    vault.at("@world").send(SaveGame{{(vault.path() / "scene.json").string()}});
    vault.steps(1);
    CHECK(vault.read("scene.json") == two_chests);
    CHECK_SAYS(vault.log, "which is not a save");
}

TEST_CASE("LoadScene takes a save, and restarts the saved scene after one") {
    Vault first;
    first.chest().big = 4;
    first.save();
    Vault second{"{}"};
    second.at("@world").send(LoadScene{{first.slot()}});
    second.steps(1);
    CHECK(second.chest().big == 4);
    second.at("@world").send(LoadScene{});
    second.steps(1);
    CHECK(second.chest().big == 0);
    CHECK(second.log.empty());
}

TEST_CASE("a recording of LoadScene with a save needs no save file") {
    Vault first;
    const std::string recording = (first.path() / "run.jsonl").string();
    first.save();
    start_recording(first.world, recording);
    first.world.post(first.at("@world"), LoadScene{{first.slot()}});
    first.steps(2);
    stop_recording(first.world);

    std::filesystem::remove(first.slot());
    Vault second;
    second.steps(static_cast<int>(play_inputs(second.world, recording)));
    CHECK(second.log.empty());
    CHECK(second.world.hash() == first.world.hash());
}

TEST_CASE("a save goes on the same whether or not the world is or was paused") {
    Vault first;
    SUBCASE("@world starts while time runs") {}
    SUBCASE("@world starts during a pause") {
        first.world.pause(true);
    }
    for (int round = 0; round < 2; ++round) {
        first.at("@world").send(Pause{});
        first.steps(2);
        const Sequel second{first};
        CHECK(second.world.paused() == first.world.paused());
    }
}

TEST_CASE("a save needs none of the saves that its wires name") {
    Vault first{R"({"actors": [{"wires": [
        {"on": "Died", "to": "@world", "send": "SaveGame", "with": {"file": "slot.json"}}]}]})"};
    first.save();
    first.save();
    std::filesystem::rename(first.slot(), first.path() / "kept.json");
    Vault second{"{}"};
    load_game(second.world, (first.path() / "kept.json").string());
    CHECK(second.world.hash() == first.world.hash());
}
