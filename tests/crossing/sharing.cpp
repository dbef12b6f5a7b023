#include "crossing/sharing.hpp"

#include "scene/create/scene_state.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/net/endpoint.hpp>
#include <troupe/scene/inputs.hpp>
#include <troupe/scene/scene.hpp>

#include <fmt/core.h>

#include <chrono>
#include <deque>
#include <regex>
#include <thread>

namespace troupe::test {
namespace {

/// The properties that no one sees, and that would cost bandwidth at every step.
const std::set<std::string> unseen{"Body.velocity", "Body.angular_velocity", "Character.velocity",
                                   "Flock.velocity"};
/// State that is seen or heard, besides what says that it is replicated.
const std::set<std::string> seen_state{"Sound.playing", "Sound.time", "Socket.seated"};

std::string with_replicated(const std::string& actors) {
    const std::regex list{R"("behaviours": \[(?![^\n]*"type": "Replicated"))"};
    return std::regex_replace(actors, list, R"("behaviours": ["Replicated", )");
}

/// Each peer has its own numbers in names.
std::string without_numbers(const std::string& text) {
    static const std::regex number{R"(#\d+)"};
    return text.find('#') == std::string::npos ? text : std::regex_replace(text, number, "#");
}

struct Peer {
    explicit Peer(const std::string& scene)
        : world{compiled_types(), {.threads = 1, .log = [this](Severity, std::string_view text) {
                                       if (text.find("from the host") != std::string::npos) {
                                           refusals += text;
                                       }
                                   }}} {
        scene::scene_state(world).waits_for_files = true;
        load_scene(world, scene);
    }

    net::Endpoint& net() { return *ext::find<net::Endpoint>(world); }

    /// One line for each fact about each actor, sorted. A model's nodes show the pose of its clips.
    std::multiset<std::string> facts() const {
        std::multiset<std::string> all;
        for (const Actor root : world.roots()) {
            for (const Actor actor : ext::subtree_of(root)) {
                const std::string path = without_numbers(actor.path());
                all.insert(path + " has the tags " + Value{actor.tags()}.text());
                for (const meta::BehaviourDescription* type : ext::types_of(actor)) {
                    all.insert(path + " has " + type->name);
                    add_fields(all, path, *ext::get(actor, *type));
                }
            }
        }
        return all;
    }

    static void add_fields(std::multiset<std::string>& all, const std::string& path,
                           const Behaviour& behaviour) {
        const meta::BehaviourDescription& type = ext::type_of(behaviour);
        for (const meta::Field& field : type.fields) {
            const std::string name = type.name + '.' + field.name;
            const bool is_seen = field.state ? field.replicated == true || seen_state.contains(name)
                                             : !unseen.contains(name);
            // A sound that plays on in a pause is always a step or two ahead on the host.
            const bool runs_on = (name == "Sound.time" || name == "Sound.cue") &&
                                 behaviour.actor().value("Sound.in_pause") == Value{true};
            if (is_seen && !runs_on && field.type->kind != meta::Kind::ticket) {
                all.insert(fmt::format("{}: {} is {}", path, name,
                                       without_numbers(ext::read_field(field, &behaviour).text())));
            }
        }
    }

    std::string refusals;
    World world;
};

/// The clients have no such actor in their scene, so they must make it from what they are sent.
void copy_from_code(World& world, Actor original) {
    const auto types = ext::types_of(original);
    try {
        ext::spawn(world, types, {.name = "copy", .parent = original.parent(), .tags = {"copied"}},
                   [&](Actor copy) {
                       for (const meta::BehaviourDescription* type : types) {
                           for (const meta::Field& field : type->fields) {
                               if (!field.state) {
                                   ext::write_field(
                                       field, ext::get(copy, *type),
                                       ext::read_field(field, ext::get(original, *type)), copy);
                               }
                           }
                       }
                   });
    } catch (const Error& error) {
        throw Error{fmt::format("{} cannot be copied: {}", original.path(), error.what())};
    }
}

std::string first_difference(const std::multiset<std::string>& host,
                             const std::multiset<std::string>& client) {
    const auto [left, right] = std::ranges::mismatch(host, client);
    return host == client
               ? ""
               : fmt::format("the host: {}\na client: {}", left == host.end() ? "" : *left,
                             right == client.end() ? "" : *right);
}

class Gathering {
public:
    explicit Gathering(const std::string& scene) : scene_{scene} {}

    World& host() { return host_.world; }

    void step() {
        host_.world.step();
        for (Peer& client : clients_) {
            client.world.step();
        }
    }

    void add_client() {
        clients_.emplace_back(scene_).net().join({.port = port_});
        const Value mark = ++marks_;
        host().find("/mark").set("Counter.value", mark);
        wait([&] { return clients_.back().world.find("/mark").value("Counter.value") == mark; });
    }

    /// A paused host stands still, so its clients can catch up with it exactly.
    std::string difference() {
        host().pause();
        std::string found;
        wait([&] {
            found.clear();
            for (const Peer& client : clients_) {
                found += first_difference(host_.facts(), client.facts()) + client.refusals;
            }
            return found.empty();
        });
        return found;
    }

private:
    /// It gives up only after far longer than any machine needs.
    void wait(const std::function<bool()>& holds) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{20};
        while (!holds() && std::chrono::steady_clock::now() < deadline) {
            step();
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
    }

    std::string scene_;
    Peer host_{scene_};
    std::uint16_t port_ = host_.net().host({});
    std::deque<Peer> clients_;
    int marks_ = 0;
};

}  // namespace

std::string difference_on_clients(const Plot& plot) {
    GameFolder folder;
    for (const char* name : {"thing.json", "region.json"}) {
        folder.write(name, with_replicated(folder.read(name)));
    }
    const std::string actors = plot.actors(3) + R"({"name": "mark", "behaviours": ["Counter"]})";
    Gathering gathering{folder.write("scene.json", plot.scene(with_replicated(actors))).string()};
    World& host = gathering.host();
    host.pause();
    gathering.add_client();
    host.pause(false);

    std::string cues;
    for (const Cue& cue : plot.cues) {
        cues += cue.line(host.steps() + cue.step, {});
    }
    play_inputs(host, folder.write("cues.jsonl", cues).string());
    for (int step = 0; step < Plot::steps; ++step) {
        for (const Actor root : step == Plot::steps / 2 ? host.roots() : std::vector<Actor>{}) {
            if (const Actor it = root.find("it")) {
                copy_from_code(host, it);
            }
        }
        gathering.step();
    }
    gathering.add_client();
    return gathering.difference();
}

}  // namespace troupe::test
