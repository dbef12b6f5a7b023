// What a host does about clients that are not sound. They are played with a socket of the test's
// own, on loopback.

#include "net/enet_commands.hpp"
#include "rogue.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/label.hpp>

#include <algorithm>

namespace troupe::test {
namespace {

using net::ByteWriter;
using net::Kind;
using net::Op;

const std::string hall = R"({"troupe": 1,
  "subsystems": {"net": {"player": "person", "host_plays": false, "remote": ["Damage", "Hit"]}},
  "prefabs": {"person": {"behaviours": ["Replicated", "Health"]}},
  "actors": [{"name": "closed", "behaviours": ["Replicated", "Health", "Label"]},
             {"name": "open", "behaviours": [{"type": "Replicated", "open": true}, "Health"]}]})";

constexpr std::uint32_t closed_id = 1;
constexpr std::uint32_t open_id = 2;
constexpr std::uint32_t first_player_id = 3;

Value amount(const Value& value) {
    return Value::Map{{"amount", value}};
}

/// A sound client still hears of a change.
bool goes_on(Room& room, Play& client) {
    room.host.at("/closed").set("Label.text", "still here");
    return room.until([&] { return client.at("/closed").get<Label>()->text == "still here"; }) &&
           room.host.world.statistics().errors == 0 && client.log.empty();
}

struct Extra : Behaviour {
    static void describe(BehaviourType<Extra>& type) { type.name("Extra"); }
};

}  // namespace

TEST_CASE("each forbidden request is refused, and each allowed one is obeyed") {
    Room room{hall};
    Rogue rogue{room};
    rogue.join();
    for (const char* command : {"Set", "SetParent", "Spawn", "Destroy", "Heal", "Quit"}) {
        rogue.send_message(first_player_id, command, {});
    }
    rogue.send_message(closed_id, "Damage", amount(1));
    rogue.send_message(0, "Damage", amount(1));
    rogue.send_message(open_id, "Damage", amount(-1));
    rogue.send_message(open_id, "Damage", amount(std::numeric_limits<float>::infinity()));
    rogue.send_message(open_id, "Damage", Value::Map{{"amuont", 1}});
    rogue.send_message(open_id, "Hit", Value::Map{{"other", "@world"}});
    rogue.send(Rogue::request(Op::claim, closed_id).bytes);
    ByteWriter move = Rogue::request(Op::pose, closed_id);
    net::write_exact(move, {.position = glm::vec3{9}});
    rogue.send(move.bytes);
    rogue.send_message(first_player_id, "Damage", amount(2));
    rogue.send_message(open_id, "Damage", amount(3));

    const auto health = [&room](const char* path) {
        return room.host.at(path).value("Health.current");
    };
    REQUIRE(rogue.wait([&] { return health("/open") != Value{100}; }));
    room.host.steps(10);
    CHECK(health("/open") == Value{97});
    CHECK(health("/player_1") == Value{98});
    CHECK(health("/closed") == Value{100});
    CHECK(room.host.position("/closed") == glm::vec3{0});
    CHECK(room.host.at("/closed").get<Replicated>()->owner() == 0);
    for (const char* refusal :
         {"Set is not among", "SetParent is not", "Spawn is not", "Destroy is not", "Heal is not",
          "Quit is not", "neither its own nor open", "amuont", "path cannot come",
          "cannot be grabbed"}) {
        CHECK_SAYS(room.host.log, refusal);
    }
    CHECK(room.host.world.statistics().errors == 0);
}

TEST_CASE("a peer's words reach the log as plain text on one line") {
    Room room{hall};
    Rogue rogue{room};
    rogue.join();
    const std::string words = "{} %s %n\nforged\x1B[2J\xFF";
    rogue.send_message(open_id, "name " + words, {});
    rogue.send_message(open_id, "Damage", Value::Map{{"field " + words, 1}});
    rogue.send_message(open_id, "Damage", amount(3));
    REQUIRE(rogue.wait([&] { return room.host.at("/open").get<Health>()->current < 100; }));
    rogue.send(ByteWriter{}.plain(Kind::goodbye).text("reason " + words).bytes);
    REQUIRE(rogue.wait([&] { return !room.host.world.find("/player_1"); }));
    for (const std::string use : {"name", "field", "reason"}) {
        CHECK_SAYS(room.host.log, use + " {} %s %n?forged?[2J?");
    }
    CHECK(room.host.log.find_first_of("\x1B\xFF") == std::string::npos);
}

TEST_CASE("a scene cannot make a command remote") {
    CHECK_THROWS_WITH(
        Play(R"({"troupe": 1, "subsystems": {"net": {"remote": ["Set"]}}})", with_net()),
        doctest::Contains("Set can never be remote"));
}

TEST_CASE("a malformed packet, a large one or a flood ends that connection alone, with a reason") {
    Room room{hall};
    Play& witness = room.join();
    Rogue rogue{room};
    rogue.join();
    const char* reason = "malformed";
    SUBCASE("cut short") {
        rogue.send(Rogue::request(Op::pose, open_id).bytes);
    }
    SUBCASE("the host's own op") {
        rogue.send(Rogue::request(Op::destroy, open_id).bytes);
    }
    SUBCASE("large") {
        rogue.send(std::string(net::max_message_size + 1, static_cast<char>(Kind::poses)));
        reason = "limit of 1 MiB";
    }
    SUBCASE("a flood of grabs") {
        ByteWriter grabs = Rogue::request(Op::claim, open_id);
        for (int count = 0; count < 1000; ++count) {
            grabs.plain(Op::claim).varint(open_id);
        }
        rogue.send(grabs.bytes);
        reason = "200 times a second";
    }
    SUBCASE("a flood") {
        for (int count = 0; count < 40'000; ++count) {
            rogue.send(ByteWriter{}.plain(Kind::poses).varint(1).bytes);
        }
        reason = "1,000 packets";
    }
    CHECK_SAYS(rogue.why_it_is_sent_away(), reason);
    CHECK(goes_on(room, witness));
    CHECK(!witness.world.find("/player_2"));
}

TEST_CASE("a client that stalls is dropped once its backlog is full, and harms no other") {
    Room room{hall};
    Rogue rogue{room};
    rogue.join();
    Play& witness = room.join();
    for (char letter = 'a'; room.host.world.find("/player_1"); ++letter) {
        const std::string text(900'000, letter);
        room.host.at("/closed").set("Label.text", text);
        REQUIRE(room.until([&] { return witness.at("/closed").get<Label>()->text == text; }));
    }
    // On a slow machine its silence is noticed first.
    CHECK((room.host.log.find("limit of 8 MiB") != std::string::npos ||
           room.host.log.find("connection was lost") != std::string::npos));
    CHECK(goes_on(room, witness));
}

TEST_CASE("one address cannot take every slot, even with connections that never apply") {
    Room room{hall};
    std::deque<Rogue> guests;
    while (guests.size() <= 32) {
        guests.emplace_back(room).join();
        std::ranges::for_each(guests, &Rogue::listen);
    }
    CHECK(guests[31].goodbye.empty());
    CHECK_SAYS(guests[32].goodbye, "limit of 32 peers from one address");

    while (guests.size() < 100) {
        guests.emplace_back(room);
    }
    Rogue neighbour{room, "127.0.0.2"};
    for (int round = 0; round < 50; ++round) {
        std::ranges::for_each(guests, &Rogue::listen);
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
    }
    CHECK(std::ranges::count_if(guests, &Rogue::is_connected) <= 40);
    neighbour.join();
    CHECK(neighbour.goodbye == "");
    CHECK(room.host.world.find("/player_33"));
}

TEST_CASE("strangers at one address hold few connections, and a crowd from there still gets in") {
    Room room{hall};
    {
        std::deque<Rogue> strangers;
        while (strangers.size() < 20) {
            strangers.emplace_back(room);
        }
        int rounds = 0;
        REQUIRE(room.until([&] {
            std::ranges::for_each(strangers, &Rogue::listen);
            return std::ranges::count_if(strangers, &Rogue::is_connected) >= 8 && ++rounds > 100;
        }));
        CHECK(std::ranges::count_if(strangers, &Rogue::is_connected) == 8);
    }
    Room other{hall};
    for (int count = 0; count < 24; ++count) {
        other.add_client();
    }
    CHECK(other.until([&] { return other.host.world.find("/player_24").alive(); }));
}

TEST_CASE("a datagram that would make ENet allocate more than its packet needs is dropped") {
    const auto fragment = [](std::uint32_t length, std::uint32_t count) {
        ENetProtocolSendFragment command{};
        command.header.command = ENET_PROTOCOL_COMMAND_SEND_FRAGMENT;
        command.totalLength = ENET_HOST_TO_NET_32(length);
        command.fragmentCount = ENET_HOST_TO_NET_32(count);
        return std::string(6, '\0') + ByteWriter{}.plain(command).bytes;
    };
    CHECK(net::commands_in(fragment(2000, 4)).value_or(net::EnetCommands{}).has_fragments);
    CHECK(!net::commands_in(fragment(1, 1U << 20U)));
    CHECK(!net::commands_in(fragment(2000, 6)));
    CHECK(!net::commands_in(fragment(2000, 4).substr(0, 20)));
}

TEST_CASE("a spectator who sends a request is sent away") {
    Room room{hall};
    Rogue rogue{room};
    rogue.join({.spectator = true});
    rogue.send_message(open_id, "Damage", amount(3));
    CHECK_SAYS(rogue.why_it_is_sent_away(), "a spectator may not send that");
    CHECK(room.host.at("/open").value("Health.current") == Value{100});
}

TEST_CASE("the 65th peer is told that there is no room") {
    Room room{hall};
    room.host.world.subsystem<Net>().clients_per_address = net::max_peers;
    std::deque<Rogue> guests;
    for (std::size_t count = 0; count <= net::max_peers; ++count) {
        guests.emplace_back(room).join();
        std::ranges::for_each(guests, &Rogue::listen);
    }
    CHECK(guests[63].goodbye.empty());
    CHECK_SAYS(guests[64].goodbye, "limit of 64 peers");
}

TEST_CASE("the handshake names what differs") {
    Room room{hall};
    Play& client = room.clients.emplace_back(hall + "// changed", with_net().add<Extra>());
    client.world.subsystem<Net>().join({.port = room.port});
    REQUIRE(room.until([&] { return !client.log.empty(); }));
    CHECK_SAYS(client.log, "the scene differs from the host's; the host lacks the behaviour Extra");
    CHECK(room.host.world.roots().size() == 2);
}

TEST_CASE("no bytes from a peer harm a host or a client") {
    Random random{7};
    for (const auto role : {net::Event::What::hosting, net::Event::What::joining}) {
        for (int round = 0; round < 20; ++round) {
            Play play{hall, with_net()};
            const Actor net = play.world.find("@net");
            play.world.post(net, net::Event{role, 0, round % 2 == 0 ? "" : "2"});
            for (std::uint32_t peer = 1; peer < 40; ++peer) {
                ByteWriter out = Rogue::request(static_cast<Op>(random() % 29), random() % 4);
                if (role == net::Event::What::joining) {
                    out.bytes.insert(2, ByteWriter{}.plain(Op::begin).varint(0).bytes);
                }
                for (std::uint64_t left = random() % 60; left > 0; --left) {
                    out.plain(static_cast<std::uint8_t>(random() % (left % 3 == 0 ? 256 : 12)));
                }
                play.world.post(net, net::Event{net::Event::What::joined, peer});
                play.world.post(
                    net, net::Event{net::Event::What::packet, peer, net::to_base64(out.bytes)});
                play.steps(1);
            }
            CHECK(play.world.subsystem<Net>().enabled);
        }
    }
}

TEST_CASE("values keep the bytes that they have in the packets of stored recordings") {
    using namespace std::string_literals;
    Room room{hall};
    ByteWriter out;
    net::Session::of(room.host.world.subsystem<Net>())
        .values.write(out, Value::List{nullptr, true, -1, 2.0F, 2.0, "x", glm::vec2{2, 0},
                                       Value::Map{{"k", 1}}});
    CHECK(out.bytes ==
          "\10\10"
          "\0"
          "\1\1"
          "\2\1"
          "\4\0\0\0\100"
          "\5\0\0\0\0\0\0\0\100"
          "\6\1x"
          "\7\2\0\0\0\100\0\0\0\0"
          "\11\1\1k\2\2"s);
}

TEST_CASE("a moving pose takes 15 bytes, and is right to a millimetre and a tenth of a degree") {
    Random random{3};
    const auto any = [&random] { return random.uniform(-1, 1); };
    for (std::uint32_t id = 1; id < 500; ++id) {
        const float reach = id % 50 == 0 ? 1e6F : 1000;
        const net::Pose sent{glm::vec3{any(), any(), any()} * reach,
                             glm::normalize(glm::quat{any(), any(), any(), any()})};
        net::PosePackets packets{1};
        packets.add(5, net::PackedPose{sent});
        net::ByteReader in{std::string_view{packets.packets.at(0).bytes}.substr(2)};
        CHECK(packets.packets[0].bytes.size() == 2 + (id % 50 == 0 ? 18 : 15));
        net::Pose got;
        net::read_poses(in, [&got](std::uint32_t /*id*/, const net::Pose& pose) { got = pose; });
        CHECK(glm::distance(got.position, sent.position) < 0.001F);
        CHECK(glm::length(glm::conjugate(got.rotation) * (sent.rotation * glm::vec3{0, 0, 1}) -
                          glm::vec3{0, 0, 1}) < glm::radians(0.1F));
    }
}

}  // namespace troupe::test
