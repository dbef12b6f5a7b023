// The host side of a session: it manages the peers and handles their requests.

#include "publisher.hpp"
#include "referee.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/grabbing.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::net {
namespace {

class HostSide final : public Side {
public:
    explicit HostSide(Session& session)
        : session_{session}, replicas_{session.replicas}, publisher_{session}, referee_{session} {
        session.players.all[0] = session.players.search(0);
    }

    void take(const Event& event) override {
        using enum Event::What;
        const auto known = peers_.find(event.peer);
        if (known == peers_.end()) {
            if (event.what == joined || event.what == watching) {
                admit(event.peer, event.what == watching);
            }
        } else if (event.what == left) {
            dismiss(event.peer, event.text);
        } else if (event.what == lost) {
            cut_off(event.peer, known->second, event.text);
        } else if (event.what == ready) {
            resume(event.peer, known->second);
        }
    }

    [[nodiscard]] bool listens_to(std::uint32_t number,
                                  std::optional<Op> /*first*/) const override {
        const auto found = peers_.find(number);
        return found != peers_.end() && found->second.is_ready;
    }

    void receive(std::uint32_t number, Op op, std::uint32_t id, std::uint64_t stamp,
                 ByteReader& in) override {
        Entry* entry = replicas_.find(id);
        if (op == Op::want) {
            resend(number, id);
        } else if (peers_.at(number).spectates) {
            throw MalformedBytes{"a spectator may not send that"};
        } else if (op == Op::pose) {
            if (const Pose pose = read_exact(in); entry != nullptr) {
                receive_pose(number, *entry, pose, stamp);
            }
        } else if (op == Op::message) {
            const std::string_view name = in.text();
            deliver(number, entry, name, session_.values.read(in));
        } else if (op == Op::claim || op == Op::claim_left) {
            claim(number, entry, id, op == Op::claim ? Hand::right : Hand::left);
        } else if (op == Op::release) {
            release(number, entry, in);
        } else if (op == Op::second_hand) {
            const bool holds = in.flag();
            note_second_hand(number, entry, in.flag() ? Hand::left : Hand::right, holds);
        } else if (op != Op::corrected) {
            throw MalformedBytes{"only a host may send that"};
        } else if (Loan* loan = loan_of(number, entry); loan != nullptr && loan->corrections > 0) {
            --loan->corrections;
            // Any pose up to that step was sent before the correction.
            entry->stamp = stamp;
        }
    }

    void receive_pose(std::uint32_t number, Entry& entry, const Pose& pose,
                      std::uint64_t stamp) override {
        Loan* loan = loan_of(number, &entry);
        if (loan == nullptr || loan->corrections > 0 || stamp <= entry.stamp) {
            return;
        }
        if (loan->placed != entry.pose().position && is_correctable(entry)) {
            correct(entry, *loan);
        } else if (referee_.allows_move(entry, pose)) {
            replicas_.move_towards(entry, pose, stamp);
        } else {
            refuse_move(entry, *loan);
        }
    }

    bool follow_load() override {
        publisher_.forget_world();
        for (auto& [number, peer] : peers_) {
            peer.is_ready = false;
            session_.players.all[number] = session_.players.search(number);
            if (!session_.players.all[number]) {
                welcome(number, peer.spectates);
            }
        }
        if (session_.transport) {
            session_.transport->set_contents(session_.gateway.contents());
        }
        return true;
    }

    /// Follows what the host's own logic has done to the actors that clients move.
    bool tidy() override {
        std::vector<Entry*> overruled;
        for (auto& [id, loan] : replicas_.loans()) {
            Entry* entry = replicas_.find(id);
            if (entry == nullptr) {
                continue;
            }
            if (const void* types = ext::types_of(entry->actor).data();
                std::exchange(loan.types, types) != types) {
                replicas_.apply_authority(*entry->self);
            }
            if (loan.values != ext::mechanism_values(entry->actor) &&
                !ReplicaTable::is_of_player(*entry->self)) {
                overruled.push_back(entry);
                continue;
            }
            if (loan.placed == entry->pose().position) {
                continue;
            }
            if (is_correctable(*entry)) {
                correct(*entry, loan);
            } else if (!ReplicaTable::is_of_player(*entry->self)) {
                // A hand keeps what it holds, as the host's own does.
                entry->actor.add<Hierarchy>().set_position(loan.placed);
                ext::note_remote_pose(entry->actor);
                loan.placed = entry->pose().position;
            }
        }
        for (Entry* entry : overruled) {
            let_go(*entry, {.object = entry->actor, .cancelled = true});
        }
        return true;
    }

    void publish() override {
        announce_peers();
        publisher_.publish(peers_);
    }

    void end(const std::string& reason) override {
        while (!peers_.empty()) {
            session_.disconnect(peers_.begin()->first, reason);
        }
    }

    [[nodiscard]] std::vector<Actor> stand_ins(Actor /*region*/, Actor target) const override {
        std::vector<Actor> all;
        if (session_.players.include(target)) {
            for (const auto& [number, player] : session_.players.all) {
                all.push_back(player);
            }
            all.push_back(target);
            std::erase_if(all, [](Actor each) { return !each; });
        }
        return all;
    }

    void grabbed(Entry& entry, Hand /*hand*/) override {
        if (!ReplicaTable::is_of_player(*entry.self)) {
            transfer_ownership(entry, 0);
        }
    }

    void forward(Entry& entry, const AnyMessage& message) override {
        ByteWriter op;
        session_.values.write_message(op.plain(Op::message).varint(entry.id), message);
        enqueue(entry.self->owner(), op.bytes);
    }

private:
    void admit(std::uint32_t number, bool spectates) {
        std::uint64_t taken = 0;
        for (const auto& [other, peer] : peers_) {
            taken |= peer.peer_bit;
        }
        if (number == 0 || ~taken == 0) {
            return;
        }
        if (spectates && !session_.net.spectators) {
            session_.disconnect(number, "this scene admits no spectators");
            return;
        }

        peers_[number] = {.peer_bit = ~taken & (taken + 1), .spectates = spectates};
        welcome(number, spectates);
    }

    void welcome(std::uint32_t number, bool spectates) {
        session_.players.note_joined(number, spectates ? Actor{} : session_.players.spawn(number),
                                     spectates);
    }

    void dismiss(std::uint32_t number, const std::string& reason) {
        const bool was_announced = peers_.extract(number).mapped().is_announced;
        std::vector<Actor> leaving{session_.players.all.at(number)};
        for (auto& [id, entry] : replicas_.entries()) {
            if (entry.self->owner() == number && ReplicaTable::is_of_player(*entry.self)) {
                leaving.push_back(entry.actor);
            }
        }
        empty_hands_of(number);
        for (const Actor actor : leaving) {
            actor.destroy();
        }
        if (was_announced) {
            enqueue_for_all(
                ByteWriter{}.plain(Op::left).varint(0).varint(number).text(reason).bytes);
        }
        session_.world.log(Severity::info, fmt::format("peer {} is gone: {}", number, reason));
        session_.players.note_left(number, reason);
    }

    void cut_off(std::uint32_t number, Peer& peer, const std::string& reason) {
        peer.is_ready = false;
        peer.is_cut_off = true;
        empty_hands_of(number);
        session_.world.log(Severity::info, fmt::format("peer {} is cut off: {}", number, reason));
        if (!peer.spectates) {
            session_.world.broadcast(PeerCutOff{number, session_.players.all.at(number)});
        }
    }

    /// The peer starts again from a snapshot, which puts its player where the host has it.
    void resume(std::uint32_t number, Peer& peer) {
        if (peer.is_cut_off) {
            session_.world.log(Severity::info, fmt::format("peer {} is back", number));
            if (!peer.spectates) {
                session_.world.broadcast(PeerReturned{number, session_.players.all.at(number)});
            }
        }
        peer = {.peer_bit = peer.peer_bit,
                .spectates = peer.spectates,
                .is_announced = peer.is_announced};
        for (auto& [id, loan] : replicas_.loans()) {
            if (Entry* entry = replicas_.find(id); loan_of(number, entry) != nullptr) {
                entry->stamp.reset();
                loan.corrections = 0;
                loan.placed = entry->pose().position;
            }
        }
    }

    void empty_hands_of(std::uint32_t number) {
        for (auto& [id, entry] : replicas_.entries()) {
            if (entry.self->owner() == number && !ReplicaTable::is_of_player(*entry.self)) {
                let_go(entry, {.object = entry.actor, .cancelled = true});
            }
        }
    }

    /// This waits for an update, since a player has no id until it has started.
    void announce_peers() {
        const auto op_for = [this](std::uint32_t number, bool spectates) {
            const Entry* entry = replicas_.find(session_.players.all[number]);
            return ByteWriter{}
                .plain(spectates ? Op::watching : Op::joined)
                .varint(entry == nullptr ? 0 : entry->id)
                .varint(number)
                .bytes;
        };
        for (auto& [number, peer] : peers_) {
            if (peer.is_ready && !peer.caught_up) {
                peer.waiting.push_back(op_for(0, false));
                for (const auto& [other_number, other] : peers_) {
                    if (other.is_announced) {
                        peer.waiting.push_back(op_for(other_number, other.spectates));
                    }
                }
            }
        }
        for (auto& [number, peer] : peers_) {
            if (!std::exchange(peer.is_announced, true)) {
                enqueue_for_all(op_for(number, peer.spectates));
            }
        }
    }

    /// Null unless that peer moves the actor.
    Loan* loan_of(std::uint32_t number, const Entry* entry) {
        const auto found = entry != nullptr && entry->self->owner() == number
                               ? replicas_.loans().find(entry->id)
                               : replicas_.loans().end();
        return found == replicas_.loans().end() ? nullptr : &found->second;
    }

    /// A client of protocol 1 acknowledged no correction.
    [[nodiscard]] bool is_correctable(const Entry& entry) const {
        return session_.protocol > 1 && ReplicaTable::is_of_player(*entry.self);
    }

    /// Tells the owner where the host has the actor.
    void correct(Entry& entry, Loan& loan) {
        replicas_.stop_moving(entry);
        loan.placed = entry.pose().position;
        ++loan.corrections;
        ByteWriter op;
        write_exact(op.plain(Op::correct).varint(entry.id), entry.pose());
        enqueue(entry.self->owner(), op.bytes);
    }

    void refuse_move(Entry& entry, Loan& loan) {
        refuse(entry.self->owner(), entry.actor.path() + " moves faster than net.max_speed");
        if (ReplicaTable::is_of_player(*entry.self)) {
            replicas_.put(entry, replicas_.destination_of(entry), entry.stamp.value_or(0));
            correct(entry, loan);
        } else {
            let_go(entry, {.object = entry.actor, .cancelled = true});
        }
    }

    void deliver(std::uint32_t number, const Entry* entry, std::string_view name, Value with) {
        const std::vector<std::string>& remote = session_.net.remote();
        if (std::ranges::find(remote, name) == remote.end()) {
            refuse(number, fmt::format("{} is not among net.remote", printable(name)));
        } else if (entry == nullptr) {
            // The actor may have died while the message was in flight, so the client is not at
            // fault.
        } else if (!entry->self->open && entry->self->owner() != number) {
            refuse(number, fmt::format("{} cannot be sent to {}, which is neither its own nor open",
                                       name, entry->actor.path()));
        } else {
            try {
                const auto& type = ext::message_named(session_.world, name);
                entry->actor.send(session_.values.message(type, std::move(with)));
            } catch (const Error& error) {
                refuse(number, fmt::format("{}: {}", name, printable(error.what())));
            }
        }
    }

    void claim(std::uint32_t number, Entry* entry, std::uint32_t id, Hand hand) {
        Peer& peer = peers_.at(number);
        const auto second = static_cast<std::uint64_t>(static_cast<double>(session_.clock) /
                                                       session_.world.steps_per_second());
        peer.claims = std::exchange(peer.claims_second, second) == second ? peer.claims + 1 : 1;
        if (peer.claims > claims_per_second) {
            throw Refused{fmt::format("it grabs more than the limit of {} times a second",
                                      claims_per_second)};
        }
        if (entry != nullptr) {
            if (const auto objection = referee_.objection_to_grab(number, *entry)) {
                refuse(number, entry->actor.path() + " cannot be grabbed: " + *objection);
            } else {
                if (entry->self->owner() != 0) {
                    report_release(*entry, {.object = entry->actor, .cancelled = true});
                }
                ext::loosen(entry->actor);
                transfer_ownership(*entry, number);
                if (Loan* loan = loan_of(number, entry)) {
                    loan->hands = {hand};
                }
                report(Grabbed{.object = entry->actor, .hand = hand});
            }
        }
        enqueue(number, ByteWriter{}.plain(Op::verdict).varint(id).bytes);
    }

    void release(std::uint32_t number, Entry* entry, ByteReader& in) {
        const Pose pose = read_exact(in);
        Released message{.linear_velocity = read_finite(in), .angular_velocity = read_finite(in)};
        message.cancelled = in.flag();
        Loan* loan = loan_of(number, entry);
        if (loan == nullptr || ReplicaTable::is_of_player(*entry->self)) {
            // The client's hand has moved an object that it did not get.
            if (entry != nullptr) {
                resend(number, entry->id);
            }
            return;
        }
        if (!referee_.allows_move(*entry, pose)) {
            refuse_move(*entry, *loan);
            return;
        }
        replicas_.put(*entry, pose, 0);
        const Actor socket =
            message.cancelled || session_.protocol == 1 ? Actor{} : ext::socket_for(entry->actor);
        message.object = entry->actor;
        let_go(*entry, socket ? Released{.object = entry->actor, .socketed = true} : message);
        if (socket) {
            ext::seat(entry->actor, socket);
            const Socketed seated{.object = entry->actor, .socket = socket};
            report(seated);
            socket.send_after(0, seated);
        }
    }

    void note_second_hand(std::uint32_t number, const Entry* entry, Hand hand, bool holds) {
        Loan* loan = loan_of(number, entry);
        if (loan == nullptr || loan->hands.size() != (holds ? 1 : 2)) {
            return;
        }
        if (holds) {
            loan->hands.push_back(hand);
            report(Grabbed{.object = entry->actor, .hand = hand, .hands = 2});
        } else {
            loan->hands.erase(loan->hands.begin() + (loan->hands.front() == hand ? 0 : 1));
            report(Released{.object = entry->actor, .hand = hand, .still_held = true});
        }
    }

    /// For each of the hands of the client that holds the object.
    void report_release(const Entry& entry, Released message) {
        const Loan* loan = loan_of(entry.self->owner(), &entry);
        if (loan != nullptr && !loan->hands.empty()) {
            note_second_hand(entry.self->owner(), &entry, loan->hands.back(), false);
            message.hand = loan->hands.front();
        }
        report(message);
    }

    void let_go(Entry& entry, const Released& message) {
        report_release(entry, message);
        // The client may have seated the object where the host does not.
        resend(entry.self->owner(), entry.id);
        transfer_ownership(entry, 0);
    }

    void resend(std::uint32_t number, std::uint32_t id) {
        if (const auto found = peers_.find(number); found != peers_.end() && session_.transport) {
            found->second.wanted.insert(id);
        }
    }

    /// Sent in the next step, so that a local hand reports its own release first.
    static void report(const auto& message) { message.object.send_after(0, message); }

    void transfer_ownership(Entry& entry, std::uint32_t owner) {
        if (entry.self->owner() == owner) {
            return;
        }
        replicas_.set_owner(entry, owner);
        // The previous owner was not sent the actor's poses, so its copy may be out of place.
        ByteWriter ops;
        ops.plain(Op::owner).varint(entry.id).varint(owner);
        write_exact(ops.plain(Op::pose).varint(entry.id), entry.pose());
        enqueue_for_all(ops.bytes);
    }

    void refuse(std::uint32_t number, const std::string& why) {
        session_.warn_once(fmt::format("a request of peer {} is refused: {}", number, why));
        enqueue(number, ByteWriter{}.plain(Op::refusal).varint(0).text(why).bytes);
    }

    void enqueue(std::uint32_t number, std::string_view ops) {
        if (const auto found = peers_.find(number);
            found != peers_.end() && found->second.is_ready && session_.transport) {
            found->second.waiting.emplace_back(ops);
        }
    }

    void enqueue_for_all(std::string_view ops) {
        for (const auto& [number, peer] : peers_) {
            enqueue(number, ops);
        }
    }

    Session& session_;
    ReplicaTable& replicas_;
    Publisher publisher_;
    Referee referee_;
    std::map<std::uint32_t, Peer> peers_;
};

}  // namespace

std::unique_ptr<Side> make_host(Session& session) {
    return std::make_unique<HostSide>(session);
}

}  // namespace troupe::net
