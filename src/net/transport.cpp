#include "transport.hpp"

#include "links.hpp"

#include <thread>

namespace troupe::net {

struct Transport::Worker {
    using Command = std::function<void(Links&)>;

    explicit Worker(TransportSetup setup) {
        const ENetAddress address = resolve(setup.options.address, setup.options.port);
        NetOptions& options = setup.options;
        if (setup.hosts && options.open && !options.secret.empty()) {
            throw Error{"a host cannot both be open and have a join secret"};
        }
        if (setup.hosts && !options.open && options.secret.empty() && !is_loopback(address)) {
            options.secret = join_code = make_join_code();
        }
        Event first{.what = options.spectator ? Event::What::spectating : Event::What::joining,
                    .text = std::to_string(protocol_version)};
        const auto sink = setup.sink;
        if (setup.hosts) {
            links = make_host_links(std::move(setup), address);
            first.what = Event::What::hosting;
            first.peer = port = links->port();
        } else {
            links = make_client_links(std::move(setup), address);
        }
        sink(first);
        thread = std::jthread{[this](const std::stop_token& stop) { run(stop); }};
    }

    void submit(Command command) {
        const std::scoped_lock lock{mutex};
        commands.push_back(std::move(command));
    }

    void run(const std::stop_token& stop) {
        for (bool is_last = false; !is_last;) {
            is_last = stop.stop_requested();
            std::unique_lock lock{mutex};
            const std::vector<Command> due = std::exchange(commands, {});
            lock.unlock();
            for (const Command& command : due) {
                command(*links);
            }
            if (!is_last) {
                links->poll();
            }
        }
        links->close_all();
    }

    std::string join_code;
    std::uint16_t port = 0;
    std::unique_ptr<Links> links;
    std::mutex mutex;
    std::vector<Command> commands;
    /// Declared last, so that the thread is joined first.
    std::jthread thread;
};

Transport::Transport(TransportSetup setup) : worker_{std::make_unique<Worker>(std::move(setup))} {}

Transport::~Transport() = default;

std::uint16_t Transport::port() const {
    return worker_->port;
}

const std::string& Transport::join_code() const {
    return worker_->join_code;
}

std::uint64_t Transport::bytes_sent() const {
    return worker_->links->bytes_sent();
}

void Transport::send(std::uint32_t peer, std::string packet, Delivery delivery) {
    worker_->submit([peer, packet = std::move(packet), delivery](Links& links) {
        links.send_to(peer, packet, delivery);
    });
}

void Transport::disconnect(std::uint32_t peer, std::string reason) {
    worker_->submit(
        [peer, reason = std::move(reason)](Links& links) { links.dismiss(peer, reason); });
}

void Transport::set_contents(Contents contents) {
    worker_->submit(
        [contents = std::move(contents)](Links& links) { links.set_contents(contents); });
}

void Transport::set_tolerances(Tolerances tolerances) {
    worker_->submit([tolerances](Links& links) { links.set_tolerances(tolerances); });
}

void Transport::speak(VoiceFrame frame) {
    worker_->submit([frame = std::move(frame)](Links& links) { links.pass_on(frame); });
}

std::vector<VoiceFrame> Transport::take_voice() {
    return worker_->links->take_voice();
}

}  // namespace troupe::net
