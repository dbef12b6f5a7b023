// What a host sends to a client.

#include "conversation.hpp"

namespace troupe::fuzz {
namespace {

using net::Op;
using net::Writer;

class Client final : public Conversation {
public:
    using Conversation::Conversation;

    std::vector<Seed> seeds() override {
        const Writer under_door = with_pose(Writer{}.number(door).text("."));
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
                .add(Op::owner, ball, Writer{}.number(1))
                .add(Op::verdict, ball)
                .add(Op::refusal, 0, Writer{}.text("no"))
                .add(Op::left, 0, Writer{}.number(2).text("gone"))
                .add(Turn::leave)
                .seed()};
        const Actor dressed = room_->find("/door");
        Script fields = snapshot();
        std::uint32_t number = 0;
        for (const auto& [type, field] :
             net::Session::of(room_->subsystem<Net>()).values.fields()) {
            if (const Behaviour* holder = ext::get(dressed, *type)) {
                const Value now = ext::read_field(*field, holder);
                fields.add(Op::field, door, with_value(Writer{}.number(number), now));
            }
            ++number;
        }
        all.push_back(fields.seed());
        return all;
    }

private:
    static Script snapshot() {
        return Script{}
            .add(Op::bind, door, Writer{}.number(0).text("/door"))
            .add(Op::bind, ball, Writer{}.number(0).text("/ball"))
            .add(Op::bind, lid, Writer{}.number(ball).text("lid"))
            .add(Op::spawn, player, Writer{}.text("person").text("player_1").number(0).text(""))
            .add(Op::bind, hand, Writer{}.number(player).text("hand"))
            .add(Op::owner, player, Writer{}.number(1))
            .add(Op::joined, player, Writer{}.number(1))
            .add(Op::end, 0)
            .add(Turn::step);
    }

    [[nodiscard]] std::vector<net::Event> opening() const override {
        using enum net::Event::What;
        return {{joining}, {joined, 1}};
    }

    void shake_hands(Turn turn, std::string_view packet) override {
        if (turn == Turn::greeting) {
            net::Reader challenge{packet};
            static_cast<void>(net::Handshake{credentials_}.answer(challenge));
        } else {
            const Greeted greeted{credentials_};
            const std::string welcome = proof_in(greeted.host.welcome(1)).append(packet);
            net::Reader in{welcome};
            static_cast<void>(greeted.client.accept(in));
        }
    }
};

}  // namespace

std::unique_ptr<Target> make_target(Sandbox& sandbox) {
    return std::make_unique<Client>(sandbox);
}

}  // namespace troupe::fuzz
