// How a client reaches its host, and reaches it again after it was cut off.

#include "links.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::net {
namespace {

class ClientLinks final : public Links {
public:
    ClientLinks(TransportSetup setup, const ENetAddress& address)
        : Links{std::move(setup)},
          address_{address},
          // Each host is given another identity, so that none can pass for this client elsewhere.
          identity_{sign(setup_.seed, ByteWriter{}.plain(address.host).plain(address.port).bytes)} {
        dial();
    }

    void dismiss(std::uint32_t /*peer*/, const std::string& reason) override {
        for (auto& [connection, link] : links_) {
            close(link, reason);
        }
        has_given_up_ = true;
    }

    void set_contents(const Contents& contents) override {
        setup_.contents = contents;
        --loads_awaited_;
        for (auto& [connection, link] : links_) {
            apply(link);
        }
    }

private:
    void dial() {
        socket_ = std::make_unique<SecureSocket>(false, address_, 1);
        dialled_ = Clock::now();
    }

    void connected(Link& link) override { link.awaits = Kind::challenge; }

    void negotiate(Link& link, Kind kind, ByteReader& in) override {
        const std::string transcript = socket_->transcript_of(*link.connection);
        const bool is_welcome = link.awaits != Kind::challenge && link.awaits != Kind::welcome;
        if (kind == Kind::scene && is_welcome) {
            take_notice(link, in.read<SceneNotice>());
        } else if (kind != link.awaits) {
            throw MalformedBytes{"it is out of turn"};
        } else if (kind == Kind::challenge) {
            send(link, handshake_.answer(in, transcript));
            link.awaits = Kind::welcome;
        } else if (kind == Kind::welcome) {
            handshake_.accept(in, transcript);
            link.awaits = Kind::scene;
        } else {
            link.peer = 0;
            link.awaits = Kind::changes;
            has_joined_ = true;
            give_up_at_.reset();
            setup_.sink({Event::What::joined, in.varint32()});
        }
    }

    void take_notice(Link& link, const SceneNotice& notice) {
        link.awaits = Kind::admitted;
        link.deadline.reset();
        if (must_load(notice)) {
            ++loads_awaited_;
            setup_.sink({Event::What::scene, 0, notice.name});
        }
        token_ = notice.token;
        apply(link);
    }

    /// A client that has come with a scene that the host has never run keeps it, and is refused.
    [[nodiscard]] bool must_load(const SceneNotice& notice) const {
        if (!token_.empty() || notice.digests.empty()) {
            return notice.token != token_;
        }
        const SceneNotice& own = setup_.contents.scene;
        return own.digests.back() != notice.digests.back() &&
               (std::ranges::count(notice.digests, own.digests.back()) > 0 ||
                (setup_.follows_anywhere && own.name != notice.name));
    }

    void apply(Link& link) const {
        if (link.awaits == Kind::admitted && loads_awaited_ == 0) {
            ByteWriter out;
            out.plain(Kind::ready)(Application{token_, identity_, setup_.options.spectator});
            write(out, setup_.contents.manifest);
            send(link, out.bytes);
        }
    }

    void ended(const Link& /*link*/, Ending how, const std::string& reason) override {
        if (how == Ending::goodbye || !has_joined_ || setup_.tolerances.rejoin_seconds <= 0) {
            give_up(reason);
        } else if (!give_up_at_) {
            give_up_at_ = rejoin_deadline();
            setup_.sink({Event::What::lost, 0, reason});
        }
        dialled_.reset();
    }

    void give_up(const std::string& reason) {
        if (!std::exchange(has_given_up_, true)) {
            setup_.sink({Event::What::left, 0, reason});
        }
    }

    void keep_time() override {
        if (!links_.empty()) {
            return;
        }
        const bool is_overdue = !dialled_ || Clock::now() > *dialled_ + timeout;
        if (has_given_up_) {
            socket_.reset();
        } else if (const auto version = socket_->other_version()) {
            give_up(fmt::format(
                "the host speaks protocol {} and the client {}; use one version of Troupe",
                *version, protocol_version));
        } else if (give_up_at_ ? Clock::now() > *give_up_at_ : is_overdue) {
            give_up(fmt::format("no host answered on port {}", address_.port));
        } else if (is_overdue) {
            try {
                dial();
            } catch (const Error& error) {
                give_up(error.what());
            }
        }
    }

    ENetAddress address_;
    std::string identity_;
    /// The token of the host's latest scene.
    std::string token_;
    /// How many `scene` events the world has yet to answer.
    int loads_awaited_ = 0;
    /// When the present attempt began. Empty if it has ended.
    std::optional<Clock::time_point> dialled_;
    /// Set while this client is cut off.
    std::optional<Clock::time_point> give_up_at_;
    bool has_joined_ = false;
    bool has_given_up_ = false;
};

}  // namespace

std::unique_ptr<Links> make_client_links(TransportSetup setup, const ENetAddress& address) {
    return std::make_unique<ClientLinks>(std::move(setup), address);
}

}  // namespace troupe::net
