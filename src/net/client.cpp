// The client side of a session: it applies the host's updates, and sends back poses and requests.

#include "session.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/sharing.hpp>

#include <fmt/core.h>

namespace troupe::net {
namespace {

class Client final : public Side {
public:
    explicit Client(Session& session) : session_{session}, replicas_{session.replicas} {
        for (const Actor actor : replicas_.unassigned()) {
            if (const auto* self = actor.get<Replicated>()) {
                authored_.emplace(ReplicaTable::origin_of(*self).path, actor);
            }
        }
    }

    void joined(std::uint32_t peer) override { session_.peer = peer; }

    void left(std::uint32_t /*peer*/, const std::string& reason) override {
        if (std::exchange(ended_, true)) {
            return;
        }
        session_.world.log(caught_up_ ? Severity::warning : Severity::error,
                           (caught_up_ ? "the host is lost: " : "cannot join: ") + reason);
        broadcast_own(HostLost{reason});
        if (!caught_up_ && session_.must_join) {
            session_.world.quit();
        }
    }

    void end(const std::string& reason) override {
        if (session_.transport) {
            session_.disconnect(0, reason);
        }
        left(0, reason);
    }

    void receive(std::uint32_t /*peer*/, Op op, std::uint32_t id, std::uint64_t stamp,
                 ByteReader& in) override {
        if (ended_) {
            throw MalformedBytes{"it came after the end"};
        }
        in_update_ = op != Op::end;
        try {
            if (!receive_of_world(op, id, in)) {
                receive_of_actor(op, replicas_.find(id), stamp, in);
            }
        } catch (const Error& error) {
            session_.warn_once("a change from the host is refused: " + printable(error.what()));
        }
    }

    [[nodiscard]] bool accepts_poses(std::uint32_t /*peer*/, const Entry& entry) const override {
        return !ended_ && !moves(entry);
    }

    /// Destroys the replicated actors that the host does not have. They came with a prefab, or a
    /// local behaviour spawned them.
    void tidy() override {
        if (!caught_up_ || in_update_ || ended_) {
            return;
        }
        for (const Actor actor : std::exchange(replicas_.unassigned(), {})) {
            if (const auto* self = actor.get<Replicated>();
                self != nullptr && ReplicaTable::id_of(*self) == 0) {
                actor.destroy();
            }
        }
    }

    void publish() override {
        Changes changes{session_.world.steps()};
        PosePackets poses{session_.world.steps()};
        std::erase_if(own_, [&](std::uint32_t id) {
            Entry* entry = replicas_.find(id);
            if (entry == nullptr || !moves(*entry)) {
                return true;
            }
            const PoseTracker::Motion motion = entry->watch.update(entry->pose());
            if (motion == PoseTracker::Motion::moving) {
                poses.add(id, PackedPose{entry->pose()});
            } else if (motion == PoseTracker::Motion::rested) {
                write_exact(changes.add(Op::pose, id), entry->pose());
            }
            return false;
        });
        session_.send(0, std::move(changes.packets), Delivery::reliable);
        session_.send(0, std::move(poses.packets), Delivery::unreliable);
    }

    // The object follows the hand at once, and is dropped if the host rejects the claim.
    void grabbed(Entry& entry) override {
        ++entry.claims;
        replicas_.stop_moving(entry);
        own_.insert(entry.id);
        request(Op::claim, entry, [](ByteWriter& /*out*/) {});
    }

    void released(Entry& entry, const Released& message) override {
        request(Op::release, entry, [&](ByteWriter& out) {
            write_exact(out, entry.pose());
            out.plain(message.linear_velocity)
                .plain(message.angular_velocity)
                .plain(message.cancelled);
        });
    }

    void forward(Entry& entry, const AnyMessage& message) override {
        Value::Map with;
        for (const meta::Field& field : message.type()->fields) {
            with.emplace_back(field.name, ext::read_field(field, message.data()));
        }
        request(Op::message, entry, [&](ByteWriter& out) {
            session_.values.write(out.text(message.type()->name), Value{std::move(with)});
        });
    }

private:
    [[nodiscard]] static bool moves(const Entry& entry) {
        return entry.claims > 0 || entry.self->is_mine();
    }

    /// For an event that happens only on this client, so that no wire on the host receives it.
    void broadcast_own(const auto& message) const {
        const ext::CauseScope cause_scope{ext::Cause::this_peer};
        session_.world.broadcast(message);
    }

    void request(Op op, const Entry& entry, const auto& write) {
        Changes changes{session_.world.steps()};
        write(changes.add(op, entry.id));
        session_.send(0, std::move(changes.packets), Delivery::reliable);
    }

    // Each `receive_` function reads a whole op before it does anything that may throw `Error`.

    bool receive_of_world(Op op, std::uint32_t id, ByteReader& in) {
        if (op == Op::spawn) {
            spawn(id, in);
        } else if (op == Op::bind) {
            bind(id, in);
        } else if (op == Op::refusal) {
            session_.warn_once("the host refuses a request: " + printable(in.text()));
        } else if (op == Op::joined) {
            const Entry* player = replicas_.find(id);
            const PeerJoined message{in.varint32(), player == nullptr ? Actor{} : player->actor};
            if (message.peer == session_.peer) {
                broadcast_own(Joined{message.peer, message.player});
            }
            session_.world.broadcast(message);
        } else if (op == Op::left) {
            session_.world.broadcast(PeerLeft{in.varint32(), printable(in.text())});
        } else if (op == Op::end) {
            finish_update();
        } else {
            return false;
        }
        return true;
    }

    void receive_of_actor(Op op, Entry* entry, std::uint64_t stamp, ByteReader& in) {
        if (op == Op::parent || op == Op::wake) {
            const Actor parent = session_.values.read_actor(in);
            if (const Pose pose = read_exact(in); entry != nullptr) {
                place(*entry, parent, pose, stamp, op == Op::wake);
            }
        } else if (op == Op::pose) {
            if (const Pose pose = read_exact(in); entry != nullptr && !moves(*entry)) {
                replicas_.move_towards(*entry, pose, stamp);
            }
        } else if (op == Op::field) {
            assign(entry, in);
        } else if (op == Op::owner) {
            if (const std::uint32_t owner = in.varint32(); entry != nullptr) {
                replicas_.set_owner(*entry, owner);
                resolve_grab(*entry);
            }
        } else if (op != Op::destroy && op != Op::sleep && op != Op::verdict) {
            throw MalformedBytes{"only a client may send that"};
        } else if (entry == nullptr) {
            return;
        } else if (op == Op::verdict) {
            entry->claims -= entry->claims > 0 ? 1 : 0;
            resolve_grab(*entry);
        } else if (op == Op::sleep) {
            asleep_.insert(entry->id);
            entry->actor.set("visible", false);
        } else {
            asleep_.erase(entry->id);
            to_destroy_.push_back(entry->actor);
        }
    }

    void spawn(std::uint32_t id, ByteReader& in) {
        const std::string_view key = in.text();
        std::string name{in.text()};
        // The host's number suffix is not valid here. This world adds its own if the name is taken.
        if (ext::is_numbered(name)) {
            name.erase(name.rfind('#'));
        }
        const Actor parent = session_.values.read_actor(in);
        const Prefab prefab = session_.values.loaded_prefab(key);
        if (!prefab) {
            throw Error{fmt::format(R"(the prefab "{}" is not loaded here)", key)};
        }
        assign_id(id, session_.world.spawn(prefab, {.name = name, .parent = parent}), key);
    }

    void bind(std::uint32_t id, ByteReader& in) {
        const std::uint32_t top = in.varint32();
        const std::string path{in.text()};
        const Entry* first = replicas_.find(top);
        const auto authored = authored_.find(path);
        if (first != nullptr) {
            assign_id(id, find_below(session_.world, first->actor, path), path);
        } else {
            assign_id(id, authored == authored_.end() ? Actor{} : authored->second, path);
        }
    }

    void assign_id(std::uint32_t id, Actor actor, std::string_view known_as) {
        auto* self = actor.get<Replicated>();
        if (self == nullptr || ReplicaTable::id_of(*self) != 0) {
            throw Error{fmt::format("there is no replicated actor for {} here", known_as)};
        }
        if (id == 0 || replicas_.entries().contains(id)) {
            throw MalformedBytes{"an id is used twice"};
        }
        replicas_.enrol(*self, id);
    }

    void place(Entry& entry, Actor parent, const Pose& pose, std::uint64_t stamp, bool wakes) {
        if (wakes && asleep_.erase(entry.id) > 0) {
            entry.actor.set("visible", nullptr);
            back_in_range_.insert(entry.id);
        }
        if (entry.actor.parent() != parent) {
            new_parents_.emplace_back(entry.actor, parent);
        } else if (moves(entry)) {
            return;
        }
        replicas_.put(entry, pose, stamp);
        entry.watch.reset(pose);
    }

    void assign(const Entry* entry, ByteReader& in) const {
        const std::uint32_t number = in.varint32();
        Value value = session_.values.read(in);
        if (number >= session_.values.fields().size()) {
            throw MalformedBytes{"it names an unknown field"};
        }
        if (entry == nullptr) {
            return;
        }
        const bool is_news = caught_up_ && !back_in_range_.contains(entry->id);
        const Causes::Arriving arriving{session_.causes(),
                                        is_news ? ext::Arrival::news : ext::Arrival::catching_up};
        session_.values.assign(entry->actor, session_.values.fields()[number], std::move(value));
    }

    void resolve_grab(Entry& entry) {
        const auto* grabbable = entry.actor.get<Grabbable>();
        if (moves(entry)) {
            own_.insert(entry.id);
        } else if (grabbable != nullptr && grabbable->grabber()) {
            session_.drop(entry.actor);
        }
    }

    /// Actors are reparented before any is destroyed, since an actor's children die with it.
    void finish_update() {
        caught_up_ = true;
        authored_.clear();
        back_in_range_.clear();
        reparent();
        tidy();
        for (const Actor actor : std::exchange(to_destroy_, {})) {
            actor.destroy();
        }
    }

    /// A move that would form a cycle is retried after the move that breaks the cycle.
    void reparent() {
        std::string refusal;
        const auto is_done = [&refusal](const std::pair<Actor, Actor>& move) {
            try {
                if (move.first) {
                    move.first.set_parent(move.second);
                }
                return true;
            } catch (const Error& error) {
                refusal = error.what();
                return false;
            }
        };
        while (std::erase_if(new_parents_, is_done) > 0) {
        }
        if (!std::exchange(new_parents_, {}).empty()) {
            session_.warn_once("a change from the host is refused: " + refusal);
        }
    }

    Session& session_;
    ReplicaTable& replicas_;
    bool caught_up_ = false;
    bool in_update_ = false;
    bool ended_ = false;
    /// The scene's actors, by their paths in the scene. It is cleared when the snapshot is
    /// complete.
    std::map<std::string, Actor> authored_;
    /// The ids of the actors that this client may be moving, and of the actors that it has hidden.
    std::set<std::uint32_t> own_;
    std::set<std::uint32_t> asleep_;
    /// The hidden actors that this update has shown again.
    std::set<std::uint32_t> back_in_range_;
    /// Changes that are deferred until the end of the update.
    std::vector<std::pair<Actor, Actor>> new_parents_;
    std::vector<Actor> to_destroy_;
};

}  // namespace

std::unique_ptr<Side> make_client(Session& session) {
    return std::make_unique<Client>(session);
}

}  // namespace troupe::net
