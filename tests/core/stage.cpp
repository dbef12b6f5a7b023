#include "core/stage.hpp"

#include <utility>

namespace troupe::test {
namespace {

template <class Hook, class... Arguments>
void run(const Hook& hook, Arguments&... arguments) {
    if (hook) {
        hook(arguments...);
    }
}

WorldOptions logging_to(std::string& log, WorldOptions options) {
    options.log = [&log](Severity, std::string_view text) { log.append(text).append("\n"); };
    return options;
}

}  // namespace

void Ping::describe(MessageType<Ping>& type) {
    type.name("Ping").field("number", &Ping::number);
}

void Note::describe(MessageType<Note>& type) {
    type.name("Note").field("text", &Note::text);
}

void Player::describe(BehaviourType<Player>& type) {
    type.name("Player")
        .property("score", &Player::score, {.min = 0})
        .handles<&Player::ping>()
        .handles<&Player::note>()
        .listens<&Player::overhear>()
        .listens<&Player::overhear_any>()
        .listens<&Player::mourn>();
}

void Understudy::describe(BehaviourType<Understudy>& type) {
    type.name("Understudy").needs<Player>().handles<&Understudy::ping>();
}

void Player::start() {
    write(".start");
    run(on_start);
}

void Player::update(float /*dt*/) {
    ++updates;
    run(on_update);
}

void Player::stop() {
    write(".stop");
    run(on_stop);
}

void Player::ping(Ping& message) {
    write(":" + std::to_string(message.number));
    run(on_ping, message);
}

void Player::note(const Note& message) {
    write(":" + message.text);
    run(on_note, message);
}

void Player::overhear(const Ping& message) {
    write("~" + std::to_string(message.number));
}

void Player::overhear_any(const AnyMessage& message) {
    write("~" + message.type()->name + "=" + message.value("text").text());
}

void Player::mourn(const Destroyed& message) {
    write(message.actor.alive() ? ".mourns-the-living" : ".mourns");
}

void Player::write(const std::string& event) const {
    if (journal != nullptr) {
        *journal += (journal->empty() ? "" : " ") + label + event;
    }
}

Registry stage_registry() {
    Registry registry;
    registry.add<Player, Understudy, Filter<'A'>, Filter<'B'>>();
    return registry;
}

Stage::Stage(WorldOptions options, const Registry& registry)
    : world{registry, logging_to(log, std::move(options))} {}

Actor Stage::cast(const std::string& name, Actor parent) {
    const std::size_t length = journal.size();
    const Actor actor = enter(name, parent);
    journal.resize(length);
    return actor;
}

Actor Stage::enter(const std::string& name, Actor parent,
                   const std::function<void(Player&)>& prepare) {
    return world.spawn<Player>({.name = name, .parent = parent}, [&](Actor actor) {
        player(actor).journal = &journal;
        player(actor).label = name;
        run(prepare, player(actor));
    });
}

std::string Stage::take() {
    return std::exchange(journal, {});
}

std::string Stage::play(int steps) {
    for (int step = 0; step < steps; ++step) {
        world.step();
    }
    return take();
}

bool Stage::logged(std::string_view text) const {
    return log.find(text) != std::string::npos;
}

}  // namespace troupe::test
