#include "core/message_queue.hpp"

#include "core/catalog.hpp"

namespace troupe::detail {

MessageQueue::MessageQueue() {
    first_ = take_spare();
    last_ = first_.get();
    rewind();
}

MessageQueue::~MessageQueue() {
    clear();
    // One by one, since a long list would overflow the stack.
    while (spare_) {
        take_spare();
    }
}

void MessageQueue::clear() {
    while (size() > 0) {
        static_cast<void>(front());
        pop();
    }
    rewind();
}

Envelope& MessageQueue::push(Errand errand, Key target) {
    return *new (add(sizeof(Envelope)))
        Envelope{Postmark{0, sizeof(Envelope), 0, errand, false, Cause::unknown, 0}, target, 0};
}

void MessageQueue::fill(Envelope& entry, void* message) {
    try {
        message_with_id(entry.type).move(entry.message(), message);
    } catch (...) {
        entry = {Postmark{0, entry.bytes, 0, Errand::death, false, Cause::unknown, 0}, 0, 0};
        throw;
    }
}

void MessageQueue::move_one_from(MessageQueue& other) {
    Envelope& entry = other.front();
    if (entry.offset == 0) {
        push(entry.errand, entry.target);
    } else {
        fill(push(entry.errand, entry.target, entry.from(), message_with_id(entry.type)),
             entry.message());
    }
    other.pop();
}

void MessageQueue::take_all(MessageQueue& other) {
    constexpr std::size_t few = 64;
    if (other.size() <= few) {
        while (other.size() > 0) {
            move_one_from(other);
        }
        other.rewind();
        return;
    }
    for (const Chunk* given = other.first_.get(); given != nullptr && spare_;
         given = given->next.get()) {
        std::unique_ptr<Chunk> chunk = take_spare();
        chunk->next = std::move(other.spare_);
        other.spare_ = std::move(chunk);
    }
    last_->end = end_of(*last_);
    last_->next = std::exchange(other.first_, other.take_spare());
    last_ = std::exchange(other.last_, other.first_.get());
    box_.end = other.box_.end;
    box_.pushed += other.size();
    other.popped_ = other.box_.pushed;
    other.rewind();
}

void MessageQueue::open_mailbox(bool open) {
    box_.limit = open ? reinterpret_cast<Envelope*>(last_->bytes.data() + chunk_bytes) : nullptr;
}

void MessageQueue::each(const std::function<void(Envelope&)>& visit) const {
    for (Chunk* chunk = first_.get(); chunk != nullptr; chunk = chunk->next.get()) {
        std::byte* at = chunk == first_.get() ? read_ : chunk->bytes.data();
        while (at != end_of(*chunk)) {
            auto& entry = *reinterpret_cast<Envelope*>(at);
            if (!is_blank(entry)) {
                visit(entry);
            }
            at += entry.bytes;
        }
    }
}

void MessageQueue::rewind() {
    read_ = first_->bytes.data();
    box_.end = reinterpret_cast<Envelope*>(read_);
}

std::unique_ptr<MessageQueue::Chunk> MessageQueue::take_spare() {
    std::unique_ptr<Chunk> chunk =
        spare_ ? std::move(spare_) : std::make_unique_for_overwrite<Chunk>();
    spare_ = std::move(chunk->next);
    chunk->end = nullptr;
    return chunk;
}

void MessageQueue::add_chunk() {
    last_->next = take_spare();
    last_->end = end_of(*last_);
    last_ = last_->next.get();
    box_.end = reinterpret_cast<Envelope*>(last_->bytes.data());
    open_mailbox(box_.limit != nullptr);
}

void MessageQueue::next_chunk() {
    std::unique_ptr<Chunk> done = std::move(first_);
    first_ = std::move(done->next);
    read_ = first_->bytes.data();
    done->next = std::move(spare_);
    spare_ = std::move(done);
}

void MessageQueue::destroy(Envelope& entry) {
    message_with_id(entry.type).destroy(entry.message());
}

}  // namespace troupe::detail
