// Prints what runs in one step, in its order, and on which thread.

#include <troupe/core.hpp>

#include <array>
#include <iostream>
#include <string>
#include <thread>

namespace {

const std::thread::id stepping_thread = std::this_thread::get_id();

// Lanes may log at the same time: the world writes their lines afterwards, in lane order.
void say(const troupe::Behaviour& who, const std::string& what) {
    const bool stepping = std::this_thread::get_id() == stepping_thread;
    who.world().log(troupe::Severity::info, who.actor().path() + ": " + what + ", on " +
                                                (stepping ? "the stepping thread" : "a worker"));
}

class Herald : public troupe::Subsystem {
public:
    static void describe(troupe::SubsystemType<Herald>& type) { type.name("herald"); }

    void phase(troupe::Phase phase, float /*dt*/) override {
        constexpr std::array names{"input", "update", "physics", "late"};
        say(*this, std::string{names.at(static_cast<std::size_t>(phase))} + " phase");
    }
};

struct Decided {
    static void describe(troupe::MessageType<Decided>& type) { type.name("Decided"); }
};

class Think : public troupe::Behaviour {
public:
    static void describe(troupe::BehaviourType<Think>& type) {
        type.name("Think").sends<Decided>();
    }

    void update(float /*dt*/) override {
        say(*this, "Think updates");
        actor().send(Decided{});
    }
};

/// By its name alone, it would update before `Think`.
class Act : public troupe::Behaviour {
public:
    static void describe(troupe::BehaviourType<Act>& type) {
        type.name("Act").after<Think>().handles<&Act::hear>();
    }

    void update(float /*dt*/) override { say(*this, "Act updates"); }

private:
    void hear(const Decided& /*decided*/) { say(*this, "Act hears Decided"); }
};

class Watch : public troupe::Behaviour {
public:
    static void describe(troupe::BehaviourType<Watch>& type) {
        type.name("Watch").needs<Herald>().phase(troupe::Phase::late);
    }

    void update(float /*dt*/) override { say(*this, "Watch updates"); }
};

void run() {
    const auto print = [](troupe::Severity, std::string_view line) { std::cout << line << '\n'; };
    troupe::World world{troupe::Registry{}.add<Act, Think, Watch>(), {.threads = 2, .log = print}};
    world.spawn<Act, Think, Watch>({.name = "old"});
    world.spawn<Think>({.name = "young"});
    world.spawn<Think>({.name = "far", .lane = "east"});
    world.step();
}

}  // namespace

int main() {
    try {
        run();
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
