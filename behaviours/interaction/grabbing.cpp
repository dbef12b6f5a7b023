#include "grabbing.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/xr_controller.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/grabbing.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <limits>

namespace troupe::interaction {
namespace {

/// A chain of objects that carry one another settles by at least one link in each pass.
constexpr int max_passes = 16;
constexpr float unmoved = 1e-6F;

template <class M>
void send_to_all(const M& message, std::initializer_list<Actor> parties) {
    for (const Actor party : parties) {
        if (party) {
            party.send(message);
        }
    }
}

template <class T>
std::vector<T*> members(const Roster& roster) {
    std::vector<T*> found;
    for (const Actor actor : roster.actors()) {
        if (T* member = actor.get<T>()) {
            found.push_back(member);
        }
    }
    return found;
}

Hierarchy& pose_of(const Behaviour& behaviour) {
    return *behaviour.actor().get<Hierarchy>();
}

float distance(const Behaviour& a, const Behaviour& b) {
    return glm::distance(pose_of(a).world_position(), pose_of(b).world_position());
}

bool works(const Grabber& grabber) {
    const auto& controller = *grabber.actor().get<XrController>();
    return grabber.enabled && controller.enabled && controller.world_motion().tracked();
}

/// A hand and its held object stay together while both are dormant in a region.
bool are_both_dormant(const Behaviour& one, Actor other, const Behaviour* of_other) {
    return one.dormant() && (other.away() || (of_other != nullptr && of_other->dormant()));
}

}  // namespace

void Grabbing::describe(SubsystemType<Grabbing>& type) {
    type.name("grabbing")
        .doc(
            "Decides which hand or socket holds each object, and moves objects with their holders.")
        .needs<Spatial>();
}

bool Grabbing::holds_with(Hand hand) const {
    return std::ranges::any_of(grabbers_.actors(), [hand](Actor grabber) {
        return grabber.peek(&Grabber::holding_).value_or(std::nullopt) == hand;
    });
}

void Grabbing::enrol(const Grabber& grabber, bool joins) {
    write([this, actor = grabber.actor(), joins] { grabbers_.change(actor, joins); });
}

void Grabbing::enrol(const Grabbable& object, bool joins) {
    const bool carried = object.place_ != Grabbable::Place::loose;
    write([this, actor = object.actor(), joins, carried] {
        objects_.change(actor, joins);
        if (carried) {
            carried_.change(actor, joins);
        }
    });
}

void Grabbing::enrol(const Socket& socket, bool joins) {
    write([this, actor = socket.actor(), joins] { sockets_.change(actor, joins); });
}

void Grabbing::phase(Phase phase, float /*dt*/) {
    // In the input phase the hands have moved, but their button messages may not have arrived yet.
    if (phase == Phase::input) {
        carry_all();
        return;
    }
    end_broken_holds();
    carry_all();
    const std::vector<Grabber*> grabbers = members<Grabber>(grabbers_);
    for (Grabber* grabber : grabbers) {
        if (grabber->holding_ && grabber->wish_ != Grabber::Wish::none) {
            let_go(*grabber);
        }
    }
    for (Grabber* grabber : grabbers) {
        if (std::exchange(grabber->wish_, Grabber::Wish::none) == Grabber::Wish::take) {
            take(*grabber);
        }
    }
}

void Grabbing::end_broken_holds() {
    for (Grabber* grabber : members<Grabber>(grabbers_)) {
        const auto* object = grabber->held_.get<Grabbable>();
        if (are_both_dormant(*grabber, grabber->held_, object)) {
            continue;
        }
        const bool working = works(*grabber);
        if (!working) {
            grabber->grip_.reset();
            grabber->wish_ = Grabber::Wish::none;
        }
        const bool whole =
            object != nullptr && object->enabled && object->grabber_ == grabber->actor();
        if (grabber->holding_ && !(working && whole)) {
            release({.object = grabber->held_,
                     .grabber = grabber->actor(),
                     .hand = *grabber->holding_,
                     .cancelled = true});
        }
    }
    for (const Socket* socket : members<Socket>(sockets_)) {
        const auto* object = socket->seated_.get<Grabbable>();
        if (socket->occupied_ && !socket->seated_.away() &&
            (object == nullptr || object->socket_ != socket->actor())) {
            unseat(socket->seated_, socket->actor());
        }
    }
    for (const Grabbable* object : members<Grabbable>(carried_)) {
        const auto* grabber = object->grabber_.get<Grabber>();
        const auto* socket = object->socket_.get<Socket>();
        if (object->place_ == Grabbable::Place::seated) {
            if (!object->socket_.away() &&
                (socket == nullptr || socket->seated_ != object->actor())) {
                unseat(object->actor(), object->socket_);
            }
        } else if ((grabber == nullptr || grabber->held_ != object->actor()) &&
                   !are_both_dormant(*object, object->grabber_, grabber)) {
            release({.object = object->actor(),
                     .grabber = object->grabber_,
                     .hand = object->hand_,
                     .cancelled = true});
        }
    }
}

void Grabbing::carry_all() {
    const std::vector<Grabbable*> objects = members<Grabbable>(carried_);
    bool moved = true;
    for (int pass = 0; moved && pass < max_passes; ++pass) {
        moved = false;
        for (const Grabbable* object : objects) {
            moved = carry(*object) || moved;
        }
    }
}

bool Grabbing::carry(const Grabbable& object) {
    const auto* anchor = object.anchor().get<Hierarchy>();
    if (anchor == nullptr) {
        return false;
    }
    const glm::quat facing = anchor->world_rotation();
    const glm::vec3 position = anchor->world_position() + facing * object.offset_;
    const glm::quat rotation = facing * object.turn_;
    Hierarchy& pose = pose_of(object);
    if (glm::distance(pose.world_position(), position) < unmoved &&
        glm::length(pose.world_rotation() - rotation) < unmoved) {
        return false;
    }
    const std::pair before{pose.position(), pose.rotation()};
    pose.set_world_position(position);
    pose.set_world_rotation(rotation);
    return before != std::pair{pose.position(), pose.rotation()};
}

void Grabbing::take(Grabber& grabber) {
    Grabbable* object = nearest_object(grabber);
    if (object == nullptr) {
        return;
    }
    loosen(*object);
    const Hierarchy& hand = pose_of(grabber);
    const glm::quat inward = glm::conjugate(hand.world_rotation());
    put(*object, Grabbable::Place::held, grabber.actor());
    object->offset_ = inward * (pose_of(*object).world_position() - hand.world_position());
    object->turn_ = glm::normalize(inward * pose_of(*object).world_rotation());
    object->hand_ = grabber.actor().get<XrController>()->hand;
    grabber.held_ = object->actor();
    grabber.holding_ = object->hand_;
    send_to_all(
        Grabbed{.object = object->actor(), .grabber = grabber.actor(), .hand = object->hand_},
        {object->actor(), grabber.actor()});
}

void Grabbing::let_go(Grabber& grabber) {
    Grabbable& object = *grabber.held_.get<Grabbable>();
    Released message{.object = object.actor(),
                     .grabber = grabber.actor(),
                     .hand = object.hand_,
                     .cancelled = grabber.wish_ == Grabber::Wish::cancel};
    Socket* socket = message.cancelled ? nullptr : nearest_socket(object);
    message.socketed = socket != nullptr;
    if (!message.cancelled && !message.socketed) {
        const XrMotion motion = grabber.actor().get<XrController>()->world_motion();
        const glm::vec3 arm = pose_of(object).world_position() - pose_of(grabber).world_position();
        message.angular_velocity = motion.angular_velocity.value_or(glm::vec3{0});
        message.linear_velocity = motion.linear_velocity.value_or(glm::vec3{0}) +
                                  glm::cross(message.angular_velocity, arm);
    }
    release(message);
    if (socket != nullptr) {
        seat(object, *socket);
        send_to_all(
            Socketed{
                .object = object.actor(), .socket = socket->actor(), .grabber = grabber.actor()},
            {object.actor(), socket->actor(), grabber.actor()});
    }
}

void Grabbing::loosen(const Grabbable& object) {
    if (object.place_ == Grabbable::Place::held) {
        release({.object = object.actor(),
                 .grabber = object.grabber_,
                 .hand = object.hand_,
                 .cancelled = true});
    } else if (object.place_ == Grabbable::Place::seated) {
        unseat(object.actor(), object.socket_);
    }
}

void Grabbing::seat(Grabbable& object, Socket& socket) {
    socket.seated_ = object.actor();
    socket.occupied_ = true;
    put(object, Grabbable::Place::seated, socket.actor());
    carry_all();
}

void Grabbing::follow_host(Actor object, Actor socket) {
    write([this, object, socket] {
        auto* part = object.get<Grabbable>();
        // A hand that has taken the object since keeps it, until the host answers its claim.
        if (part == nullptr || part->socket_ == socket || part->grabber_) {
            return;
        }
        loosen(*part);
        if (auto* holder = socket.get<Socket>(); holder != nullptr && !moves_with(socket, object)) {
            if (const auto* earlier = holder->seated_.get<Grabbable>()) {
                loosen(*earlier);
            }
            seat(*part, *holder);
            send_to_all(Socketed{.object = object, .socket = socket}, {object, socket});
        }
    });
}

void Grabbing::release(const Released& message) {
    if (auto* grabber = message.grabber.get<Grabber>();
        grabber != nullptr && grabber->held_ == message.object) {
        grabber->empty();
    }
    if (auto* object = message.object.get<Grabbable>(); object != nullptr &&
                                                        object->place_ == Grabbable::Place::held &&
                                                        object->grabber_ == message.grabber) {
        put(*object, Grabbable::Place::loose, {});
    }
    send_to_all(message, {message.object, message.grabber});
}

void Grabbing::unseat(Actor object, Actor socket) {
    if (auto* seat = socket.get<Socket>(); seat != nullptr && seat->seated_ == object) {
        seat->seated_ = {};
        seat->occupied_ = false;
    }
    if (auto* part = object.get<Grabbable>();
        part != nullptr && part->place_ == Grabbable::Place::seated && part->socket_ == socket) {
        put(*part, Grabbable::Place::loose, {});
    }
    send_to_all(Unsocketed{.object = object, .socket = socket}, {object, socket});
}

void Grabbing::put(Grabbable& object, Grabbable::Place place, Actor anchor) {
    carried_.change(object.actor(), place != Grabbable::Place::loose);
    object.put(place, anchor);
    object.offset_ = glm::vec3{0};
    object.turn_ = {1, 0, 0, 0};
}

Grabbable* Grabbing::nearest_object(const Grabber& grabber) const {
    Grabbable* nearest = nullptr;
    float least = std::numeric_limits<float>::infinity();
    for (Grabbable* object : members<Grabbable>(objects_)) {
        const auto* socket = object->socket_.get<Socket>();
        const float gap = distance(grabber, *object) - object->radius;
        if (object->enabled && !object->dormant() && gap <= grabber.reach && gap < least &&
            (socket == nullptr || !socket->locks) &&
            !moves_with(grabber.actor(), object->actor())) {
            nearest = object;
            least = gap;
        }
    }
    return nearest;
}

Socket* Grabbing::nearest_socket(const Grabbable& object) const {
    Socket* nearest = nullptr;
    float least = std::numeric_limits<float>::infinity();
    for (Socket* socket : members<Socket>(sockets_)) {
        const float gap = distance(*socket, object);
        if (socket->enabled && !socket->dormant() && !socket->occupied_ && gap <= socket->radius &&
            gap < least && (socket->tag.empty() || object.actor().has_tag(socket->tag)) &&
            !moves_with(socket->actor(), object.actor())) {
            nearest = socket;
            least = gap;
        }
    }
    return nearest;
}

// An object attached to something that the object itself moves would drift away without end.
bool Grabbing::moves_with(Actor follower, Actor object) {
    std::vector<Actor> passed;
    while (follower && follower != object) {
        const auto* link = follower.get<Grabbable>();
        const bool carried = link != nullptr && link->place_ != Grabbable::Place::loose &&
                             std::ranges::find(passed, follower) == passed.end();
        if (carried) {
            passed.push_back(follower);
        }
        follower = carried ? link->anchor() : follower.parent();
    }
    return follower == object;
}

}  // namespace troupe::interaction

namespace troupe::ext {

using interaction::Grabbing;

void loosen(Actor object) {
    if (const auto* part = object.get<Grabbable>()) {
        part->world().subsystem<Grabbing>().loosen(*part);
    }
}

Actor socket_for(Actor object) {
    const auto* part = object.get<Grabbable>();
    const Socket* socket =
        part == nullptr ? nullptr : part->world().subsystem<Grabbing>().nearest_socket(*part);
    return socket == nullptr ? Actor{} : socket->actor();
}

void seat(Actor object, Actor socket) {
    auto* part = object.get<Grabbable>();
    if (auto* holder = socket.get<Socket>(); part != nullptr && holder != nullptr) {
        part->world().subsystem<Grabbing>().seat(*part, *holder);
    }
}

}  // namespace troupe::ext
