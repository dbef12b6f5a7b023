#pragma once

#include "net/secure_socket.hpp"
#include "net/session.hpp"
#include "room.hpp"

namespace troupe::test {

/// A client that speaks the protocol by hand, on loopback, and keeps what it is told last.
class Rogue {
public:
    explicit Rogue(Room& room, const char* own_address = "127.0.0.1")
        : room_{room}, socket_{false, net::resolve("127.0.0.1", room.port), 1} {
        const ENetAddress own = net::resolve(own_address, 0);
        REQUIRE(enet_socket_bind(socket_.enet().socket, &own) == 0);
    }

    /// As far as the host lets it.
    void join(net::Application application = {}) {
        application.identity = net::random_bytes(8);
        application_ = application;
        REQUIRE(wait([this] { return caught_up_ || !goodbye.empty(); }));
    }

    void send(std::string_view bytes) {
        enet_peer_send(host_, 0,
                       enet_packet_create(bytes.data(), bytes.size(), ENET_PACKET_FLAG_RELIABLE));
    }

    static net::ByteWriter request(net::Op op, std::uint32_t id, std::uint64_t step = 1) {
        return net::ByteWriter{}.plain(net::Kind::changes).varint(step).plain(op).varint(id);
    }

    void send_message(std::uint32_t id, std::string_view name, const Value& with) {
        net::ByteWriter out = request(net::Op::message, id);
        net::Session::of(room_.host.world.subsystem<Net>()).values.write(out.text(name), with);
        send(out.bytes);
    }

    void listen() {
        for (ENetEvent event{}; socket_.service(event, 0);) {
            host_ = event.type == ENET_EVENT_TYPE_DISCONNECT ? nullptr : event.peer;
            if (event.packet != nullptr) {
                hear({reinterpret_cast<const char*>(event.packet->data), event.packet->dataLength});
                enet_packet_destroy(event.packet);
            }
        }
    }

    [[nodiscard]] bool is_connected() const { return host_ != nullptr; }

    bool wait(const std::function<bool()>& holds) {
        return room_.until([&] {
            listen();
            return holds();
        });
    }

    std::string why_it_is_sent_away() {
        REQUIRE(wait([this] { return !goodbye.empty(); }));
        return goodbye;
    }

    std::string goodbye;

private:
    void hear(std::string_view packet) {
        using net::Kind;
        net::ByteReader in{packet};
        const auto kind = in.plain<Kind>();
        caught_up_ = caught_up_ || kind == Kind::changes;
        if (kind == Kind::goodbye) {
            goodbye = in.text();
        } else if (kind == Kind::challenge && application_) {
            send(net::Handshake{""}.answer(in, socket_.transcript_of(*host_)));
        } else if (kind == Kind::scene && application_) {
            application_->token = in.read<net::SceneNotice>().token;
            net::ByteWriter out;
            write(out.plain(Kind::ready)(*application_), net::manifest_of(room_.host.world));
            send(out.bytes);
        }
    }

    Room& room_;
    net::SecureSocket socket_;
    ENetPeer* host_ = nullptr;
    std::optional<net::Application> application_;
    bool caught_up_ = false;
};

}  // namespace troupe::test
