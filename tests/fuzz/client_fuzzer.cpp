// What a host sends to a client.

#include "conversation.hpp"

namespace troupe::fuzz {
namespace {

using net::ByteWriter;
using net::Op;
using Origin = net::Announcement::Origin;

/// The reference to no actor.
const std::string nowhere = ByteWriter{}.varint(0).text("").bytes;

class Client final : public Conversation {
public:
    using Conversation::Conversation;

    std::vector<Seed> seeds() override {
        const ByteWriter under_door = with_pose(ByteWriter{}.varint(door).text("."));
        std::vector<Seed> all{
            Script{}
                .add(Turn::proof, std::string(net::salt_size, 'x'))
                .add(Turn::voice, speech())
                .seed(),
            snapshot()
                .add(Turn::terms, ByteWriter{}(net::SceneNotice{"token", "room.json", {1}}).bytes)
                .add(Turn::step)
                .add(Turn::step)
                .seed(),
            snapshot()
                .add(Op::announce, hand + 1,
                     announcing({.name = "made", .lane = "side", .parent = nowhere}))
                .add(Op::behaviours, hand + 1,
                     ByteWriter{}
                         .varint(2)
                         .text("Replicated")
                         .plain(true)
                         .text("Light")
                         .plain(false))
                .add(Op::labels, ball, ByteWriter{}.text("door").varint(1).text("round"))
                .add(Op::announce, hand + 2,
                     announcing({Origin::region, "/tent", ByteWriter{}.varint(door).text(".").bytes,
                                 "tent", "", nowhere}))
                .add(Op::region, 0, ByteWriter{}.text(nowhere).plain(true))
                .add(Op::correct, player, with_pose())
                .add(Op::watching, 0, ByteWriter{}.varint(2))
                .add(Op::paused, 0, ByteWriter{}.plain(true))
                .add(Op::end, 0)
                .add(Turn::outage)
                .add(Op::begin, 0)
                .add(Op::end, 0)
                .seed(),
            snapshot()
                .move(ball, {1, 0, 0})
                .add(Op::pose, door, with_pose())
                .add(Op::parent, ball, under_door)
                .add(Op::sleep, lid)
                .add(Op::end, 0)
                .add(Turn::step)
                .add(Op::wake, lid, under_door)
                .add(Op::destroy, ball)
                .add(Op::end, 0)
                .seed(),
            snapshot()
                .add(Turn::grab)
                .add(Turn::step)
                .add(Op::owner, ball, ByteWriter{}.varint(1))
                .add(Op::verdict, ball)
                .add(Op::refusal, 0, ByteWriter{}.text("no"))
                .add(Op::left, 0, ByteWriter{}.varint(2).text("gone"))
                .add(Turn::leave)
                .seed()};
        const Actor dressed = room_->find("/door");
        for (const meta::BehaviourDescription* type : ext::types_of(dressed)) {
            Script fields = snapshot();
            std::uint32_t number = 0;
            for (const meta::Field& field : type->fields) {
                if (net::is_sent(field)) {
                    const Value now = ext::read_field(field, ext::get(dressed, *type));
                    fields.add(Op::name_field, 0, ByteWriter{}.text(type->name).text(field.name))
                        .add(Op::field, door, with_value(ByteWriter{}.varint(number++), now));
                }
            }
            all.push_back(fields.seed());
        }
        return all;
    }

private:
    static ByteWriter announcing(const net::Announcement& announcement) {
        ByteWriter out;
        announcement.write(out);
        return out;
    }

    /// It announces some actors as protocol 1 did.
    static Script snapshot() {
        return Script{}
            .add(Op::begin, 0)
            .add(Op::announce, door, announcing({.origin = Origin::scene, .source = "/door"}))
            .add(Op::bind, ball, ByteWriter{}.varint(0).text("/ball"))
            .add(Op::bind, lid, ByteWriter{}.varint(ball).text("lid"))
            .add(Op::spawn, player, ByteWriter{}.text("person").text("player_1").varint(0).text(""))
            .add(Op::bind, hand, ByteWriter{}.varint(player).text("hand"))
            .add(Op::owner, player, ByteWriter{}.varint(1))
            .add(Op::joined, player, ByteWriter{}.varint(1))
            .add(Op::end, 0)
            .add(Turn::step);
    }

    [[nodiscard]] std::vector<net::Event> opening() const override {
        using enum net::Event::What;
        return {{joining, 0, "2"}, {joined, 1}};
    }

    void negotiate(World& world, Turn turn, net::ByteReader& in) override {
        if (turn == Turn::proof) {
            static_cast<void>(client_.answer(in, inside_.transcript()));
            if (!in.done()) {
                client_.accept(in, inside_.transcript());
            }
        } else {
            world.post(world.find("@net"),
                       net::Event{net::Event::What::scene, 0, in.read<net::SceneNotice>().name});
        }
    }
};

}  // namespace

std::unique_ptr<Target> make_target(Sandbox& sandbox) {
    return std::make_unique<Client>(sandbox);
}

}  // namespace troupe::fuzz
