// What a host sends to a client.

#include "conversation.hpp"

namespace troupe::fuzz {
namespace {

using net::ByteWriter;
using net::Op;

class Client final : public Conversation {
public:
    using Conversation::Conversation;

    std::vector<Seed> seeds() override {
        const ByteWriter under_door = with_pose(ByteWriter{}.varint(door).text("."));
        std::vector<Seed> all{
            Script{}.add(Turn::greeting, std::string(48, 'x')).add(Turn::proof, "\1").seed(),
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
        Script fields = snapshot();
        std::uint32_t number = 0;
        for (const auto& [type, field] :
             net::Session::of(room_->subsystem<Net>()).values.fields()) {
            if (const Behaviour* holder = ext::get(dressed, *type)) {
                const Value now = ext::read_field(*field, holder);
                fields.add(Op::field, door, with_value(ByteWriter{}.varint(number), now));
            }
            ++number;
        }
        all.push_back(fields.seed());
        return all;
    }

private:
    static Script snapshot() {
        return Script{}
            .add(Op::bind, door, ByteWriter{}.varint(0).text("/door"))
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
        return {{joining}, {joined, 1}};
    }

    void shake_hands(Turn turn, std::string_view packet) override {
        if (turn == Turn::greeting) {
            net::ByteReader challenge{packet};
            static_cast<void>(net::Handshake{credentials_}.answer(challenge));
        } else {
            const Greeted greeted{credentials_};
            const std::string welcome = proof_in(greeted.host.welcome(1)).append(packet);
            net::ByteReader in{welcome};
            static_cast<void>(greeted.client.accept(in));
        }
    }
};

}  // namespace

std::unique_ptr<Target> make_target(Sandbox& sandbox) {
    return std::make_unique<Client>(sandbox);
}

}  // namespace troupe::fuzz
