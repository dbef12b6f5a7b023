#pragma once

// A world whose behaviours are scripted by the test, and write what they do in a journal.

#include <troupe/core.hpp>

#include <doctest/doctest.h>

#include <functional>
#include <string>
#include <vector>

namespace troupe::test {

struct Ping {
    int number = 0;

    static void describe(MessageType<Ping>& type);
};

struct Note {
    std::string text{};

    static void describe(MessageType<Note>& type);
};

/// Writes "name.start", "name.stop", "name:7" for a Ping, "name:text" for a Note and "name~7" for
/// a Ping that it listened to; and then runs the hook.
class Player : public Behaviour {
public:
    std::string* journal = nullptr;
    std::string label;
    int score = 0;
    int updates = 0;
    std::function<void()> on_start;
    std::function<void()> on_update;
    std::function<void()> on_stop;
    std::function<void(Ping&)> on_ping;
    std::function<void(const Note&)> on_note;

    static void describe(BehaviourType<Player>& type);

    void start() override;
    void update(float dt) override;
    void stop() override;
    void ping(Ping& message);
    void note(const Note& message);
    void overhear(const Ping& message);
    void overhear_any(const AnyMessage& message);
    void mourn(const Destroyed& message);

private:
    void write(const std::string& event) const;
};

/// A second handler on an actor. It needs a Player, so it comes after it.
struct Understudy : Behaviour {
    std::vector<int> heard;

    static void describe(BehaviourType<Understudy>& type);

    void ping(const Ping& message) { heard.push_back(message.number); }
};

template <char Letter>
struct Filter : Behaviour {
    std::function<void(Ping&, Next<Ping>)> around;

    static void describe(BehaviourType<Filter>& type) {
        type.name(std::string{"Filter"} + Letter).template wraps<&Filter::wrap>();
    }

    void wrap(Ping& message, Next<Ping> next) { around(message, next); }
};

Registry stage_registry();

struct Stage {
    explicit Stage(WorldOptions options = {}, const Registry& registry = stage_registry());

    /// Spawns an actor with a Player, and leaves its start out of the journal.
    Actor cast(const std::string& name, Actor parent = {});
    /// The same with its start, and with `prepare` run before that.
    Actor enter(const std::string& name, Actor parent = {},
                const std::function<void(Player&)>& prepare = {});

    /// Gives the journal so far, and empties it.
    std::string take();
    /// Steps, and takes the journal.
    std::string play(int steps = 1);
    [[nodiscard]] bool logged(std::string_view text) const;

    std::string journal;
    std::string log;
    World world;
};

inline Player& player(Actor actor) {
    return *actor.get<Player>();
}

}  // namespace troupe::test
