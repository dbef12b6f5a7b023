#pragma once

// The network's fuzzers open no socket. They seal each packet, open it at the other end of a real
// tunnel, and give a world the events that its transport would have. An input is a run of turns:
// each is a `Turn`, and a packet as a text of the protocol's.

#include "net/session.hpp"
#include "net/voice.hpp"
#include "target.hpp"

namespace troupe::fuzz {

enum class Turn : std::uint8_t {
    packet,
    /// To a host, from another client.
    other_packet,
    /// The other side's packet with its proof, or with the salt.
    proof,
    /// What follows the proofs: an application, or the notice of a scene.
    terms,
    voice,
    /// It is not sealed, so the tunnel must refuse it.
    forgery,
    /// These have no use for their packets.
    step,
    leave,
    /// The connection is lost, and comes back.
    outage,
    grab,
};

/// The ids that a host gives in the room.
enum Id : std::uint8_t { door = 1, ball, lid, hosts_player, hosts_hand, player, hand };

/// An input.
class Script {
public:
    Script& add(Turn turn, std::string_view packet = {});
    /// A packet of changes with one op.
    Script& add(net::Op op, std::uint32_t id, const net::ByteWriter& rest = {});
    /// A packet of poses.
    Script& move(std::uint32_t id, glm::vec3 position);

    [[nodiscard]] Seed seed() const { return {out_.bytes}; }

private:
    net::ByteWriter out_;
    std::uint64_t step_ = 0;
};

/// One world in the room, and all that it is told.
class Conversation : public Target {
public:
    explicit Conversation(Sandbox& sandbox);

    /// They are accepted if no packet was malformed or refused.
    bool take(std::string_view bytes) final;
    std::optional<std::string> mutate(std::string_view bytes, Dice& dice) final;

protected:
    /// An exact pose, after what the writer has.
    [[nodiscard]] static net::ByteWriter with_pose(net::ByteWriter out = {});
    /// A frame of Opus.
    [[nodiscard]] static std::string speech();
    /// As `with_pose`, for a value.
    [[nodiscard]] net::ByteWriter with_value(net::ByteWriter out, const Value& value) const;

    /// A world that is left alone, for writing seeds.
    std::unique_ptr<World> room_;
    net::Manifest manifest_;
    /// Neither has a secret, since deriving a key is slow on purpose.
    net::Handshake host_{""};
    net::Handshake client_{""};
    /// The fuzzer's end and the world's.
    net::Tunnel outside_{false};
    net::Tunnel inside_{true};

private:
    /// The events before the first turn.
    [[nodiscard]] virtual std::vector<net::Event> opening() const = 0;
    /// Throws `MalformedBytes` or `Refused`.
    virtual void negotiate(World& world, Turn turn, net::ByteReader& in) = 0;

    [[nodiscard]] std::unique_ptr<World> make_room();
    void play(World& world, Turn turn, std::string_view bytes);

    Sandbox& sandbox_;
    std::string scene_;
    net::VoiceDecoder decoder_;
    std::uint32_t frames_ = 0;
};

}  // namespace troupe::fuzz
