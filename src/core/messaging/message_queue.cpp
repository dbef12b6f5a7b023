#include "messaging/message_queue.hpp"

#include "core/catalog.hpp"

namespace troupe::core {

MessageQueue::MessageQueue() {
    first_ = take_spare();
    last_ = first_.get();
    rewind();
}

MessageQueue::~MessageQueue() {
    clear();
    // Free the chunks one by one, since destroying a long list recursively would overflow the
    // stack.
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

Envelope& MessageQueue::push(EntryKind kind, Key target) {
    return *new (add(sizeof(Envelope)))
        Envelope{EntryHeader{0, sizeof(Envelope), 0, kind, false, Cause::unknown, 0}, target, 0};
}

void MessageQueue::fill(Envelope& entry, void* message) {
    try {
        message_with_id(entry.type).move(entry.message(), message);
    } catch (...) {
        entry = {EntryHeader{0, entry.bytes, 0, EntryKind::death, false, Cause::unknown, 0}, 0, 0};
        throw;
    }
}

void MessageQueue::move_one_from(MessageQueue& other) {
    Envelope& entry = other.front();
    if (entry.offset == 0) {
        push(entry.kind, entry.target);
    } else {
        fill(push(entry.kind, entry.target, entry.from(), message_with_id(entry.type)),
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
        other.give_back(take_spare());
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
    TROUPE_ASSERT(size() == 0 && first_.get() == last_);
    if constexpr (TROUPE_POISONS) {
        // Another chunk takes over, so that the messages just delivered stay poisoned for a while.
        give_back(std::exchange(first_, take_spare()));
        last_ = first_.get();
        open_mailbox(box_.limit != nullptr);
    }
    read_ = first_->bytes.data();
    box_.end = reinterpret_cast<Envelope*>(read_);
}

std::unique_ptr<MessageQueue::Chunk> MessageQueue::take_spare() {
    std::unique_ptr<Chunk> chunk =
        spare_ ? std::move(spare_) : std::make_unique_for_overwrite<Chunk>();
    spare_ = std::move(chunk->next);
    chunk->end = nullptr;
    TROUPE_UNPOISON(chunk->bytes.data(), chunk->bytes.size());
    return chunk;
}

void MessageQueue::give_back(std::unique_ptr<Chunk> chunk) {
    TROUPE_POISON(chunk->bytes.data(), chunk->bytes.size());
    chunk->next = std::move(spare_);
    spare_ = std::move(chunk);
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
    give_back(std::move(done));
}

void MessageQueue::destroy(Envelope& entry) {
    message_with_id(entry.type).destroy(entry.message());
}

const char* MessageQueue::validate() const {
    std::size_t count = 0;
    for (const Chunk* chunk = first_.get(); chunk != nullptr; chunk = chunk->next.get()) {
        if ((chunk->next == nullptr) != (chunk == last_)) {
            return "the list of chunks does not end at the last one";
        }
        for (const std::byte* at = chunk == first_.get() ? read_ : chunk->bytes.data();
             at != end_of(*chunk); ++count) {
            const auto& entry = *reinterpret_cast<const Envelope*>(at);
            if (entry.bytes < sizeof(Envelope) || entry.bytes % word != 0 ||
                entry.bytes > end_of(*chunk) - at) {
                return "an entry's size is impossible";
            }
            if (entry.offset != 0 &&
                entry.offset + message_with_id(entry.type).size > entry.bytes) {
                return "a message does not fit in its entry";
            }
            at += entry.bytes;
        }
    }
    return count == size() ? nullptr : "the count of entries is wrong";
}

}  // namespace troupe::core
