#pragma once

#include "session.hpp"

namespace troupe::net {

/// A client, as the host knows it.
struct Peer {
    /// Its bit in `Entry::awake_for`.
    std::uint64_t seat = 0;
    Actor player{};
    /// It has had its snapshot.
    bool caught_up = false;
    /// Whole ops that go with its next update, after the actors that they may name.
    ByteWriter waiting{};
};

/// Works out once what has changed since the host's last update, and tells each client its share.
/// A snapshot is an update to a client that knows nothing.
class Publisher {
public:
    explicit Publisher(Session& session) : session_{session} {}

    void publish(std::map<std::uint32_t, Peer>& peers);

private:
    /// What an actor has to tell those who are awake to it.
    struct News {
        Entry* entry = nullptr;
        bool is_new = false;
        std::string ops{};
        std::optional<PackedPose> pose{};
        /// In the world, if it is ever too far.
        std::optional<glm::vec3> position{};
    };

    [[nodiscard]] bool can_announce(const Entry& entry);
    [[nodiscard]] News news_of(Entry& entry);
    void note_fields(Entry& entry, ByteWriter& ops);
    void tell(std::uint32_t number, Peer& peer, std::span<const News> all, std::string_view gone);
    void announce(const Entry& entry, Changes& changes) const;
    void wake(const Entry& entry, Changes& changes) const;

    Session& session_;
    ByteWriter scratch_;
};

}  // namespace troupe::net
