#pragma once

#include <troupe/ext/assert.hpp>

// A lane's first-in, first-out queue. Each message is stored directly after its envelope, in chunks
// that are reused but never move. A handler's argument therefore stays valid however much the
// handler sends.

#include "core/access.hpp"

#include <cstddef>
#include <cstring>
#include <memory>
#include <vector>

namespace troupe::core {

class TROUPE_API MessageQueue {
public:
    MessageQueue();
    MessageQueue(const MessageQueue&) = delete;
    MessageQueue& operator=(const MessageQueue&) = delete;
    ~MessageQueue();

    /// Gives the entry, in which the caller must construct the message.
    Envelope& push(EntryKind kind, Key target, Address sender,
                   const meta::MessageDescription& type) {
        const std::size_t slack = type.align > word ? type.align - word : 0;
        const std::size_t bytes = sizeof(Envelope) + slack + ((type.size + word - 1) & ~(word - 1));
        std::byte* place = add(bytes);
        const auto start = reinterpret_cast<std::uintptr_t>(place + sizeof(Envelope));
        return *new (place) Envelope{
            EntryHeader{static_cast<std::uint16_t>(type.id), static_cast<std::uint16_t>(bytes),
                        static_cast<std::uint8_t>(sizeof(Envelope) + (-start & (type.align - 1))),
                        kind, !type.trivial, Cause::unknown,
                        static_cast<std::uint16_t>(sender.lane)},
            target, sender.key};
    }

    Envelope& push(EntryKind kind, Key target);
    /// Moves a message into a new entry. If that throws, the entry is left blank.
    static void fill(Envelope& entry, void* message);
    /// An entry that does nothing. It still makes a lane drain its queue.
    void push_blank() { push(EntryKind::death, 0); }
    static bool is_blank(const Envelope& entry) {
        return entry.kind == EntryKind::death && entry.target == 0;
    }

    /// Appends the entries of `other`, which must never have been popped. If there are many, this
    /// queue takes over their chunks instead of copying, and gives `other` spare chunks in return.
    void take_all(MessageQueue& other);

    /// While the mailbox is open, senders write to it directly, up to the end of the last chunk.
    Mailbox& mailbox() { return box_; }
    void open_mailbox(bool open);

    [[nodiscard]] std::size_t size() const { return box_.pushed - popped_; }

    /// How many entries have ever been pushed.
    [[nodiscard]] std::size_t pushed() const { return box_.pushed; }

    /// The queue must not be empty.
    [[nodiscard]] Envelope& front() {
        TROUPE_ASSERT(size() > 0);
        while (read_ == first_->end) [[unlikely]] {
            next_chunk();
        }
        return *reinterpret_cast<Envelope*>(read_);
    }

    /// Entries are contiguous from the front entry up to this address.
    [[nodiscard]] const std::byte* front_limit() const { return end_of(*first_); }

    void pop() {
        auto& entry = *reinterpret_cast<Envelope*>(read_);
        if (entry.needs_destroy) [[unlikely]] {
            destroy(entry);
        }
        skip(1, entry.bytes);
    }

    /// Pops `count` entries of `bytes` each. They must need no destructor, and must end by
    /// `front_limit`.
    void skip(std::size_t count, std::size_t bytes) {
        TROUPE_ASSERT(count <= size() && read_ + (count * bytes) <= front_limit());
        TROUPE_POISON(read_, count * bytes);
        read_ += count * bytes;
        popped_ += count;
    }

    /// Skips blank entries.
    void each(const std::function<void(Envelope&)>& visit) const;

    /// Moves an empty queue back to the start of its chunk, so that a steady load needs the same
    /// chunks in every step.
    void rewind();
    void clear();
    /// For `TROUPE_VALIDATE`: checks that the entries fill the chunks and match the count.
    [[nodiscard]] const char* validate() const;

    /// This much after `front_limit` may be read, for prefetching.
    static constexpr std::size_t slack_bytes = 4096;

private:
    static constexpr std::size_t word = alignof(Envelope);
    static constexpr std::size_t chunk_bytes = std::size_t{64} << 10U;

    struct Chunk {
        /// Null for the last chunk, whose end is in the mailbox.
        std::byte* end = nullptr;
        std::unique_ptr<Chunk> next;
        alignas(Envelope) std::array<std::byte, chunk_bytes + slack_bytes> bytes;
    };

    [[nodiscard]] std::byte* end_of(const Chunk& chunk) const {
        return &chunk == last_ ? reinterpret_cast<std::byte*>(box_.end) : chunk.end;
    }

    std::byte* add(std::size_t bytes) {
        if (bytes > static_cast<std::size_t>(last_->bytes.data() + chunk_bytes - end_of(*last_)))
            [[unlikely]] {
            add_chunk();
        }
        std::byte* place = end_of(*last_);
        box_.end = reinterpret_cast<Envelope*>(place + bytes);
        ++box_.pushed;
        return place;
    }

    std::unique_ptr<Chunk> take_spare();
    /// Puts a chunk among the spare ones.
    void give_back(std::unique_ptr<Chunk> chunk);
    void add_chunk();
    void move_one_from(MessageQueue& other);
    void next_chunk();
    static void destroy(Envelope& entry);

    Mailbox box_;
    std::unique_ptr<Chunk> first_;
    Chunk* last_ = nullptr;
    std::unique_ptr<Chunk> spare_;
    std::byte* read_ = nullptr;
    std::size_t popped_ = 0;
};

}  // namespace troupe::core
