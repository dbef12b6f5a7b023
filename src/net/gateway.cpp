#include "gateway.hpp"

#include "session.hpp"

#include <troupe/ext/files.hpp>

#include <fmt/core.h>

#include <charconv>

namespace troupe::net {
namespace {

/// Throws `Error` for an address that a person has mistyped.
NetOptions options_for(const Join& request) {
    std::string address = request.address;
    std::erase(address, ' ');
    const std::size_t colon = address.rfind(':');
    NetOptions options{.address = address.substr(0, colon),
                       .port = Host{}.port,
                       .secret = request.code,
                       .spectator = request.spectator};
    const char* const end = address.data() + address.size();
    if (options.address.empty() ||
        (colon != std::string::npos && std::from_chars(&address[colon + 1], end, options.port) !=
                                           std::from_chars_result{end, {}})) {
        throw Error{
            fmt::format(R"("{}" is not an address such as 192.168.1.20 or 192.168.1.20:7777)",
                        request.address)};
    }
    return options;
}

}  // namespace

Gateway::Gateway(Session& session)
    : session_{session}, on_polling_{ext::on_step(session.world, ext::StepStage::polling, [this] {
          events_.post_to(session_.net);
      })} {}

// The transport's thread adds to the queue until it has ended.
Gateway::~Gateway() {
    session_.transport.reset();
}

std::uint16_t Gateway::open(bool hosts, const NetOptions& options, bool is_scenes_request) {
    scene_has_asked = is_scenes_request;
    if (session_.world.replaying()) {
        return 0;
    }
    if (session_.role == NetRole::client && hosts) {
        throw Error{"this world has been a client; load a scene before it hosts"};
    }
    if (session_.role == NetRole::client && !session_.side()->follows_host() &&
        !session_.causes().is_joining) {
        session_.transport.reset();
    }
    if (session_.transport) {
        throw Error{"this world is on the network already; leave first"};
    }
    must_join = options.required;
    tolerances_ = {session_.net.rejoin_seconds, session_.net.clients_per_address};
    seed_ = seed_.empty() ? random_bytes(key_size) : seed_;
    session_.transport = std::make_unique<Transport>(
        TransportSetup{.hosts = hosts,
                       .options = options,
                       .contents = contents(),
                       .tolerances = tolerances_,
                       .seed = seed_,
                       .follows_anywhere = is_scenes_request,
                       .sink = [this](const Event& event) { events_.add(event); }});
    session_.causes().is_joining = !hosts;
    return session_.transport->port();
}

/// The code is drawn, and is in no label, so that it stays out of saves and recordings.
void Gateway::show_code() {
    if (!session_.transport || session_.transport->join_code().empty() ||
        std::exchange(shows_code_, true)) {
        return;
    }
    code_sign_.show(session_.net, [this](const glm::mat4& /*pose*/, DrawList& list) {
        if (const std::string code = session_.net.join_code();
            session_.net.shows_code && !code.empty()) {
            const DrawSign place{.screen = glm::vec2{0.5F, 0.96F}, .topmost = true};
            list.gauges.push_back({.sign = place, .size = {0.8F, 0.056F}, .fill = 0});
            list.labels.push_back({.sign = place, .text = "Join code: " + code, .size = 0.04F});
        }
    });
}

Contents Gateway::contents() {
    Contents now{.manifest = manifest_of(session_.world)};
    const std::string first = ext::first_scene_file(session_.world);
    for (const std::uint64_t digest :
         {digest_of_file(first), now.manifest.files[Manifest::scene]}) {
        std::erase(scene_digests_, digest);
        scene_digests_.push_back(digest);
    }
    now.scene.digests = scene_digests_;
    now.scene.name = ext::name_of(ext::path_of(ext::scene_file(session_.world))
                                      .lexically_relative(ext::path_of(first).parent_path()));
    return now;
}

void Gateway::close() {
    if (session_.transport) {
        session_.transport.reset();
        events_.add({Event::What::closed});
    }
}

/// A failure is posted, so that a replay, which opens nothing, has it too.
void Gateway::grant(const Request& asked) {
    const Host* host = std::get_if<Host>(&asked);
    scene_has_asked = true;
    if (session_.world.replaying()) {
        return;
    }
    try {
        if (!permissions.sockets) {
            throw Error{"this run does not let the scene use the network; pass --allow-network"};
        }
        NetOptions options = host != nullptr ? NetOptions{host->address, host->port}
                                             : options_for(std::get<Join>(asked));
        options.secret = options.secret.empty() ? permissions.secret : options.secret;
        options.open = permissions.open;
        if (const std::uint16_t port = open(host != nullptr, options, true); host != nullptr) {
            session_.world.log(Severity::info,
                               fmt::format("hosting on {}:{}", options.address, port));
        }
    } catch (const Error& error) {
        events_.add({host != nullptr ? Event::What::cannot_host : Event::What::cannot_join, 0,
                     error.what()});
    }
}

void Gateway::step() {
    if (request) {
        grant(*std::exchange(request, std::nullopt));
    }
    show_code();
    const Tolerances wanted{session_.net.rejoin_seconds, session_.net.clients_per_address};
    if (session_.transport && std::exchange(tolerances_, wanted) != wanted) {
        session_.transport->set_tolerances(wanted);
    }
}

void Gateway::hide_code() {
    shows_code_ = false;
    code_sign_.withdraw();
}

}  // namespace troupe::net
