#include "links.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

namespace troupe::net {
namespace {

constexpr enet_uint8 reliable_channel = 0;
constexpr enet_uint8 unreliable_channel = 1;
constexpr std::chrono::seconds close_timeout{1};
constexpr enet_uint32 poll_ms = 2;
/// The longest wait before a packet is resent, unless the round trip is longer still.
constexpr enet_uint32 max_resend_ms = 250;
/// In bytes. Opus needs far fewer for a frame of speech.
constexpr std::size_t longest_voice_frame = 400;
/// Further frames are dropped until the world steps again.
constexpr std::size_t most_waiting_voice_frames = 1024;

constexpr const char* too_large = "a message is larger than the limit of 1 MiB";

/// ENet doubles its wait after each resend, so without a cap it could miss a link that recovered
/// before the timeout.
void cap_resend_delay(ENetPeer& connection) {
    const enet_uint32 longest = std::max(
        max_resend_ms, 2 * (connection.roundTripTime + (4 * connection.roundTripTimeVariance)));
    ENetList* sent = &connection.sentReliableCommands;
    for (auto* node = enet_list_begin(sent); node != enet_list_end(sent); node = node->next) {
        auto& command = *reinterpret_cast<ENetOutgoingCommand*>(node);
        if (command.roundTripTimeout > longest) {
            command.roundTripTimeout = longest;
            connection.nextTimeout = connection.host->serviceTime;
        }
    }
}

/// The last reply may precede an outage by a ping interval, and the next may follow it by a resend.
bool is_silent(const ENetPeer& connection) {
    return connection.host->serviceTime - connection.lastReceiveTime >
           timeout_ms + connection.pingInterval + max_resend_ms;
}

}  // namespace

Links::Links(TransportSetup setup) : setup_{std::move(setup)}, handshake_{setup_.options.secret} {}

void Links::poll() {
    if (socket_) {
        service();
    } else {
        std::this_thread::sleep_for(std::chrono::milliseconds{poll_ms});
    }
    keep_time();
}

void Links::service() {
    constexpr int max_events = 256;
    ENetEvent event{};
    for (int count = 0; count < max_events && socket_->service(event, count == 0 ? poll_ms : 0);
         ++count) {
        take(event);
    }
    bytes_sent_ += std::exchange(socket_->enet().totalSentData, 0);
    for (auto entry = links_.begin(); entry != links_.end();) {
        Link& link = (entry++)->second;
        cap_resend_delay(*link.connection);
        if (link.deadline && Clock::now() > *link.deadline) {
            if (setup_.hosts && link.awaits != Kind::goodbye) {
                close(link, "the handshake did not finish in time");
            } else {
                cut(link);
            }
        } else if (link.connection->lastReceiveTime != 0 && is_silent(*link.connection)) {
            cut(link);
        }
    }
}

void Links::close_all() {
    setup_.sink = [](const Event& /*event*/) {};
    for (auto& [connection, link] : links_) {
        close(link, setup_.hosts ? "the host has ended" : "it has left");
    }
    while (!links_.empty()) {
        service();
    }
}

void Links::send_to(std::uint32_t peer, std::string_view packet, Delivery delivery) {
    Link* link = link_to(peer);
    if (link == nullptr || link->awaits != Kind::changes) {
        return;
    }
    if (packet.size() > max_message_size) {
        close(*link, too_large);
    } else if (*link->backlog > max_backlog) {
        close(*link, "it has fallen behind by more than the limit of 8 MiB");
    } else {
        send(*link, packet, delivery);
    }
}

void Links::send(Link& link, std::string_view packet, Delivery delivery) {
    using Backlog = std::shared_ptr<std::size_t>;
    const bool may_be_lost = delivery == Delivery::unreliable;
    ENetPacket* made = enet_packet_create(
        packet.data(), packet.size(),
        may_be_lost ? ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT
                    : ENET_PACKET_FLAG_RELIABLE);
    if (delivery != Delivery::snapshot) {
        *link.backlog += packet.size();
        made->userData = new Backlog{link.backlog};
        made->freeCallback = [](ENetPacket* done) {
            const std::unique_ptr<Backlog> counted{static_cast<Backlog*>(done->userData)};
            **counted -= done->dataLength;
        };
    }
    if (enet_peer_send(link.connection, may_be_lost ? unreliable_channel : reliable_channel,
                       made) != 0) {
        enet_packet_destroy(made);
    }
}

void Links::close(Link& link, const std::string& reason) {
    if (link.awaits != Kind::goodbye) {
        end(link, Ending::goodbye, reason);
        send(link, ByteWriter{}.plain(Kind::goodbye).text(reason).bytes);
        socket_->disconnect(*link.connection);
    }
}

void Links::cut(Link& link) {
    ENetPeer* const connection = link.connection;
    end(link, Ending::lost, connection_lost);
    socket_->disconnect_now(*connection);
    links_.erase(connection);
}

void Links::end(Link& link, Ending how, const std::string& reason) {
    if (std::exchange(link.awaits, Kind::goodbye) != Kind::goodbye) {
        link.deadline = Clock::now() + close_timeout;
        ended(link, how, reason);
        link.peer.reset();
    }
}

Link* Links::link_to(std::uint32_t peer) {
    const auto found = std::ranges::find_if(
        links_, [peer](const auto& entry) { return entry.second.peer == peer; });
    return found == links_.end() ? nullptr : &found->second;
}

Clock::time_point Links::rejoin_deadline() const {
    const std::chrono::duration<float> wait{setup_.tolerances.rejoin_seconds};
    return Clock::now() + std::chrono::duration_cast<Clock::duration>(wait);
}

void Links::take(const ENetEvent& event) {
    const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet{event.packet,
                                                                             enet_packet_destroy};
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        // ENet would otherwise throttle poses whenever the round-trip time varies.
        event.peer->packetThrottleDeceleration = 0;
        // `service` enforces the timeout, so ENet's own timeout is set longer.
        enet_peer_timeout(event.peer, 0, 2 * timeout_ms, 2 * timeout_ms);
        connected(
            links_[event.peer] = {.connection = event.peer, .deadline = Clock::now() + timeout});
    }
    const auto found = links_.find(event.peer);
    if (found == links_.end()) {
        return;
    }
    Link& link = found->second;
    if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
        end(link, Ending::lost, connection_lost);
        links_.erase(found);
    } else if (packet && link.awaits != Kind::goodbye) {
        try {
            receive(link, {reinterpret_cast<const char*>(packet->data), packet->dataLength});
        } catch (const MalformedBytes& fault) {
            close(link, fmt::format("a packet is malformed: {}", fault.what()));
        } catch (const std::runtime_error& refusal) {
            close(link, refusal.what());
        }
    }
}

void Links::receive(Link& link, std::string_view packet) {
    if (packet.size() > max_message_size) {
        throw Refused{too_large};
    }
    if (setup_.hosts &&
        !(link.packets.spend(1) && link.bytes.spend(static_cast<double>(packet.size())))) {
        throw Refused{"it sends more than the limit of 1,000 packets or 1 MiB a second"};
    }
    ByteReader in{packet};
    const auto kind = in.plain<Kind>();
    if (kind == Kind::goodbye) {
        // A stranger's words stay out of the log.
        end(link, Ending::goodbye,
            link.awaits == Kind::answer ? "it has left" : printable(in.text()));
        socket_->disconnect(*link.connection);
    } else if (kind != Kind::changes && kind != Kind::poses && kind != Kind::voice) {
        negotiate(link, kind, in);
    } else if (link.awaits != Kind::changes) {
        // The packet is about an earlier scene, or has overtaken `admitted`, so it is dropped.
    } else if (kind == Kind::voice) {
        hear(link, in);
    } else {
        setup_.sink({Event::What::packet, link.peer.value_or(0), to_base64(packet)});
    }
}

void Links::hear(Link& link, ByteReader& in) {
    VoiceFrame frame{in.varint32(), in.varint32(), std::string{in.rest()}};
    if (frame.opus.size() > longest_voice_frame) {
        throw MalformedBytes{"a frame of voice is too long"};
    }
    if (setup_.hosts) {
        if (!link.voice_frames.spend(1)) {
            return;
        }
        frame.speaker = link.peer.value_or(0);
        pass_on(frame, &link);
    }
    const std::scoped_lock lock{voice_mutex_};
    if (voice_.size() < most_waiting_voice_frames) {
        voice_.push_back(std::move(frame));
    }
}

void Links::pass_on(const VoiceFrame& frame, const Link* from) {
    const std::string packet =
        ByteWriter{}.plain(Kind::voice).varint(frame.speaker).varint(frame.number).bytes +
        frame.opus;
    for (auto& [connection, link] : links_) {
        if (&link != from && link.awaits == Kind::changes) {
            send(link, packet, Delivery::unreliable);
        }
    }
}

std::vector<VoiceFrame> Links::take_voice() {
    const std::scoped_lock lock{voice_mutex_};
    return std::exchange(voice_, {});
}

}  // namespace troupe::net
