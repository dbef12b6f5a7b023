// The client side of a session: it follows the host, and sends back poses and requests.

#include "authority.hpp"
#include "mirror.hpp"
#include "spectator.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/behaviours/ik.hpp>
#include <troupe/behaviours/region.hpp>
#include <troupe/core/ignore_pause.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/ext/grabbing.hpp>
#include <troupe/ext/sharing.hpp>
#include <troupe/scene/world_control.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::net {
namespace {

/// The host's state still arrives in a pause, and needs the regions and the bones to follow it.
void keep_up_in_pause(World& world) {
    std::vector<Actor> holders;
    for (const Region* region : ext::behaviours_of<Region>(world)) {
        holders.push_back(region->actor());
    }
    for (const Actor holder : holders) {
        if (auto* region = holder.get<Region>(); region != nullptr && region->enabled &&
                                                 !region->dormant() &&
                                                 !IgnorePause::covers(holder)) {
            region->update(0);
        }
    }
    solve_ik(world);
}

class ClientSide final : public Side {
public:
    ClientSide(Session& session, bool spectates)
        : session_{session}, replicas_{session.replicas}, roster_{session} {
        if (spectates) {
            spectator_.emplace(session);
        }
        if (session.protocol == 1) {
            session.fields.number_as_protocol_1();
            begin_snapshot();
        }
    }

    void take(const Event& event) override {
        using enum Event::What;
        if (state_ == State::ended) {
            return;
        }
        if (event.what == joined) {
            if (std::exchange(session_.peer, event.peer) != event.peer) {
                replicas_.apply_authority_to_all();
            }
        } else if (event.what == scene) {
            load(event.text);
        } else if (event.what == left || event.what == lost) {
            lose_host(event.text, event.what == lost);
        }
    }

    /// What precedes a snapshot is about a scene, or a connection, that has ended.
    [[nodiscard]] bool listens_to(std::uint32_t /*peer*/, std::optional<Op> first) const override {
        return state_ == State::following ||
               (state_ != State::ended && loads_asked_ == 0 && first == Op::begin);
    }

    void receive(std::uint32_t /*peer*/, Op op, std::uint32_t id, std::uint64_t stamp,
                 ByteReader& in) override {
        in_update_ = op != Op::end;
        try {
            if (!mirror_.receive(op, id, stamp, in) && !receive_of_world(op, id, in)) {
                receive_of_motion(op, replicas_.find(id), stamp, in);
            }
        } catch (const Error& error) {
            session_.warn_of_refusal(error.what());
        }
    }

    void receive_pose(std::uint32_t /*peer*/, Entry& entry, const Pose& pose,
                      std::uint64_t stamp) override {
        if (!moves(entry)) {
            replicas_.move_towards(entry, pose, stamp);
        }
    }

    bool follow_load() override {
        replicas_.away().clear();
        session_.players.all.clear();
        is_paused_by_host_ = false;
        return loads_asked_ > 0;
    }

    bool tidy() override {
        // If the load has failed, the host refuses this client, and says what differs.
        for (; loads_asked_ > 0 && session_.clock > asked_in_ + 1; --loads_asked_) {
            if (session_.transport) {
                session_.transport->set_contents(session_.gateway.contents());
            }
        }
        if (is_paused_by_host_) {
            session_.world.pause();
        }
        if (ext::is_paused_step(session_.world)) {
            keep_up_in_pause(session_.world);
        }
        if (state_ == State::following && !mirror_.is_in_snapshot() && !in_update_) {
            want(roster_.tidy());
            // Clips and sounds have stood still on one side, and not on the other. A client's own
            // pause asks only at its end, or a late first answer would pass for the second.
            if (const bool paused = session_.world.paused();
                std::exchange(was_paused_, paused) != paused && (!paused || is_paused_by_host_)) {
                want_what_drifts();
            }
        }
        if (spectator_ && !session_.players.all.empty()) {
            spectator_->step();
        }
        return state_ != State::ended || is_admitted_;
    }

    void end(const std::string& reason) override {
        if (state_ != State::ended) {
            session_.disconnect(0, reason);
        }
    }

    [[nodiscard]] bool follows_host() const override {
        return (state_ == State::waiting || state_ == State::following) && !is_asking_to_load_;
    }

    [[nodiscard]] std::vector<Actor> stand_ins(Actor region, Actor target) const override {
        const auto own = session_.players.all.find(session_.peer);
        const Actor viewer = spectator_                          ? spectator_->camera()
                             : own == session_.players.all.end() ? Actor{}
                                                                 : own->second;
        if (roster_.needs(region)) {
            return {region};
        }
        return viewer && session_.players.include(target) ? std::vector{viewer}
                                                          : std::vector<Actor>{};
    }

    void publish() override {
        // The snapshot may yet put this client's player somewhere else.
        if (state_ != State::following || mirror_.is_in_snapshot()) {
            return;
        }
        Changes changes{session_.clock};
        PosePackets poses{session_.clock};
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
    void grabbed(Entry& entry, Hand hand) override {
        if (spectator_) {
            ext::loosen(entry.actor);
            return;
        }
        ++entry.claims;
        replicas_.apply_authority(*entry.self);
        replicas_.stop_moving(entry);
        own_.insert(entry.id);
        request(hand == Hand::left ? Op::claim_left : Op::claim, entry, [](ByteWriter& /*out*/) {});
    }

    void released(Entry& entry, const Released& message) override {
        request(Op::release, entry, [&](ByteWriter& out) {
            write_exact(out, entry.pose());
            out.plain(message.linear_velocity)
                .plain(message.angular_velocity)
                .plain(message.cancelled);
        });
    }

    void second_hand(Entry& entry, Hand hand, bool holds) override {
        request(Op::second_hand, entry,
                [=](ByteWriter& out) { out.plain(holds).plain(hand == Hand::left); });
    }

    void forward(Entry& entry, const AnyMessage& message) override {
        request(Op::message, entry,
                [&](ByteWriter& out) { session_.values.write_message(out, message); });
    }

private:
    enum class State : std::uint8_t {
        waiting,  ///< For a snapshot.
        following,
        cut_off,  ///< It waits for a snapshot too, but may go its own way.
        ended,
    };

    [[nodiscard]] static bool moves(const Entry& entry) {
        return entry.claims > 0 || entry.self->is_mine();
    }

    /// For an event that happens only on this client, so that no wire on the host receives it.
    void broadcast_own(const auto& message) const {
        const ext::CauseScope cause_scope{ext::Cause::this_peer};
        session_.world.broadcast(message);
    }

    void request(Op op, const Entry& entry, const auto& write) {
        Changes changes{session_.clock};
        write(changes.add(op, entry.id));
        if (!spectator_ && state_ == State::following) {
            session_.send(0, std::move(changes.packets), Delivery::reliable);
        }
    }

    void want(const std::vector<std::uint32_t>& ids) {
        Changes changes{session_.clock};
        for (const std::uint32_t id : ids) {
            changes.add(Op::want, id);
        }
        session_.send(0, std::move(changes.packets), Delivery::reliable);
    }

    void want_what_drifts() {
        std::vector<std::uint32_t> ids;
        for (auto& [id, entry] : replicas_.entries()) {
            if (std::ranges::any_of(ext::types_of(entry.actor), [](const auto* type) {
                    return std::ranges::any_of(type->fields, drifts);
                })) {
                entry.is_behind = true;
                ids.push_back(id);
            }
        }
        want(ids);
    }

    void lose_host(const std::string& reason, bool retries) {
        state_ = retries ? State::cut_off : State::ended;
        const bool is_expected = has_caught_up_ || session_.gateway.scene_has_asked;
        session_.world.log(is_expected ? Severity::warning : Severity::error,
                           (has_caught_up_ ? "the host is lost: " : "cannot join: ") + reason);
        follow_pause(false);
        broadcast_own(HostLost{reason, retries});
        if (!has_caught_up_ && !retries && session_.gateway.must_join) {
            session_.world.quit();
        }
    }

    /// The host's name for its scene is from its game's folder, which need not be this client's.
    void load(const std::string& name) {
        World& world = session_.world;
        state_ = State::waiting;
        ++loads_asked_;
        asked_in_ = session_.clock;
        const std::filesystem::path path = ext::path_of(name);
        for (const auto& place :
             {ext::path_of(ext::first_scene_file(world)).parent_path() / path,
              ext::path_of(ext::scene_file(world)).parent_path() / path.filename()}) {
            if (const std::string file = ext::name_of(place.lexically_normal());
                ext::is_game_file(world, file)) {
                is_asking_to_load_ = true;
                world.find("@world").call(LoadScene{{file}});
                is_asking_to_load_ = false;
                return;
            }
        }
        end(fmt::format(R"(the client does not have the host's scene, "{}")", printable(name)));
    }

    void follow_pause(bool paused) {
        if (std::exchange(is_paused_by_host_, paused) != paused) {
            session_.world.pause(paused);
        }
    }

    // Each `receive_` function reads a whole op before it does anything that may throw `Error`.

    bool receive_of_world(Op op, std::uint32_t id, ByteReader& in) {
        if (op == Op::begin) {
            session_.fields.clear();
            begin_snapshot();
        } else if (op == Op::name_field) {
            session_.fields.add({FieldTable::Name{std::string{in.text()}, std::string{in.text()}}});
        } else if (op == Op::announce) {
            roster_.announce(id, Announcement::read(in));
        } else if (op == Op::spawn || op == Op::bind) {
            roster_.announce(id, announcement_of_protocol_1(op, in));
        } else if (op == Op::region) {
            std::string reference{in.text()};
            roster_.note_region(std::move(reference), in.flag());
        } else if (op == Op::paused) {
            follow_pause(in.flag());
        } else if (op == Op::refusal) {
            session_.warn_once("the host refuses a request: " + printable(in.text()));
        } else if (op == Op::joined || op == Op::watching) {
            const Entry* player = replicas_.find(id);
            note_peer(in.varint32(), player == nullptr ? Actor{} : player->actor,
                      op == Op::watching);
        } else if (op == Op::left) {
            const std::uint32_t peer = in.varint32();
            if (const std::string reason = printable(in.text());
                session_.players.all.contains(peer)) {
                session_.players.note_left(peer, reason);
            }
        } else if (op == Op::end) {
            finish_update();
        } else {
            return false;
        }
        return true;
    }

    static Announcement announcement_of_protocol_1(Op op, ByteReader& in) {
        using enum Announcement::Origin;
        const auto reference = [](std::uint32_t id, std::string_view path) {
            return ByteWriter{}.varint(id).text(path).bytes;
        };
        if (op == Op::bind) {
            const std::uint32_t top = in.varint32();
            return {.origin = top == 0 ? scene : instance,
                    .source = std::string{in.text()},
                    .top = top == 0 ? "" : reference(top, "."),
                    .parent = reference(0, "")};
        }
        Announcement made{.origin = prefab,
                          .source = std::string{in.text()},
                          .name = plain_name(std::string{in.text()})};
        const std::uint32_t above = in.varint32();
        made.parent = reference(above, in.text());
        return made;
    }

    void receive_of_motion(Op op, Entry* entry, std::uint64_t stamp, ByteReader& in) {
        if (op == Op::pose || op == Op::correct) {
            if (const Pose pose = read_exact(in); entry != nullptr && op == Op::pose) {
                receive_pose(0, *entry, pose, stamp);
            } else if (entry != nullptr) {
                replicas_.put(*entry, pose, stamp);
                entry->watch.reset(entry->pose());
                request(Op::corrected, *entry, [](ByteWriter& /*out*/) {});
            }
        } else if (op == Op::owner) {
            if (const std::uint32_t owner = in.varint32(); entry != nullptr) {
                replicas_.set_owner(*entry, owner);
                resolve_grab(*entry);
            }
        } else if (op == Op::message) {
            const std::string name{in.text()};
            if (Value with = session_.values.read(in);
                entry != nullptr && messages_for_owner(entry->actor, session_.net).contains(name)) {
                entry->actor.send(session_.values.message(ext::message_named(session_.world, name),
                                                          std::move(with)));
            }
        } else if (op != Op::verdict) {
            throw MalformedBytes{"only a client may send that"};
        } else if (entry != nullptr) {
            entry->claims -= entry->claims > 0 ? 1 : 0;
            replicas_.apply_authority(*entry->self);
            resolve_grab(*entry);
            // The hand has moved an object that it did not get, and the host's poses were ignored.
            if (!moves(*entry)) {
                want({entry->id});
            }
        }
    }

    void resolve_grab(Entry& entry) {
        const auto* grabbable = entry.actor.get<Grabbable>();
        if (moves(entry)) {
            own_.insert(entry.id);
        } else if (grabbable != nullptr && grabbable->grabber()) {
            ext::loosen(entry.actor);
        }
    }

    void begin_snapshot() {
        is_admitted_ = true;
        state_ = State::following;
        mirror_.begin_snapshot();
        roster_.begin_snapshot();
        for (auto& [id, entry] : replicas_.entries()) {
            if (std::exchange(entry.claims, 0) > 0) {
                replicas_.apply_authority(*entry.self);
            }
        }
        for (const auto& [number, player] : session_.players.all) {
            unconfirmed_peers_.insert(number);
        }
    }

    /// A client that comes back hears again of the peers that it knew.
    void note_peer(std::uint32_t number, Actor player, bool spectates) {
        if (session_.players.all.size() > 2 * max_peers) {
            throw MalformedBytes{"it names too many peers"};
        }
        if (number == session_.peer) {
            broadcast_own(Joined{number, player});
        }
        session_.players.all[number] = player;
        if (unconfirmed_peers_.erase(number) == 0) {
            session_.players.note_joined(number, player, spectates);
        }
    }

    void finish_update() {
        has_caught_up_ = true;
        mirror_.reparent();
        want(roster_.tidy());
        mirror_.finish_update();
        for (const std::uint32_t number : std::exchange(unconfirmed_peers_, {})) {
            session_.players.note_left(number, "it left while this client was cut off");
        }
    }

    Session& session_;
    ReplicaTable& replicas_;
    Roster roster_;
    Mirror mirror_{session_, roster_};
    std::optional<Spectator> spectator_;

    State state_ = State::waiting;
    bool is_admitted_ = false;
    bool has_caught_up_ = false;
    bool in_update_ = false;
    bool is_paused_by_host_ = false;
    bool was_paused_ = false;
    /// How many of the host's scenes this client has yet to report as loaded, and when it last
    /// asked for one. The world loads it as that step ends.
    int loads_asked_ = 0;
    std::uint64_t asked_in_ = 0;
    bool is_asking_to_load_ = false;
    /// The ids of the actors that this client may be moving.
    std::set<std::uint32_t> own_;
    /// The peers from before this snapshot, which it has not repeated so far.
    std::set<std::uint32_t> unconfirmed_peers_;
};

}  // namespace

std::unique_ptr<Side> make_client(Session& session, bool spectates) {
    return std::make_unique<ClientSide>(session, spectates);
}

}  // namespace troupe::net
