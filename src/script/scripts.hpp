#pragma once

#include "machine.hpp"

#include <troupe/ext/dynamic_types.hpp>
#include <troupe/ext/hooks.hpp>

namespace troupe::script {

/// The subsystem `@scripts`, which keeps a machine for each lane.
class Scripts final : public Subsystem {
public:
    static void describe(SubsystemType<Scripts>& type);

    /// The machine of the actor's lane.
    static Machine& machine_for(World& world, Actor actor) {
        return *lane_of(world, actor).machine;
    }

    /// What the engine gives a callback, after `self`. Each pointer may be null.
    struct Arguments {
        const Phase* phase = nullptr;
        const float* dt = nullptr;
        const ext::Fields* message = nullptr;
        const std::function<bool()>* next = nullptr;
    };
    /// Runs the callback with that index. Throws `ScriptError`.
    static void run(const ScriptedType& type, std::size_t callback, const ext::Instance& self,
                    const Arguments& arguments);

private:
    /// A behaviour that an error has disabled.
    struct Failure {
        Actor actor;
        const meta::BehaviourDescription* type;
    };
    struct Lane {
        std::unique_ptr<Machine> machine;
        std::vector<Failure> failures;
    };

    static Lane& lane_of(World& world, Actor actor);
    void attach();
    void revive();

    std::vector<Lane> lanes_;
    ext::Connection before_new_types_;
    ext::Connection after_new_types_;
};

}  // namespace troupe::script
