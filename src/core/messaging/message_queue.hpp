#pragma once

#include <troupe/ext/assert.hpp>

// A lane's first-in, first-out queue. Messages are stored in runs, as
// <troupe/core/detail/mailbox.hpp> describes, in chunks that are reused but never move. A handler's
// argument therefore stays valid however much the handler sends.

#include "core/access.hpp"

#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

namespace troupe::core {

/// One entry of a queue. The message stays in the queue.
struct Entry {
    EntryKind kind;
    Cause cause;
    std::uint16_t type;
    Key target;
    Address sender;
    /// Null if the entry has no message.
    void* message;
};

class TROUPE_API MessageQueue {
public:
    MessageQueue();
    MessageQueue(const MessageQueue&) = delete;
    MessageQueue& operator=(const MessageQueue&) = delete;
    ~MessageQueue();

    /// Adds a run of one entry, in which the caller must construct the message.
    Envelope& push(EntryKind kind, Key target, Address sender, const meta::MessageDescription& type,
                   Cause cause = Cause::unknown) {
        const std::size_t slack = type.align > word_bytes ? type.align - word_bytes : 0;
        const std::size_t words =
            (sizeof(Envelope) + slack + type.size + word_bytes - 1) / word_bytes;
        std::byte* place = add(words * word_bytes);
        const auto start = reinterpret_cast<std::uintptr_t>(place + sizeof(Envelope));
        return *new (place) Envelope{
            {0, type.id, words, (sizeof(Envelope) + (-start & (type.align - 1))) / word_bytes,
             static_cast<std::uint64_t>(kind), static_cast<std::uint64_t>(cause), !type.trivial,
             sender.lane},
            sender.key,
            target};
    }

    /// Like `push`, but extends the last run if it can. Returns where to construct the message,
    /// which must not throw.
    void* append(EntryKind kind, Key target, Address sender, const meta::MessageDescription& type) {
        const std::size_t words = (sizeof(Envelope) + type.size + word_bytes - 1) / word_bytes;
        const detail::RunHeader header{0,
                                       type.id,
                                       words,
                                       sizeof(Envelope) / word_bytes,
                                       static_cast<std::uint64_t>(kind),
                                       0,
                                       !type.trivial,
                                       sender.lane};
        const std::size_t stride = (words * word_bytes) - offsetof(Envelope, target);
        std::byte* const place = box_.end;
        if (stride > static_cast<std::size_t>(last_->bytes.data() + chunk_bytes - place) ||
            !box_.run->extend(header, sender.key)) {
            Envelope& run = push(kind, target, sender, type);
            box_.run = type.align <= word_bytes ? &run : &no_run_;
            return run.message();
        }
        new (place) Key{target};
        box_.end = place + stride;
        ++box_.pushed;
        return place + sizeof(Key);
    }

    void push(EntryKind kind, Key target);
    /// Moves a message into a new entry. If that throws, the entry is left blank.
    static void fill(Envelope& entry, void* message);
    /// An entry that does nothing. It still makes a lane drain its queue.
    void push_blank() { push(EntryKind::death, 0); }

    /// Appends the entries of `other`, which must never have been popped. If there are many, this
    /// queue takes over their chunks instead of copying, and gives `other` spare chunks in return.
    void take_all(MessageQueue& other);

    /// While the mailbox is open, senders write to it directly, up to the end of the last chunk. It
    /// also closes when that could bring the size to `most`, so that the router sees every message
    /// that may have to be dropped.
    Mailbox& mailbox() { return box_; }
    void open_mailbox(bool open);
    void limit_mailbox(std::size_t most);

    [[nodiscard]] std::size_t size() const { return box_.pushed - popped_; }

    /// How many entries have ever been pushed.
    [[nodiscard]] std::size_t pushed() const { return box_.pushed; }

    /// Gives the run of the front entry, from which on senders no longer extend that run. The queue
    /// must not be empty.
    [[nodiscard]] const Envelope& front_run() {
        TROUPE_ASSERT(size() > 0);
        if (left_in_run_ == 0) {
            while (read_ == first_->end) [[unlikely]] {
                next_chunk();
            }
            reading_ = *reinterpret_cast<Envelope*>(read_);
            left_in_run_ = reading_.header.following + 1;
            if (reinterpret_cast<std::byte*>(box_.run) == read_) {
                box_.run = &no_run_;
            }
            TROUPE_POISON(read_, offsetof(Envelope, target));
            read_ += offsetof(Envelope, target);
        }
        return reading_;
    }
    [[nodiscard]] Entry front() {
        const Envelope& run = front_run();
        return entry_at(run, read_);
    }
    /// 0 between runs, until `front` or `front_run` has been called.
    [[nodiscard]] std::size_t left_in_run() const { return left_in_run_; }
    /// The front entry, which starts with its target.
    [[nodiscard]] std::byte* front_bytes() const { return read_; }
    static std::size_t stride_of(const Envelope& run) {
        return (run.header.words * word_bytes) - offsetof(Envelope, target);
    }

    /// The bytes from the next run on that no sender will change. Call it between runs. The range
    /// is empty at the end of a chunk.
    [[nodiscard]] std::span<std::byte> closed_runs() const {
        std::byte* end = end_of(*first_);
        if (first_.get() == last_ && box_.run != &no_run_) {
            end = reinterpret_cast<std::byte*>(box_.run);
        }
        return {read_, end};
    }
    /// Pops the first of those runs, which must have one entry that needs no destructor.
    void skip_run(std::size_t bytes) {
        TROUPE_POISON(read_, bytes);
        read_ += bytes;
        ++popped_;
    }

    void pop() {
        if (front_run().header.needs_destroy) [[unlikely]] {
            destroy_front();
        }
        skip(1);
    }

    /// Pops `count` entries of the front run. They must need no destructor.
    void skip(std::size_t count) {
        TROUPE_ASSERT(count <= left_in_run_);
        TROUPE_POISON(read_, count * stride_of(reading_));
        read_ += count * stride_of(reading_);
        left_in_run_ -= count;
        popped_ += count;
    }

    /// Skips blank entries.
    void each(const std::function<void(const Entry&)>& visit) const;

    /// Moves an empty queue back to the start of its chunk, so that a steady load needs the same
    /// chunks in every step.
    void rewind();
    void clear();
    /// For `TROUPE_VALIDATE`: checks that the entries fill the chunks and match the count.
    [[nodiscard]] const char* validate() const;

    /// This much after any entry may be read, for prefetching.
    static constexpr std::size_t slack_bytes = 4096;

private:
    static constexpr std::size_t chunk_bytes = std::size_t{64} << 10U;

    struct Chunk {
        /// Null for the last chunk, whose end is in the mailbox.
        std::byte* end = nullptr;
        std::unique_ptr<Chunk> next;
        alignas(Envelope) std::array<std::byte, chunk_bytes + slack_bytes> bytes;
    };

    [[nodiscard]] std::byte* end_of(const Chunk& chunk) const {
        return &chunk == last_ ? box_.end : chunk.end;
    }

    std::byte* add(std::size_t bytes) {
        if (bytes > static_cast<std::size_t>(last_->bytes.data() + chunk_bytes - end_of(*last_)))
            [[unlikely]] {
            add_chunk();
        }
        std::byte* place = end_of(*last_);
        box_.end = place + bytes;
        box_.run = &no_run_;
        ++box_.pushed;
        return place;
    }

    std::unique_ptr<Chunk> take_spare();
    /// Puts a chunk among the spare ones.
    void give_back(std::unique_ptr<Chunk> chunk);
    void add_chunk();
    void move_one_from(MessageQueue& other);
    void next_chunk();
    void destroy_front();
    void update_limit();
    /// Visits each run with its first unread entry and the number left. Stops if `visit` gives
    /// false.
    bool each_run(const auto& visit) const;

    static Entry entry_at(const Envelope& run, std::byte* at) {
        const detail::RunHeader header = run.header;
        return {static_cast<EntryKind>(header.kind),
                static_cast<Cause>(header.cause),
                static_cast<std::uint16_t>(header.type),
                *reinterpret_cast<const Key*>(at),
                {run.sender, static_cast<std::uint32_t>(header.sender_lane)},
                header.offset == 0
                    ? nullptr
                    : at + (header.offset * word_bytes) - offsetof(Envelope, target)};
    }

    Mailbox box_;
    std::unique_ptr<Chunk> first_;
    Chunk* last_ = nullptr;
    std::unique_ptr<Chunk> spare_;
    std::byte* read_ = nullptr;
    std::size_t popped_ = 0;
    /// A copy of the envelope of the run that is being read.
    Envelope reading_{};
    std::size_t left_in_run_ = 0;
    /// It has no words, so no message matches it.
    Envelope no_run_{};
    bool open_ = false;
    std::size_t most_ = SIZE_MAX;
};

}  // namespace troupe::core
