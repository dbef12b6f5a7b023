// What clients send to a host.

#include "conversation.hpp"

namespace troupe::fuzz {
namespace {

using net::ByteWriter;
using net::Op;

class Host final : public Conversation {
public:
    using Conversation::Conversation;

    std::vector<Seed> seeds() override {
        const net::Handshake client{credentials_};
        ByteWriter manifest;
        write(manifest, credentials_.manifest);
        const ByteWriter release = with_pose().plain(glm::vec3{1}).plain(glm::vec3{2}).plain(false);
        std::vector<Seed> all{Script{}.add(Turn::greeting, client.hello().substr(1)).seed(),
                              Script{}.add(Turn::proof, manifest.bytes).seed(),
                              Script{}
                                  .move(player, {1, 0, 0})
                                  .add(Op::pose, hand, with_pose())
                                  .add(Op::claim, ball)
                                  .add(Turn::step)
                                  .move(ball, {9000, 0, 0})
                                  .add(Op::release, ball, release)
                                  .add(Op::claim, ball)
                                  .add(Turn::grab)
                                  .add(Turn::leave)
                                  .seed()};
        for (const std::string& name : room_->subsystem<Net>().remote()) {
            const AnyMessage message = room_->message(name);
            Value::Map with;
            for (const meta::Field& field : message.type()->fields) {
                with.emplace_back(field.name, ext::read_field(field, message.data()));
            }
            const ByteWriter request = with_value(ByteWriter{}.text(name), with);
            all.push_back(
                Script{}.add(Op::message, door, request).add(Op::message, player, request).seed());
        }
        return all;
    }

private:
    [[nodiscard]] std::vector<net::Event> opening() const override {
        using enum net::Event::What;
        return {{hosting}, {joined, 1}, {joined, 2}};
    }

    void shake_hands(Turn turn, std::string_view packet) override {
        if (turn == Turn::greeting) {
            net::ByteReader hello{packet};
            static_cast<void>(net::Handshake{credentials_}.challenge(hello));
        } else {
            const Greeted greeted{credentials_};
            const std::string answer = proof_in(greeted.answer).append(packet);
            net::ByteReader in{answer};
            greeted.host.check(in);
        }
    }
};

}  // namespace

std::unique_ptr<Target> make_target(Sandbox& sandbox) {
    return std::make_unique<Host>(sandbox);
}

}  // namespace troupe::fuzz
