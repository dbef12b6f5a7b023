#include "core/message_queue.hpp"

#include "core/catalog.hpp"

namespace troupe::detail {

MessageQueue::MessageQueue()
    : first_{chunks_.emplace_back(std::make_unique<Chunk>()).get()},
      last_{first_},
      read_{first_->bytes.data()} {}

MessageQueue::~MessageQueue() {
    clear();
}

void MessageQueue::clear() {
    while (size() > 0) {
        static_cast<void>(front());
        pop();
    }
    rewind();
}

void MessageQueue::push(Errand errand, Key target) {
    add(sizeof(Envelope)) = Envelope{.target = target,
                                     .sender = 0,
                                     .sender_lane = 0,
                                     .type = 0,
                                     .bytes = sizeof(Envelope),
                                     .offset = 0,
                                     .errand = errand,
                                     .needs_destroy = false};
}

void MessageQueue::each(const std::function<void(Envelope&)>& visit) const {
    for (Chunk* chunk = first_; chunk != nullptr; chunk = chunk->next) {
        std::byte* at = chunk == first_ ? read_ : chunk->bytes.data();
        while (at != chunk->end) {
            auto& entry = *reinterpret_cast<Envelope*>(at);
            visit(entry);
            at += entry.bytes;
        }
    }
}

void MessageQueue::rewind() {
    read_ = first_->end = first_->bytes.data();
}

void MessageQueue::add_chunk() {
    Chunk* chunk = spare_;
    if (chunk == nullptr) {
        chunk = chunks_.emplace_back(std::make_unique<Chunk>()).get();
    }
    spare_ = chunk->next;
    chunk->next = nullptr;
    chunk->end = chunk->bytes.data();
    last_->next = chunk;
    last_ = chunk;
}

void MessageQueue::next_chunk() {
    Chunk* done = first_;
    first_ = done->next;
    read_ = first_->bytes.data();
    done->next = spare_;
    spare_ = done;
}

void MessageQueue::destroy(Envelope& entry) {
    message_with_id(entry.type).destroy(entry.message());
}

}  // namespace troupe::detail
