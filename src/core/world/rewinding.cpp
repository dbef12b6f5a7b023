#include "core/rewinding.hpp"

#include "world/engine.hpp"

namespace troupe::core {

void set_reply_sink(World& world, std::function<void(const Reply&)> sink) {
    Access::engine(world).inbox().reply_sink = std::move(sink);
}

std::vector<Reply> take_replies(World& world) {
    Inbox& inbox = Access::engine(world).inbox();
    std::vector<Reply> replies;
    for (Inbox::Post& post : inbox.await_all()) {
        if (post.begun && !post.failure) {
            replies.push_back({post.actor, std::move(post.message), *post.begun});
        }
    }
    inbox.take().clear();
    return replies;
}

void post_reply(World& world, Reply reply) {
    Access::engine(world).inbox().post(std::move(reply));
}

void set_quitting(World& world, bool quitting) {
    Access::engine(world).stepper().quit(quitting);
}

}  // namespace troupe::core
