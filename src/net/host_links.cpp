// Whom a host admits, and for how long it waits for a client that was cut off.

#include "links.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::net {
namespace {

/// Connections beyond the limits, for clients that are in the handshake or are being turned away.
constexpr std::size_t spare_connections = 32;
constexpr std::size_t spare_connections_per_address = 8;
/// A client that knows the secret may have a large scene to load before it can apply.
constexpr std::chrono::minutes loading_timeout{2};
constexpr std::size_t token_size = 16;

class HostLinks final : public Links {
public:
    HostLinks(TransportSetup setup, const ENetAddress& address)
        : Links{std::move(setup)}, challenge_{handshake_.challenge()} {
        socket_ = std::make_unique<SecureSocket>(true, address, max_peers + spare_connections);
        setup_.contents.scene.token = random_bytes(token_size);
        limit_addresses();
    }

    void dismiss(std::uint32_t peer, const std::string& reason) override {
        if (Link* link = link_to(peer)) {
            close(*link, reason);
        }
        members_.erase(peer);
    }

    void set_contents(const Contents& contents) override {
        setup_.contents = contents;
        setup_.contents.scene.token = random_bytes(token_size);
        for (auto& [connection, link] : links_) {
            if (link.awaits == Kind::changes || link.awaits == Kind::ready) {
                name_scene(link);
            }
        }
    }

private:
    struct Member {
        std::string identity;
        enet_uint32 address = 0;
        /// Set while it is cut off.
        std::optional<Clock::time_point> deadline{};
    };

    void connected(Link& link) override {
        link.awaits = Kind::answer;
        send(link, challenge_);
    }

    void negotiate(Link& link, Kind kind, ByteReader& in) override {
        if (kind != link.awaits) {
            throw MalformedBytes{"it is out of turn"};
        }
        if (kind == Kind::answer) {
            send(link, handshake_.welcome(in, socket_->transcript_of(*link.connection)));
            socket_->trust(*link.connection);
            link.deadline = Clock::now() + loading_timeout;
            name_scene(link);
        } else if (const auto application = in.read<Application>();
                   application.token == setup_.contents.scene.token) {
            if (const std::string found = differences(setup_.contents.manifest, read_manifest(in));
                !found.empty()) {
                throw Refused{found};
            }
            admit(link, application);
        }
    }

    void name_scene(Link& link) const {
        link.awaits = Kind::ready;
        send(link, ByteWriter{}.plain(Kind::scene)(setup_.contents.scene).bytes);
    }

    void admit(Link& link, const Application& application) {
        const auto known = std::ranges::find_if(members_, [&](const auto& member) {
            return link.peer ? member.first == link.peer
                             : member.second.identity == application.identity;
        });
        Event event{.what = application.spectator ? Event::What::watching : Event::What::joined};
        if (known == members_.end()) {
            require_room(link.connection->address.host);
            event.peer = ++last_peer_;
        } else {
            event = {Event::What::ready, known->first};
            // A client may notice that it was cut off before the host does.
            if (Link* earlier = link_to(event.peer); earlier != nullptr && earlier != &link) {
                earlier->peer.reset();
                earlier->awaits = Kind::goodbye;
                cut(*earlier);
                setup_.sink({Event::What::lost, event.peer, "it has connected again"});
            }
        }
        members_[event.peer] = {application.identity, link.connection->address.host};
        link.peer = event.peer;
        link.awaits = Kind::changes;
        link.deadline.reset();
        send(link, ByteWriter{}.plain(Kind::admitted).varint(event.peer).bytes);
        setup_.sink(event);
    }

    void require_room(enet_uint32 address) const {
        if (members_.size() >= max_peers) {
            throw Refused{fmt::format("the host has its limit of {} peers", max_peers)};
        }
        const std::uint32_t limit = setup_.tolerances.clients_per_address;
        if (std::ranges::count(members_, address,
                               [](const auto& member) { return member.second.address; }) >= limit) {
            throw Refused{
                fmt::format("the host has its limit of {} peers from one address", limit)};
        }
    }

    void ended(const Link& link, Ending how, const std::string& reason) override {
        if (!link.peer) {
            if (refusals_.spend(1)) {
                setup_.sink({Event::What::turned_away, 0, reason});
            }
        } else if (how == Ending::lost && setup_.tolerances.rejoin_seconds > 0) {
            members_.at(*link.peer).deadline = rejoin_deadline();
            setup_.sink({Event::What::lost, *link.peer, reason});
        } else {
            members_.erase(*link.peer);
            setup_.sink({Event::What::left, *link.peer, reason});
        }
    }

    void limit_addresses() {
        socket_->enet().duplicatePeers =
            setup_.tolerances.clients_per_address + spare_connections_per_address;
    }

    void keep_time() override {
        limit_addresses();
        std::erase_if(members_, [this](const auto& member) {
            const bool is_late = member.second.deadline && Clock::now() > *member.second.deadline;
            if (is_late) {
                setup_.sink({Event::What::left, member.first, connection_lost});
            }
            return is_late;
        });
    }

    std::string challenge_;
    /// Strangers must not be able to fill a recording.
    TokenBucket refusals_{2};
    std::map<std::uint32_t, Member> members_;
    std::uint32_t last_peer_ = 0;
};

}  // namespace

std::unique_ptr<Links> make_host_links(TransportSetup setup, const ENetAddress& address) {
    return std::make_unique<HostLinks>(std::move(setup), address);
}

}  // namespace troupe::net
