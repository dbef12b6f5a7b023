#pragma once

#include "event_queue.hpp"
#include "transport.hpp"

#include <troupe/ext/drawable.hpp>
#include <troupe/ext/hooks.hpp>
#include <troupe/net/messages.hpp>

#include <variant>

namespace troupe::net {

class Session;

/// Opens and closes a session's transport, for the program or, if that is allowed, for the scene.
/// The world learns of it only through events.
class Gateway {
public:
    using Request = std::variant<Host, Join>;

    explicit Gateway(Session& session);
    Gateway(const Gateway&) = delete;
    Gateway& operator=(const Gateway&) = delete;
    ~Gateway();

    /// As `Net::host` and `Net::join`.
    std::uint16_t open(bool hosts, const NetOptions& options, bool is_scenes_request = false);
    void close();
    /// What this world has loaded.
    [[nodiscard]] Contents contents();

    void step();
    /// Call this when the subsystem stops, as it also does while a save is loaded.
    void hide_code();

    NetPermissions permissions;
    /// It waits for the next step, so that a scene that is loaded in this one counts.
    std::optional<Request> request;
    /// See `NetOptions::required`.
    bool must_join = false;
    /// The scene asked for the connection, so its failure is for the scene to report.
    bool scene_has_asked = false;

private:
    void grant(const Request& asked);
    void show_code();

    Session& session_;
    EventQueue events_;
    ext::Connection on_polling_;
    ext::Drawable code_sign_;
    bool shows_code_ = false;
    std::vector<std::uint64_t> scene_digests_;
    Tolerances tolerances_;
    /// See `TransportSetup::seed`.
    std::string seed_;
};

}  // namespace troupe::net
