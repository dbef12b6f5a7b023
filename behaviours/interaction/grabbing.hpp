#pragma once

// Decides which hand or socket holds which object, as each phase begins and while no lane runs. A
// hand, an object and a socket may therefore each be on any lane, and both ends of a hold change at
// once. All the saved state is in the behaviours.

#include "roster.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/behaviours/grabber.hpp>
#include <troupe/behaviours/socket.hpp>

namespace troupe::interaction {

class Grabbing final : public Subsystem {
public:
    static void describe(SubsystemType<Grabbing>& type);

    void enrol(const Grabber& grabber, bool joins);
    void enrol(const Grabbable& object, bool joins);
    void enrol(const Socket& socket, bool joins);

    /// Whether that hand holds anything. Any lane may ask.
    [[nodiscard]] bool holds_with(Hand hand) const;

    /// As in <troupe/ext/grabbing.hpp>.
    void loosen(const Grabbable& object);
    [[nodiscard]] Socket* nearest_socket(const Grabbable& object) const;
    void seat(Grabbable& object, Socket& socket);
    /// On a client, puts the object in the socket that the host has it in, or in none.
    void follow_host(Actor object, Actor socket);

    void phase(Phase phase, float dt) override;

private:
    void end_broken_holds();
    void carry_all();
    bool carry(const Grabbable& object);

    void take(Grabber& grabber);
    void let_go(Grabber& grabber);
    void release(const Released& message);
    void unseat(Actor object, Actor socket);
    void put(Grabbable& object, Grabbable::Place place, Actor anchor);

    [[nodiscard]] Grabbable* nearest_object(const Grabber& grabber) const;
    [[nodiscard]] static bool moves_with(Actor follower, Actor object);

    Roster grabbers_;
    Roster objects_;
    Roster sockets_;
    /// The objects that are held or seated.
    Roster carried_;
};

}  // namespace troupe::interaction
