// The host side of a session: it manages the peers and handles their requests.

#include "publisher.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/core/world.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::net {
namespace {

class Host final : public Side {
public:
    explicit Host(Session& session) : session_{session}, publisher_{session} {}

    void joined(std::uint32_t number) override {
        std::uint64_t taken = 0;
        for (const auto& [other, peer] : peers_) {
            taken |= peer.peer_bit;
        }
        if (number == 0 || peers_.contains(number) || ~taken == 0) {
            return;
        }
        const Actor player = session_.spawn_player(number);
        peers_[number] = {.peer_bit = ~taken & (taken + 1), .player = player};
        arrivals_.push_back(number);
        session_.world.broadcast(PeerJoined{number, player});
    }

    void left(std::uint32_t number, const std::string& reason) override {
        const auto peer = peers_.extract(number);
        if (!peer) {
            return;
        }
        std::vector<Actor> leaving{peer.mapped().player};
        for (auto& [id, entry] : session_.replicas.entries()) {
            if (entry.self->owner() == number && ReplicaTable::is_of_player(*entry.self)) {
                leaving.push_back(entry.actor);
            } else if (entry.self->owner() == number) {
                let_go(entry, {.object = entry.actor, .cancelled = true});
            }
        }
        for (const Actor actor : leaving) {
            actor.destroy();
        }
        if (std::erase(arrivals_, number) == 0) {
            enqueue_for_all(
                ByteWriter{}.plain(Op::left).varint(0).varint(number).text(reason).bytes);
        }
        session_.world.log(Severity::info, fmt::format("peer {} is gone: {}", number, reason));
        session_.world.broadcast(PeerLeft{number, reason});
    }

    void receive(std::uint32_t number, Op op, std::uint32_t id, std::uint64_t stamp,
                 ByteReader& in) override {
        Entry* entry = peers_.contains(number) ? session_.replicas.find(id) : nullptr;
        if (op == Op::pose) {
            if (const Pose pose = read_exact(in);
                entry != nullptr && accepts_poses(number, *entry)) {
                session_.replicas.move_towards(*entry, pose, stamp);
            }
        } else if (op == Op::message) {
            const std::string_view name = in.text();
            deliver(number, entry, name, session_.values.read(in));
        } else if (op == Op::claim) {
            claim(number, entry, id);
        } else if (op == Op::release) {
            release(number, entry, in);
        } else {
            throw MalformedBytes{"only a host may send that"};
        }
    }

    [[nodiscard]] bool accepts_poses(std::uint32_t number, const Entry& entry) const override {
        return number != 0 && entry.self->owner() == number;
    }

    void publish() override {
        announce_arrivals();
        publisher_.publish(peers_);
    }

    void end(const std::string& reason) override {
        while (!peers_.empty()) {
            session_.disconnect(peers_.begin()->first, reason);
        }
    }

    void grabbed(Entry& entry) override {
        if (!ReplicaTable::is_of_player(*entry.self)) {
            transfer_ownership(entry, 0);
        }
    }

private:
    /// Announces new peers. This waits for an update, since a player has no id until it has
    /// started.
    void announce_arrivals() {
        const auto joined_op = [this](std::uint32_t number, Actor player) {
            const Entry* entry = session_.replicas.find(player);
            return ByteWriter{}
                .plain(Op::joined)
                .varint(entry == nullptr ? 0 : entry->id)
                .varint(number)
                .bytes;
        };
        const auto is_arriving = [this](std::uint32_t number) {
            return std::ranges::find(arrivals_, number) != arrivals_.end();
        };
        for (const std::uint32_t arrival : arrivals_) {
            std::string& waiting = peers_.at(arrival).waiting.bytes;
            waiting += joined_op(0, session_.own_player());
            for (const auto& [number, peer] : peers_) {
                waiting += is_arriving(number) ? "" : joined_op(number, peer.player);
            }
        }
        for (const std::uint32_t arrival : std::exchange(arrivals_, {})) {
            enqueue_for_all(joined_op(arrival, peers_.at(arrival).player));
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

    void claim(std::uint32_t number, Entry* entry, std::uint32_t id) {
        auto* grabbable = entry == nullptr ? nullptr : entry->actor.get<Grabbable>();
        if (grabbable != nullptr && !ReplicaTable::is_of_player(*entry->self) &&
            (grabbable->enabled || session_.is_dropping(entry->actor))) {
            if (grabbable->grabber() || grabbable->socket()) {
                session_.drop(entry->actor);
            } else if (entry->self->owner() != 0) {
                report(Released{.object = entry->actor, .cancelled = true});
            }
            transfer_ownership(*entry, number);
            report(Grabbed{.object = entry->actor});
        } else if (entry != nullptr) {
            refuse(number, entry->actor.path() + " cannot be grabbed");
        }
        enqueue(number, ByteWriter{}.plain(Op::verdict).varint(id).bytes);
    }

    void release(std::uint32_t number, Entry* entry, ByteReader& in) {
        const Pose pose = read_exact(in);
        Released message{.linear_velocity = read_finite(in), .angular_velocity = read_finite(in)};
        message.cancelled = in.flag();
        if (entry != nullptr && accepts_poses(number, *entry) &&
            !ReplicaTable::is_of_player(*entry->self)) {
            message.object = entry->actor;
            session_.replicas.put(*entry, pose, 0);
            let_go(*entry, message);
        }
    }

    void let_go(Entry& entry, const Released& message) {
        transfer_ownership(entry, 0);
        report(message);
    }

    /// Sent in the next step, so that a local hand reports its own release first.
    static void report(const auto& message) { message.object.send_after(0, message); }

    void transfer_ownership(Entry& entry, std::uint32_t owner) {
        if (entry.self->owner() == owner) {
            return;
        }
        session_.replicas.set_owner(entry, owner);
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
        if (const auto found = peers_.find(number); found != peers_.end() && session_.transport) {
            found->second.waiting.bytes += ops;
        }
    }

    void enqueue_for_all(std::string_view ops) {
        for (const auto& [number, peer] : peers_) {
            enqueue(number, ops);
        }
    }

    Session& session_;
    Publisher publisher_;
    std::map<std::uint32_t, Peer> peers_;
    /// The peers that have not been announced yet.
    std::vector<std::uint32_t> arrivals_;
};

}  // namespace

std::unique_ptr<Side> make_host(Session& session) {
    return std::make_unique<Host>(session);
}

}  // namespace troupe::net
