#include "transport.hpp"

#include "protocol.hpp"

#include <enet/enet.h>
#include <fmt/core.h>

#include <atomic>
#include <chrono>
#include <mutex>
#include <span>
#include <thread>

namespace troupe::net {
namespace {

using Clock = std::chrono::steady_clock;
using Socket = std::unique_ptr<ENetHost, decltype(&enet_host_destroy)>;

constexpr enet_uint8 reliable_channel = 0;
constexpr enet_uint8 unreliable_channel = 1;
/// Connections beyond the peer limit, for clients that are in the handshake or are being told that
/// the host is full.
constexpr std::size_t spare_connections = 32;
constexpr std::chrono::milliseconds timeout{timeout_ms};
constexpr std::chrono::seconds close_timeout{1};
/// The longest wait before a packet is resent, unless the round trip is longer still.
constexpr enet_uint32 max_resend_ms = 250;

/// A token bucket that fills at a steady rate, up to two seconds' worth.
struct TokenBucket {
    double rate = 0;
    double left = 2 * rate;

    bool spend(double amount, double seconds) {
        left = std::min(left + (rate * seconds), 2 * rate) - amount;
        return left >= 0;
    }
};

struct Link {
    /// The next expected packet: `changes` once the peer has joined, and `goodbye` while closing.
    Kind awaits = Kind::goodbye;
    std::optional<Handshake> handshake{};
    std::uint32_t peer = 0;
    /// When the handshake, or the closing, times out.
    Clock::time_point deadline{};
    Clock::time_point last_heard = Clock::now();
    TokenBucket packets{packets_per_second};
    TokenBucket bytes{bytes_per_second};
    /// Shared with ENet's packets, which may outlive the link.
    std::shared_ptr<std::size_t> backlog = std::make_shared<std::size_t>(0);
};

Socket open_socket(bool hosts, const NetOptions& options, ENetAddress& address) {
    static const bool started = enet_initialize() == 0;
    address.port = options.port;
    if (!started || enet_address_set_host(&address, options.address.c_str()) != 0) {
        throw Error{fmt::format(R"(there is no IPv4 address for "{}")", options.address)};
    }
    Socket socket{enet_host_create(hosts ? &address : nullptr,
                                   hosts ? max_peers + spare_connections : 1, 2, 0, 0),
                  enet_host_destroy};
    if (!socket) {
        throw Error{
            fmt::format("cannot listen on {}:{}; is the port taken, or the address not this "
                        "machine's?",
                        options.address, options.port)};
    }
    // ENet silently drops larger packets, so its limit is set above ours to let us report them.
    socket->maximumPacketSize = 4 * max_message_size;
    socket->maximumWaitingData = 8 * max_message_size;
    socket->mtu = max_udp_payload;
    for (ENetPeer& connection : std::span{socket->peers, socket->peerCount}) {
        connection.mtu = max_udp_payload;
    }
    return socket;
}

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

class Transport::Worker {
public:
    struct Command {
        std::uint32_t peer = 0;
        /// A packet or, if `delivery` is empty, the reason to disconnect.
        std::string bytes{};
        std::optional<Delivery> delivery{};
    };

    Worker(bool hosts, const NetOptions& options, Manifest manifest, Sink sink)
        : hosts_{hosts},
          sink_{std::move(sink)},
          credentials_{std::move(manifest), options.secret},
          socket_{open_socket(hosts, options, address_)},
          port_{socket_->address.port} {
        if (hosts) {
            credentials_.make_key();
        } else {
            open(*enet_host_connect(socket_.get(), &address_, 2, 0), Kind::challenge);
        }
        sink_({hosts ? Event::What::hosting : Event::What::joining});
        thread_ = std::jthread{[this](const std::stop_token& stop) { run(stop); }};
    }

    void submit(Command command) {
        const std::scoped_lock lock{mutex_};
        commands_.push_back(std::move(command));
    }

    [[nodiscard]] std::uint16_t port() const { return port_; }
    [[nodiscard]] std::uint64_t bytes_sent() const { return bytes_sent_; }

private:
    void run(const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            poll();
        }
        run_commands();
        sink_ = [](const Event& /*event*/) {};
        for (auto& [connection, link] : links_) {
            close(*connection, hosts_ ? "the host has ended" : "it has left");
        }
        while (!links_.empty()) {
            poll();
        }
    }

    void poll() {
        constexpr enet_uint32 wait_ms = 2;
        constexpr int max_events = 256;
        run_commands();
        ENetEvent event{};
        for (int count = 0; count < max_events &&
                            enet_host_service(socket_.get(), &event, count == 0 ? wait_ms : 0) > 0;
             ++count) {
            take(event);
        }
        bytes_sent_ += std::exchange(socket_->totalSentData, 0);
        for (auto entry = links_.begin(); entry != links_.end();) {
            entry = expire(*entry->first, entry->second) ? links_.erase(entry) : std::next(entry);
        }
    }

    /// Returns whether the link has timed out and been disconnected.
    bool expire(ENetPeer& connection, Link& link) {
        cap_resend_delay(connection);
        const bool has_joined = link.awaits == Kind::changes;
        if (has_joined ? !is_silent(connection) : Clock::now() < link.deadline) {
            return false;
        }
        const std::string unfinished =
            hosts_ ? "it did not finish the handshake in time" : no_answer();
        report_end(link, has_joined ? "the connection was lost" : unfinished);
        enet_peer_disconnect_now(&connection, 0);
        return true;
    }

    void run_commands() {
        std::vector<Command> commands;
        {
            const std::scoped_lock lock{mutex_};
            commands.swap(commands_);
        }
        for (const Command& command : commands) {
            const auto found = peers_.find(command.peer);
            if (found == peers_.end()) {
                continue;
            }
            ENetPeer& connection = *found->second;
            if (!command.delivery) {
                close(connection, command.bytes);
            } else if (command.bytes.size() > max_message_size) {
                close(connection, "a message is larger than the limit of 1 MiB");
            } else if (*links_.at(&connection).backlog > max_backlog) {
                close(connection, "it has fallen behind by more than the limit of 8 MiB");
            } else {
                send(connection, command.bytes, *command.delivery);
            }
        }
    }

    void send(ENetPeer& connection, std::string_view bytes,
              Delivery delivery = Delivery::reliable) {
        using Backlog = std::shared_ptr<std::size_t>;
        const bool may_be_lost = delivery == Delivery::unreliable;
        ENetPacket* packet = enet_packet_create(
            bytes.data(), bytes.size(),
            may_be_lost ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE);
        if (delivery != Delivery::snapshot) {
            const Backlog& backlog = links_.at(&connection).backlog;
            *backlog += bytes.size();
            packet->userData = new Backlog{backlog};
            packet->freeCallback = [](ENetPacket* done) {
                const std::unique_ptr<Backlog> counted{static_cast<Backlog*>(done->userData)};
                **counted -= done->dataLength;
            };
        }
        if (enet_peer_send(&connection, may_be_lost ? unreliable_channel : reliable_channel,
                           packet) != 0) {
            enet_packet_destroy(packet);
        }
    }

    void open(ENetPeer& connection, Kind awaits) {
        // `expire` enforces the timeout, so ENet's own timeout is set longer.
        enet_peer_timeout(&connection, 0, 2 * timeout_ms, 2 * timeout_ms);
        // ENet on a host would accept any MTU that a client asked for.
        connection.mtu = std::min(connection.mtu, max_udp_payload);
        links_[&connection] = {.awaits = awaits,
                               .handshake = Handshake{credentials_},
                               .deadline = Clock::now() + timeout};
    }

    void close(ENetPeer& connection, const std::string& reason) {
        Link& link = links_.at(&connection);
        if (link.awaits != Kind::goodbye) {
            report_end(link, reason);
            send(connection, ByteWriter{}.plain(Kind::goodbye).text(reason).bytes);
            enet_peer_disconnect_later(&connection, 0);
        }
    }

    void report_end(Link& link, const std::string& reason) {
        const Kind was = std::exchange(link.awaits, Kind::goodbye);
        if (was == Kind::goodbye) {
            return;
        }
        link.deadline = Clock::now() + close_timeout;
        if (was == Kind::changes) {
            peers_.erase(link.peer);
        }
        try {
            sink_({was == Kind::changes || !hosts_ ? Event::What::left : Event::What::turned_away,
                   link.peer, reason});
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the world takes no more posts.
        }
    }

    void take(const ENetEvent& event) {
        ENetPeer& connection = *event.peer;
        const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet{
            event.packet, enet_packet_destroy};
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            // ENet would otherwise throttle poses whenever the round-trip time varies.
            connection.packetThrottleDeceleration = 0;
            if (hosts_) {
                open(connection, Kind::hello);
            }
        }
        const auto found = links_.find(&connection);
        if (found == links_.end()) {
            return;
        }
        Link& link = found->second;
        if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            report_end(link, hosts_ || link.awaits == Kind::changes ? "the connection was lost"
                                                                    : no_answer());
            links_.erase(found);
        } else if (event.type == ENET_EVENT_TYPE_CONNECT && !hosts_ && link.handshake) {
            send(connection, link.handshake->hello());
        } else if (packet && link.awaits != Kind::goodbye) {
            try {
                receive(connection, link,
                        {reinterpret_cast<const char*>(packet->data), packet->dataLength});
            } catch (const MalformedBytes& fault) {
                close(connection, fmt::format("a packet is malformed: {}", fault.what()));
            } catch (const std::runtime_error& refusal) {
                close(connection, refusal.what());
            }
        }
    }

    void receive(ENetPeer& connection, Link& link, std::string_view bytes) {
        check_limits(link, bytes.size());
        ByteReader in{bytes};
        const auto kind = in.plain<Kind>();
        if (kind == Kind::goodbye) {
            report_end(link, printable(in.text()));
            enet_peer_disconnect(&connection, 0);
        } else if (link.awaits == Kind::changes) {
            sink_({Event::What::packet, link.peer, to_base64(bytes)});
        } else if (kind == link.awaits && link.handshake) {
            shake_hands(connection, link, *link.handshake, in);
        } else if (kind != Kind::poses || hosts_) {  // Poses can overtake a lost welcome.
            throw MalformedBytes{"it is out of turn"};
        }
    }

    void check_limits(Link& link, std::size_t size) const {
        const Clock::time_point now = Clock::now();
        const std::chrono::duration<double> since = now - std::exchange(link.last_heard, now);
        if (size > max_message_size) {
            throw Refused{"a message is larger than the limit of 1 MiB"};
        }
        if (hosts_ && !(link.packets.spend(1, since.count()) &&
                        link.bytes.spend(static_cast<double>(size), since.count()))) {
            throw Refused{"it sends more than the limit of 1,000 packets or 1 MiB a second"};
        }
    }

    void shake_hands(ENetPeer& connection, Link& link, Handshake& handshake, ByteReader& in) {
        if (link.awaits == Kind::hello) {
            send(connection, handshake.challenge(in));
            link.awaits = Kind::answer;
            return;
        }
        if (link.awaits == Kind::challenge) {
            send(connection, handshake.answer(in));
            link.awaits = Kind::welcome;
            return;
        }
        if (hosts_) {
            handshake.check(in);
            if (peers_.size() >= max_peers) {
                throw Refused{fmt::format("the host has its limit of {} peers", max_peers)};
            }
            link.peer = ++last_peer_;
            send(connection, handshake.welcome(link.peer));
        }
        const std::uint32_t joiner = hosts_ ? link.peer : handshake.accept(in);
        link.awaits = Kind::changes;
        peers_[link.peer] = &connection;
        sink_({Event::What::joined, joiner});
    }

    [[nodiscard]] std::string no_answer() const {
        return fmt::format("no host answered on port {}", address_.port);
    }

    bool hosts_;
    Sink sink_;
    Credentials credentials_;
    ENetAddress address_{};
    Socket socket_;
    std::uint16_t port_;
    std::map<ENetPeer*, Link> links_;
    std::map<std::uint32_t, ENetPeer*> peers_;
    std::uint32_t last_peer_ = 0;

    std::atomic<std::uint64_t> bytes_sent_ = 0;
    std::mutex mutex_;
    std::vector<Command> commands_;
    /// Declared last, so that the thread is joined first.
    std::jthread thread_;
};

Transport::Transport(bool hosts, const NetOptions& options, Manifest manifest, Sink sink)
    : worker_{std::make_unique<Worker>(hosts, options, std::move(manifest), std::move(sink))} {}

Transport::~Transport() = default;

std::uint16_t Transport::port() const {
    return worker_->port();
}

std::uint64_t Transport::bytes_sent() const {
    return worker_->bytes_sent();
}

void Transport::send(std::uint32_t peer, std::string packet, Delivery delivery) {
    worker_->submit({peer, std::move(packet), delivery});
}

void Transport::disconnect(std::uint32_t peer, std::string reason) {
    worker_->submit({peer, std::move(reason)});
}

}  // namespace troupe::net
