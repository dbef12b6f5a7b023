#pragma once

#include "save/decoder.hpp"

namespace troupe::scene {

/// Reads the actors, wires, timers, listeners and bindings that `Encoder` wrote.
class ActorDecoder : public Decoder {
public:
    using Decoder::Decoder;

    [[nodiscard]] SavedEntry actor_entry(Json json) const;
    [[nodiscard]] SavedEntry ticket_object(Json json) const;

    /// The type that an object's "type" names.
    const core::Type& type(Json object, bool subsystem);

    /// Call these in order to read an actor's entry. Finish each for all actors before the next.
    Actor make_bare(const SavedEntry& entry, core::Id id, Actor parent);
    void attach_behaviours(const SavedEntry& entry, Actor actor);
    void fill(const SavedEntry& entry, Actor actor);
    void fill(Json fields, const core::Type& type, Behaviour& behaviour);
    void add_wire(Json json, Actor holder);

    /// Turns a reserved ticket into a timer or a listener. A listener is not linked yet.
    void complete(const SavedEntry& entry, Ticket reserved);
    void add_binding(Json json, bool has_copied);

private:
    core::Reading reading(const SavedEntry& entry);
    std::vector<core::Reading> readings(const SavedEntry& link);
    ext::SharedExpression expression(Json text, const std::vector<core::Reading>& names,
                                     const meta::MessageDescription* on);

    std::vector<const core::Type*> types_;
};

}  // namespace troupe::scene
