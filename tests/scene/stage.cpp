#include "stage.hpp"

#include <troupe/ext/roles.hpp>
#include <troupe/scene/dump.hpp>

#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/worlds.hpp"

#include <fstream>
#include <sstream>

namespace troupe::test {

void Hit::describe(MessageType<Hit>& type) {
    type.name("Hit").field("amount", &Hit::amount).field("kind", &Hit::kind).field("by", &Hit::by);
}

void Note::describe(MessageType<Note>& type) {
    type.name("Note").field("text", &Note::text).field("size", &Note::size);
}

void Pose::describe(BehaviourType<Pose>& type) {
    type.name("Pose").property("position", &Pose::position);
    ext::mark_well_known(type, 0);
}

void Paint::describe(BehaviourType<Paint>& type) {
    type.name("Paint").property("color", &Paint::color);
    ext::mark_well_known(type, 1);
}

void Gun::describe(BehaviourType<Gun>& type) {
    type.name("Gun")
        .property("damage", &Gun::damage, {.was = "power"})
        .property("rounds", &Gun::rounds)
        .property("target", &Gun::target)
        .state("shots", &Gun::shots);
}

void Cannon::describe(BehaviourType<Cannon>& type) {
    type.name("Cannon").extends<Gun>().property("bore", &Cannon::bore);
}

void Scope::describe(BehaviourType<Scope>& type) {
    type.name("Scope").needs<Gun>([](Gun& gun) {
        gun.damage = 5;
        gun.rounds = 1;
    });
}

void Tank::set_level(float level) {
    if (level > max) {
        throw Error{"the tank would overflow"};
    }
    stored = level;
}

void Tank::describe(BehaviourType<Tank>& type) {
    type.name("Tank").property("max", &Tank::max).property("level", &Tank::level, &Tank::set_level);
}

void Bag::describe(BehaviourType<Bag>& type) {
    type.name("Bag")
        .property("text", &Bag::text)
        .property("big", &Bag::big)
        .property("numbers", &Bag::numbers)
        .property("file", &Bag::file)
        .property("spawns", &Bag::spawns);
}

void Ear::start() {
    world().subsystem<Diary>().lines.push_back(actor().path() + " starts");
}

void Ear::hit(const Hit& hit) {
    world().subsystem<Diary>().lines.push_back(actor().path() + " hit " + Value{hit.amount}.text() +
                                               hit.by.path());
}

void Ear::note(const Note& note) {
    world().subsystem<Diary>().lines.push_back(actor().path() + " " + note.text + " " +
                                               Value{note.size}.text());
}

void Ear::describe(BehaviourType<Ear>& type) {
    type.name("Ear").handles<&Ear::hit>().handles<&Ear::note>();
}

void Statue::describe(BehaviourType<Statue>& type) {
    type.name("Statue").property("file", &Statue::file).state("unfolded", &Statue::unfolded);
    ext::mark_unfolds(type, "file", "unfolded");
}

void Diary::dump(Actor of, Value::Map& entries) {
    entries.emplace_back(of ? "family" : "wind", of ? Value{of.children().size()} : Value{wind});
}

void Diary::describe(BehaviourType<Diary>& type) {
    type.name("diary").property("wind", &Diary::wind).property("owner", &Diary::owner);
}

std::string Models::prefab_text(const std::string& file) {
    ++reads;
    std::ifstream in{file};
    std::string word;
    std::string json;
    if (!(in >> word) || word != "model" || !std::getline(in, json)) {
        throw Error{"this is not a model"};
    }
    return json;
}

void Models::describe(BehaviourType<Models>& type) {
    ext::provides<scene::AssetStore>(type);
    type.name("models");
}

Registry cast() {
    Registry registry;
    registry.add<Pose, Paint, Gun, Cannon, Scope, Tank, Bag, Ear, Statue, Diary, Models>();
    return registry;
}

Stage::Stage(Limits limits)
    : world{cast(),
            {.threads = 1, .limits = limits, .log = [this](Severity, std::string_view text) {
                 log.emplace_back(text);
             }}} {}

std::string Stage::write(const std::string& name, std::string_view text) {
    return folder.write(name, text).string();
}

void Stage::load(std::string_view scene) {
    load_scene(world, write("scene.json", scene));
}

std::vector<Fault> Stage::faults(std::string_view scene) {
    try {
        load(scene);
    } catch (const SceneError& error) {
        return error.faults();
    }
    return {};
}

std::string Stage::refusal(std::string_view scene) {
    std::ostringstream text;
    for (const Fault& fault : faults(scene)) {
        text << (text.tellp() > 0 ? "\n" : "") << fault.line << ':' << fault.column << ' '
             << fault.message;
    }
    return text.str();
}

std::string Stage::dump() {
    std::ostringstream out;
    write_dump(world, out);
    return out.str();
}

Strings Stage::paths() {
    Strings all;
    for (std::vector<Actor> waiting = world.roots(); !waiting.empty();) {
        const Actor actor = waiting.back();
        waiting.pop_back();
        all.push_back(actor.path());
        std::ranges::copy(actor.children(), std::back_inserter(waiting));
    }
    std::ranges::sort(all);
    return all;
}

Strings Stage::types(std::string_view path) {
    Strings names;
    for (const core::Type* type : core::table_of(world.find(path)).types) {
        names.push_back(type->name);
    }
    return names;
}

std::string actors(std::string_view list) {
    return R"({"actors": [)" + std::string{list} + "]}";
}

std::string repeat(std::string_view text, std::size_t times) {
    std::string all;
    while (times-- > 0) {
        all += text;
    }
    return all;
}

}  // namespace troupe::test
