// The tunnel, the secret and the join code. tests/product/shared_test.py attacks them on the wire.

#include "rogue.hpp"

#include <troupe/scene/recording.hpp>
#include <troupe/scene/save.hpp>

#include <troupe/ext/files.hpp>

#include <regex>

namespace troupe::test {
namespace {

struct TunnelEnds {
    TunnelEnds() {
        REQUIRE(host.agree(client.own_key()));
        REQUIRE(client.agree(host.own_key()));
    }

    net::Tunnel host{true};
    net::Tunnel client{false};
};

const std::string lobby = R"({"actors": [{"name": "door", "behaviours": ["Replicated"]}]})";

/// Returns the client's log, which is empty if it has joined.
std::string try_to_join(Room& room, const std::string& secret) {
    Play& client = room.add_client({.secret = secret});
    const Probe<Joined> joined{client.world.spawn()};
    REQUIRE(room.until([&] { return joined.size() == 1 || !client.log.empty(); }));
    return client.log;
}

void host_again(Room& room, const NetOptions& options) {
    room.host.world.subsystem<Net>().leave();
    room.port = room.host.world.subsystem<Net>().host(options);
}

}  // namespace

TEST_CASE("a datagram with any bit changed, or cut short anywhere, is refused") {
    TunnelEnds ends;
    const std::string sealed = ends.client.seal("open the door");
    CHECK(sealed.find("door") == std::string::npos);
    for (std::size_t bit = 0; bit < 8 * sealed.size(); ++bit) {
        std::string changed = sealed;
        changed[bit / 8] = static_cast<char>(changed[bit / 8] ^ (1 << (bit % 8)));
        CHECK(!ends.host.open(changed));
        CHECK(!ends.host.open(sealed.substr(0, bit / 8)));
    }
    CHECK(ends.host.open(sealed) == "open the door");
}

TEST_CASE("a datagram opens once, in any order within the window, and never after it") {
    TunnelEnds ends;
    std::vector<std::string> sealed(net::Tunnel::replay_window + 1);
    std::ranges::generate(sealed, [&] { return ends.client.seal("x"); });
    CHECK(ends.host.open(sealed.back()));
    CHECK(!ends.host.open(sealed.front()));
    for (const bool is_first_time : {true, false}) {
        for (std::size_t index = sealed.size() - 2; index > 0; --index) {
            CHECK(ends.host.open(sealed[index]).has_value() == is_first_time);
        }
    }
    CHECK(!ends.host.open(sealed.back()));
}

TEST_CASE("a datagram is refused by its sender, by another connection, and before any keys") {
    TunnelEnds ends;
    TunnelEnds others;
    const std::string sealed = ends.client.seal("x");
    CHECK(!ends.client.open(sealed));
    CHECK(!others.host.open(sealed));
    CHECK(others.client.seal("x") != sealed);

    // Keys of zeros are all that a forger could guess.
    net::Tunnel unkeyed{true};
    CHECK(!unkeyed.agree(std::string(net::key_size, '\0')));
    CHECK(!unkeyed.open(net::Tunnel{false}.seal("x")));
}

TEST_CASE("a proof of the secret holds in its own tunnel alone, so no one can pass it on") {
    const TunnelEnds to_the_client;
    const TunnelEnds to_the_host;
    net::Handshake host{"sesame"};
    net::Handshake client{"sesame"};
    const std::string challenge = host.challenge().substr(1);
    net::ByteReader salt{challenge};
    const std::string answer = client.answer(salt, to_the_client.client.transcript()).substr(1);
    const auto welcome_in = [&](const TunnelEnds& ends) {
        net::ByteReader in{answer};
        return host.welcome(in, ends.host.transcript()).substr(1);
    };
    CHECK_THROWS_AS(welcome_in(to_the_host), net::Refused);

    const auto accepts = [&](const std::string& welcome) {
        net::ByteReader in{welcome};
        client.accept(in, to_the_client.client.transcript());
    };
    CHECK_NOTHROW(accepts(welcome_in(to_the_client)));
    CHECK_THROWS_AS(accepts(answer), net::Refused);
}

TEST_CASE("a host beyond loopback makes a join code, and admits only those who type it") {
    Room room{lobby};
    const Net& net = room.host.world.subsystem<Net>();
    CHECK(net.join_code() == "");
    host_again(room, {.address = "0.0.0.0"});
    const std::string earlier = net.join_code();
    const std::string recording = room.host.path() / "run.jsonl";
    start_recording(room.host.world, recording);
    host_again(room, {.address = "0.0.0.0"});
    const std::string code = net.join_code();
    CHECK(std::regex_match(code, std::regex{"[0-9A-Z]{4}(-[0-9A-Z]{4}){4}"}));

    CHECK_SAYS(try_to_join(room, ""), "the join secret is wrong, or was not given");
    CHECK_SAYS(try_to_join(room, earlier), "the join secret is wrong");
    CHECK(try_to_join(room, code) == "");
    std::string sloppy = ' ' + code + '\n';
    std::erase(sloppy, '-');
    std::ranges::replace(sloppy, '0', 'o');
    std::ranges::replace(sloppy, '1', 'l');
    std::ranges::transform(sloppy, sloppy.begin(),
                           [](char letter) { return std::tolower(letter); });
    CHECK(try_to_join(room, sloppy) == "");

    stop_recording(room.host.world);
    const std::string slot = room.host.path() / "slot";
    save_game(room.host.world, slot);
    for (const std::string& file : {recording, slot}) {
        CHECK(ext::read_file(file).find(code.substr(0, 9)) == std::string::npos);
    }
}

TEST_CASE("an open host admits anyone, but cannot pass for one that has a secret") {
    Room room{lobby};
    host_again(room, {.address = "0.0.0.0", .open = true});
    CHECK(room.host.world.subsystem<Net>().join_code() == "");
    CHECK(try_to_join(room, "") == "");
    CHECK_SAYS(try_to_join(room, "sesame"), "the host has no join secret");
    CHECK_THROWS_WITH(host_again(room, {.secret = "sesame", .open = true}),
                      doctest::Contains("cannot both be open and have a join secret"));
}

}  // namespace troupe::test
