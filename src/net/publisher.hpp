#pragma once

#include "session.hpp"

namespace troupe::net {

/// The host's record of a client.
struct Peer {
    /// The client's bit in `Entry::awake_for`.
    std::uint64_t peer_bit = 0;
    bool spectates = false;
    /// The other clients have been told of this one.
    bool is_announced = false;
    /// False while the client is cut off, or is loading the host's scene.
    bool is_ready = true;
    bool is_cut_off = false;
    /// The grabs that the client has claimed in one second, and that second's number.
    std::uint32_t claims = 0;
    std::uint64_t claims_second = 0;

    /// The client has been sent its snapshot, this many names of fields, and that the host is
    /// paused.
    bool caught_up = false;
    std::size_t fields_named = 0;
    bool knows_of_pause = false;
    /// The ids of the actors whose whole state the client needs again.
    std::set<std::uint32_t> wanted{};
    /// Complete ops to send with the client's next update, after the actors that they may name.
    std::vector<std::string> waiting{};
};

/// Works out once what has changed since the host's last update, and sends each client the changes
/// that are relevant to it. A snapshot is an update for a client that has no state yet.
class Publisher {
public:
    explicit Publisher(Session& session) : session_{session} {}

    void publish(std::map<std::uint32_t, Peer>& peers);
    /// Call this when a scene or a save has replaced the actors.
    void forget_world();

private:
    /// An actor's changes, for the clients that have the actor in range.
    struct Delta {
        Entry* entry = nullptr;
        bool is_new = false;
        std::string ops{};
        std::optional<PackedPose> pose{};
        /// The world position, if the actor can go out of range.
        std::optional<glm::vec3> position{};
        /// The ops for its whole state, once a client has needed them.
        std::string whole{};
    };

    [[nodiscard]] Delta delta_of(Entry& entry);
    [[nodiscard]] std::vector<std::string> ops_for_gone(std::map<std::uint32_t, Peer>& peers);
    void add_regions(std::vector<std::string>& ops);
    void send_update(std::uint32_t number, Peer& peer, std::span<Delta> all,
                     const std::vector<std::string>& last);
    void begin_update(Peer& peer, Changes& changes);
    void add_states(std::uint32_t number, Peer& peer, std::span<Delta> all, Changes& changes,
                    PosePackets& poses);

    [[nodiscard]] Announcement announcement_of(const Entry& entry) const;
    [[nodiscard]] const std::string& whole_state(Delta& delta) const;
    void write_behaviours(ByteWriter& ops, const Entry& entry) const;
    void write_field(ByteWriter& ops, const Entry& entry, const Layout::Slot& slot) const;

    Session& session_;
    Shadow::Changes changes_;
    /// The references of the regions that the clients know to be loaded.
    std::set<std::string> regions_;
};

}  // namespace troupe::net
