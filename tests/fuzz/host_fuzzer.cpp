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
        ByteWriter application;
        write(application(net::Application{"token", "identity"}), manifest_);
        const std::string challenge = host_.challenge().substr(1);
        net::ByteReader salt{challenge};
        const ByteWriter release = with_pose().plain(glm::vec3{1}).plain(glm::vec3{2}).plain(false);
        std::vector<Seed> all{
            Script{}.add(Turn::proof, client_.answer(salt, outside_.transcript()).substr(1)).seed(),
            Script{}.add(Turn::terms, application.bytes).seed(),
            Script{}
                .add(Turn::voice, speech())
                .add(Turn::forgery, "\xF3\1" + std::string(30, 'x'))
                .seed(),
            Script{}
                .add(Op::claim, ball)
                .add(Op::want, door)
                .add(Turn::outage)
                .add(Op::corrected, player)
                .seed(),
            Script{}
                .move(player, {1, 0, 0})
                .add(Op::pose, hand, with_pose())
                .add(Op::claim, ball)
                .add(Turn::step)
                .move(ball, {8500, 0, 0})
                .add(Op::release, ball, release)
                .add(Op::claim_left, ball)
                .add(Op::second_hand, ball, ByteWriter{}.plain(true).plain(false))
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
        return {{hosting, 0, "2"}, {joined, 1}, {joined, 2}};
    }

    void negotiate(World& /*world*/, Turn turn, net::ByteReader& in) override {
        if (turn == Turn::proof) {
            static_cast<void>(host_.challenge());
            static_cast<void>(host_.welcome(in, inside_.transcript()));
            return;
        }
        in.read<net::Application>();
        if (const std::string found = differences(manifest_, net::read_manifest(in));
            !found.empty()) {
            throw net::Refused{found};
        }
    }
};

}  // namespace

std::unique_ptr<Target> make_target(Sandbox& sandbox) {
    return std::make_unique<Host>(sandbox);
}

}  // namespace troupe::fuzz
