#pragma once

// A subsystem is state that a whole world shares, such as its physics. It is a behaviour on an
// actor of its own, "@name", which is outside the tree: its properties are its settings in a
// scene, its state is saved, and it handles messages. It starts when it is first needed.
//
//     class Weather : public troupe::Subsystem {
//     public:
//         float wind = 0;
//
//         static void describe(troupe::BehaviourType<Weather>& type) {
//             type.name("weather").property("wind", &Weather::wind);
//         }
//     };
//
// A subsystem's callbacks run while no lane is running, and may touch any actor. Behaviours on all
// lanes may read a subsystem at the same time, so a method through which they change it must use
// `write`.

#include <troupe/core/behaviour.hpp>
#include <troupe/core/description.hpp>
#include <troupe/core/value.hpp>

#include <functional>

namespace troupe {

struct Canvas;

/// One drawn frame.
struct Frame {
    /// Where the frame lies between the last two steps, from 0 to 1.
    float blend = 1;
    /// Real time since the frame before.
    float seconds = 0;
    /// What to draw on, as the platform part defines it. May be null.
    Canvas* canvas = nullptr;
};

class TROUPE_API Subsystem : public Behaviour {
public:
    /// Runs at the start of each phase, before any behaviour updates. Subsystems run in the order
    /// of their needs, and then by name.
    virtual void phase(Phase /*phase*/, float /*dt*/) {}

    /// Runs once per drawn frame. A replay draws no frames, so this must not change saved state.
    virtual void frame(const Frame& /*frame*/) {}

    /// Adds entries to a dump: to its top level when `actor` is null, else to that actor's.
    virtual void dump(Actor /*actor*/, Value::Map& /*entries*/) {}

protected:
    /// Makes a change that a behaviour asks for. During updates and deliveries, the change is
    /// deferred to the lanes' next exchange, where changes are applied in lane order. Capture by
    /// value.
    ///
    ///     void add(int points) { write([this, points] { total_ += points; }); }
    void write(std::function<void()> change);
};

}  // namespace troupe
