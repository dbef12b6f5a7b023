#pragma once

// Decides which hands or socket hold which object, as each phase begins and while no lane runs. A
// hand, an object and a socket may therefore each be on any lane, and both ends of a hold change at
// once. All the saved state is in the behaviours.

#include "reach.hpp"
#include "roster.hpp"

#include <troupe/behaviours/socket.hpp>

namespace troupe::interaction {

class Grabbing final : public Subsystem, public ext::Hands {
public:
    static void describe(SubsystemType<Grabbing>& type);

    void enrol(const Grabber& grabber, bool joins);
    void enrol(const Grabbable& object, bool joins);
    void enrol(const Socket& socket, bool joins);
    /// Call this as a mechanism starts, and as it stops.
    void enrol(const Mechanism& mechanism);

    /// Whether that hand holds anything. Any lane may ask.
    [[nodiscard]] bool holds_with(Hand hand) const;
    /// What the hand would grab if it closed now. No lane may be running.
    [[nodiscard]] std::optional<Catch> catch_for(const Grabber& grabber) const;

    /// As in <troupe/ext/grabbing.hpp>.
    void loosen(const Grabbable& object);
    [[nodiscard]] Socket* nearest_socket(const Grabbable& object) const;
    void seat(Grabbable& object, Socket& socket);
    /// On a client, puts the object in the socket that the host has it in, or in none.
    void follow_host(Actor object, Actor socket);

    void phase(Phase phase, float dt) override;

private:
    [[nodiscard]] std::vector<Actor> guided() const override;
    [[nodiscard]] std::optional<ext::Hold> hold_of(Actor object) const override;

    void end_broken_holds();
    void follow_rigs();
    /// Draws fetched objects in, and lets go of those that stay too far from their hands.
    void advance_holds(float dt);
    /// The hand's distance from its point, as a share of its `break_distance`.
    [[nodiscard]] static float strain_of(const Grabber& grabber);
    void carry_all();

    void take(Grabber& grabber);
    void let_go(Grabber& grabber);
    void cancel(const Grabber& grabber);
    void cancel(Actor object, const Grip& grip);
    void release(Released message, bool tells_hand = true);
    void drop_grip(Grabbable& object, Actor grabber);
    void unseat(Actor object, Actor socket);

    Roster grabbers_;
    Roster objects_;
    Roster sockets_;
    Roster mechanisms_;
    /// The objects that are held or seated.
    Roster carried_;
};

}  // namespace troupe::interaction
