#pragma once

// A world of several lanes whose behaviours are scripted by the test. Each keeps a journal of its
// own, so that no two threads share one.

#include "support/play.hpp"

#include <troupe/core.hpp>

#include <functional>
#include <string>
#include <thread>
#include <vector>

namespace troupe::test {

struct Line {
    std::string text{};

    static void describe(MessageType<Line>& type);
};

/// Writes "text" for a Line, "~text" for one that it listened to, and "mourns".
class Extra : public Behaviour {
public:
    /// Published.
    int shown = 0;
    int secret = 0;
    std::string journal;
    /// Runs in the next update, once.
    std::function<void()> cue;
    std::function<void(const Line&)> on_line;

    static void describe(BehaviourType<Extra>& type);

    void update(float dt) override;
    void hear(const Line& line);
    void overhear(const Line& line);
    void mourn(const Destroyed& death);
};

/// A subsystem that keeps what it is told.
class Prompter : public Subsystem {
public:
    std::string book;
    int starts = 0;
    std::function<void(const Line&)> on_line;

    static void describe(SubsystemType<Prompter>& type);

    void start() override;
    void note(const std::string& text);
    void hear(const Line& line);
};

/// A test that makes one runs twice: on one thread, and on four.
struct Company : ScratchFolder {
    explicit Company(WorldOptions options = {});

    /// Spawns a root with an Extra, in the lane of the same name unless another is given.
    Actor cast(const std::string& name, const std::string& lane = {});
    void load(std::string_view scene);
    /// Has the actor do that in its update, and steps.
    void act(Actor actor, std::function<void()> deed);

    unsigned threads;
    std::string log;
    /// The thread of each line of the log.
    std::vector<std::thread::id> loggers;
    World world;
};

Extra& extra(Actor actor);
/// Gives the actor's journal so far, and empties it.
std::string take(Actor actor);
/// What it throws, or "".
std::string error_of(const std::function<void()>& deed);

}  // namespace troupe::test
