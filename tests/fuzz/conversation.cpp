#include "conversation.hpp"

#include "net/enet_commands.hpp"

#include <troupe/behaviours/grab_messages.hpp>
#include <troupe/scene/scene.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::fuzz {
namespace {

using net::Event;

constexpr std::string_view room_scene = R"({"troupe": 1,
  "subsystems": {"net": {"player": "person", "radius": 20, "max_speed": 9000, "reach": 9,
                         "remote": ["Damage", "Hit", "Impulse", "Count", "Fire", "Action"]}},
  "prefabs": {
    "thing": {"behaviours": ["Replicated", "Visual", "Grabbable", "Body"]},
    "person": {"behaviours": ["Replicated", "Health", {"type": "Weapon", "projectile": "thing"}],
               "children": [{"name": "hand", "behaviours": ["Replicated", "Grabber"]}]}},
  "actors": [
    {"name": "door", "behaviours": [{"type": "Replicated", "open": true}, "Health", "Counter",
                                    "Label", "Gauge", "Light", "Body"]},
    {"name": "rack", "position": [1, 2, 3], "behaviours": ["Socket"]},
    {"name": "ball", "prefab": "thing",
     "children": [{"name": "lid", "behaviours": ["Replicated", "Visual"]}]}]})";

constexpr std::size_t most_turns = 40;

using Turns = std::vector<std::pair<Turn, std::string>>;

Turns turns_of(std::string_view bytes) {
    Turns turns;
    try {
        for (net::ByteReader in{bytes}; !in.done() && turns.size() < most_turns;) {
            const auto turn = in.plain<Turn>();
            turns.emplace_back(turn, in.text());
        }
    } catch (const net::MalformedBytes&) {  // NOLINT(bugprone-empty-catch): the whole ones count.
    }
    return turns;
}

}  // namespace

Script& Script::add(Turn turn, std::string_view packet) {
    out_.plain(turn).text(packet);
    return *this;
}

Script& Script::add(net::Op op, std::uint32_t id, const net::ByteWriter& rest) {
    net::Changes changes{++step_};
    return add(Turn::packet, changes.add(op, id).bytes + rest.bytes);
}

Script& Script::move(std::uint32_t id, glm::vec3 position) {
    net::PosePackets poses{++step_};
    poses.add(id, net::PackedPose{{.position = position}});
    return add(Turn::packet, poses.packets.front().bytes);
}

Conversation::Conversation(Sandbox& sandbox)
    : sandbox_{sandbox}, scene_{sandbox.write("room.json", room_scene)} {
    room_ = make_room();
    manifest_ = net::manifest_of(*room_);
    inside_.agree(outside_.own_key());
    outside_.agree(inside_.own_key());
}

std::unique_ptr<World> Conversation::make_room() {
    auto world = sandbox_.make_world();
    load_scene(*world, scene_);
    return world;
}

net::ByteWriter Conversation::with_pose(net::ByteWriter out) {
    net::write_exact(out, {.position = {1, 2, 3}});
    return out;
}

std::string Conversation::speech() {
    std::vector<float> samples(ext::Speech::samples_per_second / 50);
    std::ranges::generate(samples,
                          [phase = 0.0F]() mutable { return std::sin(phase += 0.05F) / 4; });
    return net::VoiceEncoder{}.encode(samples).at(0).opus;
}

net::ByteWriter Conversation::with_value(net::ByteWriter out, const Value& value) const {
    net::Session::of(room_->subsystem<Net>()).values.write(out, value);
    return out;
}

bool Conversation::take(std::string_view bytes) {
    const auto world = make_room();
    for (const Event& event : opening()) {
        world->post(world->find("@net"), event);
        world->step();
    }
    bool shaken = true;
    decoder_ = {};
    frames_ = 0;
    for (const auto& [turn, packet] : turns_of(bytes)) {
        try {
            play(*world, turn, packet);
        } catch (const net::MalformedBytes&) {
            shaken = false;
        } catch (const net::Refused&) {
            shaken = false;
        }
    }
    use(*world);
    // The world would go on with `@net` disabled, so any peer could end everyone's game.
    if (!world->subsystem<Net>().enabled) {
        throw std::logic_error{"a packet has made @net throw\n" + sandbox_.log()};
    }
    return shaken && sandbox_.log().find("malformed") == std::string::npos &&
           sandbox_.log().find("is refused") == std::string::npos;
}

void Conversation::play(World& world, Turn turn, std::string_view bytes) {
    if (turn == Turn::forgery) {
        static_cast<void>(net::commands_in(bytes));
        if (inside_.open(bytes)) {
            throw std::logic_error{"the tunnel has opened a forged datagram"};
        }
        return;
    }
    const std::optional<std::string> opened = inside_.open(outside_.seal(bytes));
    if (opened != bytes) {
        throw std::logic_error{"the tunnel has lost or changed a datagram"};
    }
    const std::string packet = opened.value_or("");
    const Net& net = world.subsystem<Net>();
    const std::uint32_t peer = net.role() == NetRole::client ? 0
                               : turn == Turn::other_packet  ? 2
                                                             : 1;
    if (turn == Turn::packet || turn == Turn::other_packet) {
        world.post(net.actor(), Event{Event::What::packet, peer, net::to_base64(packet)});
    } else if (turn == Turn::proof || turn == Turn::terms) {
        net::ByteReader in{packet};
        negotiate(world, turn, in);
    } else if (turn == Turn::voice) {
        decoder_.add({.number = frames_ += 1 + (packet.size() % 3), .opus = packet});
        static_cast<void>(decoder_.decode(1));
    } else if (turn == Turn::outage) {
        world.post(net.actor(), Event{Event::What::lost, peer, "the connection was lost"});
        world.post(net.actor(), Event{peer == 0 ? Event::What::joined : Event::What::ready, 1});
    } else if (turn == Turn::leave) {
        world.post(net.actor(), Event{Event::What::left, peer, "it has left"});
    } else if (turn == Turn::grab) {
        const Actor ball = world.find("/ball");
        ball.send(Grabbed{.object = ball, .grabber = world.find("/door")});
    } else {
        world.step();
    }
}

/// Changes one turn, so that the others stay whole.
std::optional<std::string> Conversation::mutate(std::string_view bytes, Dice& dice) {
    Turns turns = turns_of(bytes);
    if (turns.empty()) {
        return std::nullopt;
    }
    auto& chosen = dice.pick(turns);
    std::string& packet = chosen.second;
    const auto place = turns.begin() + static_cast<std::ptrdiff_t>(dice.below(turns.size()));
    if (dice.one_in(8)) {
        turns.erase(place);
    } else if (dice.one_in(5)) {
        turns.insert(place, {chosen.first, packet});
    } else if (dice.one_in(8)) {
        chosen.first = static_cast<Turn>(dice.below(static_cast<int>(Turn::grab) + 1));
    } else {
        const std::size_t size = packet.size();
        packet.resize(size + 32);
        packet.resize(LLVMFuzzerMutate(packet.data(), size, packet.size()));
    }
    Script script;
    for (const auto& [turn, each] : turns) {
        script.add(turn, each);
    }
    return script.seed().bytes;
}

}  // namespace troupe::fuzz
