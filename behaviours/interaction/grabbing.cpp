#include "grabbing.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/xr_controller.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <limits>
#include <ranges>

namespace troupe::interaction {
namespace {

/// How fast a fetched object comes to the hand, in metres per second.
constexpr float fetching_speed = 8;
/// A hand lets go once it has been too far from its object for this many seconds. Until then, a
/// heavy object may catch up.
constexpr float longest_strain = 0.3F;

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

bool works(const Grabber& grabber) {
    const auto& controller = *grabber.actor().get<XrController>();
    return grabber.enabled && controller.enabled && controller.world_motion().tracked();
}

std::optional<Grip> grip_of(const Grabbable* object, Actor grabber) {
    for (const Grip& grip : object == nullptr ? std::vector<Grip>{} : object->grips()) {
        if (grip.grabber == grabber) {
            return grip;
        }
    }
    return std::nullopt;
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
    ext::provides<ext::Hands>(type);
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

void Grabbing::enrol(const Mechanism& mechanism) {
    write([this, actor = mechanism.actor()] {
        mechanisms_.change(actor, ext::is_mechanism(actor));
        if (auto* bodies = ext::find<ext::HeldBodies>(world(), ext::Start::no)) {
            bodies->refresh(actor);
        }
    });
}

std::optional<Catch> Grabbing::catch_for(const Grabber& grabber) const {
    return works(grabber) ? find_catch(grabber, members<Grabbable>(objects_), Carrying{world()})
                          : std::nullopt;
}

std::vector<Actor> Grabbing::guided() const {
    std::vector<Actor> all;
    std::ranges::set_union(carried_.actors(), mechanisms_.actors(), std::back_inserter(all));
    return all;
}

std::optional<ext::Hold> Grabbing::hold_of(Actor object) const {
    const auto* part = object.get<Grabbable>();
    return part == nullptr ? std::nullopt : Carrying::hold_of(*part);
}

void Grabbing::phase(Phase phase, float dt) {
    // In the input phase the hands have moved, but their button messages may not have arrived yet.
    if (phase == Phase::input) {
        follow_rigs();
        carry_all();
        return;
    }
    end_broken_holds();
    follow_rigs();
    if (phase == Phase::late) {
        advance_holds(dt);
    }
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
        const bool whole = grip_of(object, grabber->actor()) && object->enabled;
        if (grabber->holding_ && !(working && whole)) {
            cancel(*grabber);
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
        const auto* socket = object->socket_.get<Socket>();
        if (object->place_ == Grabbable::Place::seated && !object->socket_.away() &&
            (socket == nullptr || socket->seated_ != object->actor())) {
            unseat(object->actor(), object->socket_);
        }
        for (const Grip& grip : object->grips()) {
            const auto* grabber = grip.grabber.get<Grabber>();
            if ((grabber == nullptr || grabber->held_ != object->actor()) &&
                !are_both_dormant(*object, grip.grabber, grabber)) {
                // A living hand has had its `Released` already, while the object was away.
                release({.object = object->actor(),
                         .grabber = grip.grabber,
                         .hand = grip.hand,
                         .cancelled = true},
                        grabber == nullptr);
            }
        }
    }
}

void Grabbing::follow_rigs() {
    for (Grabber* grabber : members<Grabber>(grabbers_)) {
        if (!grabber->held_ || grabber->dormant()) {
            continue;
        }
        // A door must not be torn open by a hand that has been teleported away from it.
        if (const Carrying carrying{world()}; carrying.follow_rig(*grabber) &&
                                              !carrying.is_free(grabber->held_) &&
                                              strain_of(*grabber) > 1) {
            cancel(*grabber);
        }
    }
}

void Grabbing::advance_holds(float dt) {
    carry_all();
    for (Grabber* grabber : members<Grabber>(grabbers_)) {
        if (!grabber->held_ || grabber->dormant()) {
            continue;
        }
        grabber->followed_in_ = world().steps();
        const float strain = strain_of(*grabber);
        grabber->strained_ = strain > 1 ? grabber->strained_ + dt : 0;
        // The hand waits for a heavy object, so as not to lose it on the way.
        if (const float left = glm::length(grabber->approach_); left > 0 && strain < 0.25F) {
            grabber->approach_ *= std::max(1 - (fetching_speed * dt / left), 0.0F);
        }
    }
    // Of two hands that have drawn apart, the second lets go, and the first then has no strain.
    for (const Grabbable* object : members<Grabbable>(carried_)) {
        const std::vector<Grip> grips = object->grips();
        for (const Grip& grip : std::views::reverse(grips)) {
            const auto* grabber = grip.grabber.get<Grabber>();
            if (grabber != nullptr && grabber->strained_ > longest_strain) {
                cancel(*grabber);
                break;
            }
        }
    }
}

float Grabbing::strain_of(const Grabber& grabber) {
    const auto* object = grabber.held_.get<Grabbable>();
    const std::optional<Grip> grip = grip_of(object, grabber.actor());
    return grip ? Carrying::gap_of(*object, *grip) / grabber.break_distance : 0;
}

void Grabbing::carry_all() {
    if (!carried_.actors().empty()) {
        Carrying{world()}.carry(members<Grabbable>(carried_));
    }
}

void Grabbing::take(Grabber& grabber) {
    const std::optional<Catch> found = catch_for(grabber);
    if (!found) {
        return;
    }
    Grabbable& object = *found->object;
    if (object.place_ == Grabbable::Place::seated || object.hands < 2) {
        loosen(object);
    } else if (object.second_) {
        cancel(object.actor(), object.grips().front());
    }
    const Hierarchy& place = pose_of(object);
    // A second hand joins in where the first would have the object, so that the two do not fight.
    const ext::Hold from =
        (Carrying{world()}.is_free(object.actor()) ? Carrying::hold_of(object) : std::nullopt)
            .value_or(ext::Hold{place.world_position(), place.world_rotation()});
    Grip grip = Carrying::grip_for(grabber, from.position, from.rotation);
    const glm::vec3 as_found = grip.offset;
    if (const GrabPoint* point = found->point) {
        const glm::vec3 arm = glm::conjugate(place.world_rotation()) *
                              (glm::mat3{place.world_matrix()} * point->position);
        grip.turn = point->rotation ? glm::conjugate(*point->rotation) : grip.turn;
        grip.offset = -(grip.turn * arm);
    } else if (found->from_afar) {
        grip.offset = glm::normalize(grip.offset) * object.radius;
    }
    grabber.at_point_ = found->point != nullptr;
    grabber.approach_ = found->from_afar ? as_found - grip.offset : glm::vec3{0};
    grabber.held_ = object.actor();
    grabber.holding_ = grip.hand;
    grabber.followed_in_ = world().steps();
    Carrying{world()}.follow_rig(grabber);

    std::vector<Grip> grips = object.grips();
    grips.push_back(grip);
    object.set_grips(grips);
    carried_.change(object.actor(), true);
    carry_all();
    send_to_all(Grabbed{object.actor(), grabber.actor(), grip.hand, static_cast<int>(grips.size())},
                {object.actor(), grabber.actor()});
}

void Grabbing::let_go(Grabber& grabber) {
    Grabbable& object = *grabber.held_.get<Grabbable>();
    Released message{.object = object.actor(),
                     .grabber = grabber.actor(),
                     .hand = grabber.holding_.value_or(object.hand_),
                     .cancelled = grabber.wish_ == Grabber::Wish::cancel};
    if (message.cancelled || object.second_ || ext::is_mechanism(object.actor())) {
        release(message);
        return;
    }
    ext::HeldBodies* bodies = Carrying{world()}.physics_of(object.actor());
    const std::optional<ext::Hold> hold = Carrying::hold_of(object);
    const std::optional<XrMotion> own =
        bodies != nullptr && hold ? bodies->finish(object.actor(), *hold) : std::nullopt;
    Socket* socket = nearest_socket(object);
    message.socketed = socket != nullptr;
    if (!message.socketed) {
        const XrMotion motion = own.value_or(grabber.actor().get<XrController>()->world_motion());
        const bool is_in_hand = !own && grabber.approach_ == glm::vec3{0};
        const glm::vec3 arm = pose_of(object).world_position() - pose_of(grabber).world_position();
        message.angular_velocity = motion.angular_velocity.value_or(glm::vec3{0});
        message.linear_velocity =
            motion.linear_velocity.value_or(glm::vec3{0}) +
            (is_in_hand ? glm::cross(message.angular_velocity, arm) : glm::vec3{0});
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

void Grabbing::cancel(const Grabber& grabber) {
    cancel(grabber.held_, {grabber.actor(), grabber.holding_.value_or(Hand::right)});
}

void Grabbing::cancel(Actor object, const Grip& grip) {
    release({.object = object, .grabber = grip.grabber, .hand = grip.hand, .cancelled = true});
}

void Grabbing::loosen(const Grabbable& object) {
    for (const Grip& grip : object.grips()) {
        cancel(object.actor(), grip);
    }
    if (object.place_ == Grabbable::Place::seated) {
        unseat(object.actor(), object.socket_);
    }
}

void Grabbing::seat(Grabbable& object, Socket& socket) {
    socket.seated_ = object.actor();
    socket.occupied_ = true;
    object.set_socket(socket.actor());
    carried_.change(object.actor(), true);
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

void Grabbing::release(Released message, bool tells_hand) {
    if (auto* object = message.object.get<Grabbable>(); grip_of(object, message.grabber)) {
        drop_grip(*object, message.grabber);
        message.still_held = object->place_ == Grabbable::Place::held;
    }
    if (auto* grabber = message.grabber.get<Grabber>();
        grabber != nullptr && grabber->held_ == message.object) {
        grabber->empty();
    }
    send_to_all(message, {message.object, tells_hand ? message.grabber : Actor{}});
}

void Grabbing::drop_grip(Grabbable& object, Actor grabber) {
    std::vector<Grip> grips = object.grips();
    grips.erase(std::ranges::find(grips, grabber, &Grip::grabber));
    for (Grip& grip : grips) {
        // The hand that is left takes the object as it is, unless it has a point to go back to.
        auto* other = grip.grabber.get<Grabber>();
        if (other != nullptr && Carrying{world()}.is_free(object.actor())) {
            const Hierarchy& place = pose_of(object);
            other->strained_ = 0;
            if (!other->at_point_ && strain_of(*other) <= 1) {
                grip = Carrying::grip_for(*other, place.world_position(), place.world_rotation());
                grip.offset -= other->approach_;
            }
        }
    }
    object.set_grips(grips);
    carried_.change(object.actor(), !grips.empty());
    Carrying::work_mechanisms(object);
}

void Grabbing::unseat(Actor object, Actor socket) {
    if (auto* seat = socket.get<Socket>(); seat != nullptr && seat->seated_ == object) {
        seat->seated_ = {};
        seat->occupied_ = false;
    }
    if (auto* part = object.get<Grabbable>();
        part != nullptr && part->place_ == Grabbable::Place::seated && part->socket_ == socket) {
        part->set_socket({});
        carried_.change(object, false);
    }
    send_to_all(Unsocketed{.object = object, .socket = socket}, {object, socket});
}

Socket* Grabbing::nearest_socket(const Grabbable& object) const {
    Socket* nearest = nullptr;
    if (ext::is_mechanism(object.actor())) {
        return nearest;
    }
    float least = std::numeric_limits<float>::infinity();
    for (Socket* socket : members<Socket>(sockets_)) {
        const float gap =
            glm::distance(pose_of(*socket).world_position(), pose_of(object).world_position());
        if (socket->enabled && !socket->dormant() && !socket->occupied_ && gap <= socket->radius &&
            gap < least && (socket->tag.empty() || object.actor().has_tag(socket->tag)) &&
            !moves_with(socket->actor(), object.actor())) {
            nearest = socket;
            least = gap;
        }
    }
    return nearest;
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
