#pragma once

#include "session.hpp"

namespace troupe::net {

/// The host's record of a client.
struct Peer {
    /// The client's bit in `Entry::awake_for`.
    std::uint64_t peer_bit = 0;
    Actor player{};
    /// The client has been sent its snapshot.
    bool caught_up = false;
    /// Complete ops to send with the client's next update, after the actors that they may name.
    ByteWriter waiting{};
};

/// Works out once what has changed since the host's last update, and sends each client the changes
/// that are relevant to it. A snapshot is an update for a client that has no state yet.
class Publisher {
public:
    explicit Publisher(Session& session) : session_{session} {}

    void publish(std::map<std::uint32_t, Peer>& peers);

private:
    /// An actor's changes, for the clients that have the actor in range.
    struct Delta {
        Entry* entry = nullptr;
        bool is_new = false;
        std::string ops{};
        std::optional<PackedPose> pose{};
        /// The world position, if the actor can go out of range.
        std::optional<glm::vec3> position{};
    };

    [[nodiscard]] bool can_announce(const Entry& entry);
    [[nodiscard]] Delta delta_of(Entry& entry);
    void note_fields(Entry& entry, ByteWriter& ops);
    [[nodiscard]] std::string last_changes_of(const Gone& gone);
    void send_update(std::uint32_t number, Peer& peer, std::span<const Delta> all,
                     std::string_view gone);
    void announce(const Entry& entry, Changes& changes) const;
    void wake(const Entry& entry, Changes& changes) const;

    Session& session_;
    ByteWriter scratch_;
};

}  // namespace troupe::net
