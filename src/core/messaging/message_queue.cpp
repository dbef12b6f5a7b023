#include "messaging/message_queue.hpp"

#include "core/catalog.hpp"

namespace troupe::core {

namespace {

Envelope bare_envelope(EntryKind kind, Key target, std::size_t words) {
    return {{0, 0, words, 0, static_cast<std::uint64_t>(kind), 0, 0, 0}, 0, target};
}

}  // namespace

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
        pop();
    }
    rewind();
}

void MessageQueue::push(EntryKind kind, Key target) {
    new (add(sizeof(Envelope)))
        Envelope{bare_envelope(kind, target, sizeof(Envelope) / word_bytes)};
}

void MessageQueue::fill(Envelope& entry, void* message) {
    try {
        message_with_id(entry.header.type).move(entry.message(), message);
    } catch (...) {
        entry = bare_envelope(EntryKind::death, 0, entry.header.words);
        throw;
    }
}

void MessageQueue::move_one_from(MessageQueue& other) {
    const Entry entry = other.front();
    if (entry.message == nullptr) {
        push(entry.kind, entry.target);
    } else {
        fill(push(entry.kind, entry.target, entry.sender, message_with_id(entry.type), entry.cause),
             entry.message);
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
    box_.run = &no_run_;
    box_.pushed += other.size();
    other.popped_ = other.box_.pushed;
    other.rewind();
    update_limit();
}

void MessageQueue::open_mailbox(bool open) {
    open_ = open;
    update_limit();
}

void MessageQueue::limit_mailbox(std::size_t most) {
    most_ = most;
    update_limit();
}

void MessageQueue::update_limit() {
    constexpr std::size_t most_in_chunk = chunk_bytes / (2 * word_bytes);
    box_.limit =
        open_ && size() + most_in_chunk < most_ ? last_->bytes.data() + chunk_bytes : nullptr;
}

bool MessageQueue::each_run(const auto& visit) const {
    if (left_in_run_ > 0 && !visit(reading_, read_, left_in_run_)) {
        return false;
    }
    for (Chunk* chunk = first_.get(); chunk != nullptr; chunk = chunk->next.get()) {
        std::byte* at = chunk == first_.get() ? read_ + (left_in_run_ * stride_of(reading_))
                                              : chunk->bytes.data();
        while (at < end_of(*chunk)) {
            const auto& run = *reinterpret_cast<const Envelope*>(at);
            const std::size_t count = run.header.following + 1;
            at += offsetof(Envelope, target);
            if (!visit(run, at, count)) {
                return false;
            }
            at += count * stride_of(run);
        }
        if (at != end_of(*chunk)) {
            return false;
        }
    }
    return true;
}

void MessageQueue::each(const std::function<void(const Entry&)>& visit) const {
    each_run([&visit](const Envelope& run, std::byte* at, std::size_t count) {
        for (; count > 0; --count, at += stride_of(run)) {
            if (const Entry entry = entry_at(run, at);
                entry.kind != EntryKind::death || entry.target != 0) {
                visit(entry);
            }
        }
        return true;
    });
}

void MessageQueue::rewind() {
    TROUPE_ASSERT(size() == 0 && first_.get() == last_);
    if constexpr (TROUPE_POISONS) {
        // Another chunk takes over, so that the messages just delivered stay poisoned for a while.
        give_back(std::exchange(first_, take_spare()));
        last_ = first_.get();
    }
    box_.end = read_ = first_->bytes.data();
    box_.run = &no_run_;
    update_limit();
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
    box_.end = last_->bytes.data();
    update_limit();
}

void MessageQueue::next_chunk() {
    std::unique_ptr<Chunk> done = std::move(first_);
    first_ = std::move(done->next);
    read_ = first_->bytes.data();
    give_back(std::move(done));
}

void MessageQueue::destroy_front() {
    const Entry entry = front();
    message_with_id(entry.type).destroy(entry.message);
}

const char* MessageQueue::validate() const {
    for (const Chunk* chunk = first_.get(); chunk != nullptr; chunk = chunk->next.get()) {
        if ((chunk->next == nullptr) != (chunk == last_)) {
            return "the list of chunks does not end at the last one";
        }
    }
    std::size_t total = 0;
    const bool fits = each_run([&total](const Envelope& run, std::byte* /*at*/, std::size_t count) {
        const detail::RunHeader header = run.header;
        total += count;
        return header.words * word_bytes >= sizeof(Envelope) &&
               (header.offset == 0 ||
                (header.offset * word_bytes) + message_with_id(header.type).size <=
                    header.words * word_bytes);
    });
    return !fits             ? "an entry's size is impossible"
           : total != size() ? "the count of entries is wrong"
                             : nullptr;
}

}  // namespace troupe::core
