#include "core/actors.hpp"
#include "core/capture.hpp"
#include "core/scene_services.hpp"
#include "core/values.hpp"
#include "core/worlds.hpp"
#include "live/live.hpp"

#include <nlohmann/json.hpp>

#include <map>
#include <random>

namespace troupe::test {
namespace {

using Json = nlohmann::json;

/// Makes edits without regard to whether they leave the scene sound.
class Author {
public:
    explicit Author(unsigned seed) : random_{seed} {}

    void edit(Json& scene) {
        std::vector<Json*> lists{&scene["actors"], &scene["prefabs"]["p"]["children"]};
        std::vector<std::pair<Json*, std::size_t>> places;
        for (std::size_t next = 0; next < lists.size(); ++next) {
            for (std::size_t at = 0; at < lists[next]->size(); ++at) {
                places.emplace_back(lists[next], at);
                lists.push_back(&(*lists[next])[at]["children"]);
            }
        }
        Json& list = *lists[below(lists.size())];
        if (places.empty() || (places.size() < 12 && below(4) == 0)) {
            insert(list, make());
            return;
        }
        const auto [from, at] = places[below(places.size())];
        if (const std::size_t choice = below(12); choice < 2) {
            const Json actor = (*from)[at];
            from->erase(at);
            Json& roots = scene["actors"];
            if (choice == 0) {
                insert(
                    roots.empty() || below(2) == 0 ? roots : roots[below(roots.size())]["children"],
                    actor);
            }
        } else {
            change(choice == 2 ? scene["prefabs"]["p"] : (*from)[at]);
        }
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    std::string name() { return {static_cast<char>('a' + below(6))}; }
    std::string path() {
        return std::array<std::string, 3>{"/" + name(), "..", "../" + name()}[below(3)];
    }
    void insert(Json& list, const Json& item) {
        list.insert(list.begin() + static_cast<int>(below(list.size() + 1)), item);
    }

    Json make() {
        Json actor{{"children", Json::array()}};
        for (std::size_t changes = below(4); changes > 0; --changes) {
            change(actor);
        }
        return below(4) == 0 ? actor : (actor["name"] = name(), actor);
    }

    Json behaviours() {
        const std::array<Json, 6> all{Json{{"type", "Health"}, {"max", 1 + below(3)}},
                                      Json{{"type", "Weapon"}, {"damage", below(3)}},
                                      Json{{"type", "Follow"}, {"target", path()}},
                                      Json{{"type", "Spin"}, {"enabled", false}},
                                      "CoolDown",
                                      "Visual"};
        Json list = Json::array();
        for (const Json& each : all) {
            if (below(3) == 0) {
                insert(list, below(3) == 0 && each.is_object() ? each["type"] : each);
            }
        }
        return list;
    }

    void change(Json& actor) {
        const std::array<std::pair<const char*, Json>, 12> values{{
            {"name", name()},
            {"position", {below(3), 0, 0}},
            {"visible", below(2) == 0},
            {"tags", {name()}},
            {"behaviours", behaviours()},
            {"behaviours", behaviours()},
            {"prefab", "p"},
            {"lane", name()},
            {"Health.current", 1 + below(3)},
            {"overrides", {{name(), {{"scale", 1 + below(3)}}}}},
            {"wires", Json::array({{{"on", "Died"}, {"to", path()}, {"send", "Fire"}}})},
            {"bindings", Json::array({{{"property", "visible"}, {"from", "/z:Weapon.enabled"}}})},
        }};
        const auto& [key, value] = values[below(values.size())];
        if (actor.contains(key) && below(3) == 0) {
            actor.erase(key);
        } else {
            actor[key] = value;
        }
    }

    std::mt19937 random_;
};

/// All that is authored, with actors named by their places in the tree.
std::string summary_of(World& world) {
    const auto lane_name = [&world](Actor actor) {
        return core::lane_state(world, actor.lane()).name;
    };
    std::vector<Actor> actors = world.roots();
    std::ranges::stable_sort(actors, {}, lane_name);
    std::map<Actor, std::string> places;
    for (std::size_t at = 0; at < actors.size(); ++at) {
        places[actors[at]] = std::to_string(at);
        std::ranges::copy(actors[at].children(), std::back_inserter(actors));
    }
    std::string text;
    for (const Actor actor : actors) {
        text +=
            '\n' + places[actor.parent()] + '/' + actor.name().substr(0, actor.name().find('#'));
        text += ' ' + lane_name(actor) + Value{actor.tags()}.text();
        for (std::size_t place = 0; place < core::table_of(actor).types.size(); ++place) {
            text += ' ' + core::table_of(actor).types[place]->name;
            for (const meta::Field* field : core::table_of(actor).types[place]->fields) {
                const Value value = field->state
                                        ? Value{}
                                        : ext::read_field(*field, &ext::behaviour_at(actor, place));
                const Actor* named = std::get_if<Actor>(&value.data());
                text += ' ' + (named != nullptr ? places[*named] : value.text());
            }
        }
        for (const auto& link : core::links_of(actor)) {
            if (const auto* wire = std::get_if<core::WireState>(&link);
                wire != nullptr && wire->plan->on->name == "Died") {
                text += " wired to " + places[wire->target];
            }
        }
    }
    return text + "\nbindings: " +
           std::to_string(
               std::ranges::count_if(core::bindings_of(world), [](const core::Binder& each) {
                   return each.holder && each.plan.readings.front().source;
               }));
}

TEST_CASE("after any edits, a reloaded world has the authored values of a fresh load") {
    const Registry registry = stock_registry();
    int sound = 0;
    for (unsigned seed = 1; seed <= 12; ++seed) {
        Author author{seed};
        Json scene = Json::parse(R"({ "prefabs": { "p": { "children": [] } }, "actors": [
            { "name": "z", "behaviours": [{ "type": "Weapon", "damage": 0.5 }], "children": [] }] })");
        Live live{scene.dump()};
        for (unsigned round = 0; round < 120; ++round) {
            Json edited = scene;
            for (unsigned edits = 0; edits <= round % 3; ++edits) {
                author.edit(edited);
            }
            INFO("from ", scene.dump(), "\nto ", edited.dump());
            const std::string before = summary_of(live.world);
            const bool reloaded = live.scene->set_text(edited.dump());
            World fresh{registry, {.threads = 1, .log = [](Severity, std::string_view) {}}};
            try {
                load_scene(fresh, live.write("fresh.json", edited.dump()).string());
            } catch (const SceneError&) {
                REQUIRE_FALSE(reloaded);
                REQUIRE(summary_of(live.world) == before);
                continue;
            }
            REQUIRE(live.faults().empty());
            REQUIRE(summary_of(live.world) == summary_of(fresh));
            scene = edited;
            ++sound;
        }
    }
    CHECK(sound > 500);
}

}  // namespace
}  // namespace troupe::test
