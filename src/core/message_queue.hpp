#pragma once

// A lane's first-in, first-out queue. Messages lie in place behind their envelopes, in chunks that
// never move and are used again, so a handler's argument stays whole however much it sends.

#include "core/access.hpp"

#include <cstddef>
#include <cstring>
#include <memory>
#include <vector>

namespace troupe::detail {

/// What to do with a queued entry. The first three are the values of `Route`, and saves hold the
/// names.
enum class Errand : std::uint8_t {
    self,
    up,
    down,
    everyone,
    tagged,    ///< The target is a tag's number in `Engine::tag_names`.
    listener,  ///< The target of these three is a ticket.
    timer,
    release,    ///< The listener's source is gone, and all that it sent has arrived.
    death,      ///< The target was destroyed here: its later messages to itself are not heard.
    last_word,  ///< `Destroyed`, after which the target's slot is free.
};

struct Envelope {
    Key target;
    Key sender;
    std::uint16_t sender_lane;
    std::uint16_t type;
    /// Of the whole entry.
    std::uint16_t bytes;
    /// From the envelope to its message; 0 if it has none.
    std::uint8_t offset;
    Errand errand : 7;
    bool needs_destroy : 1;

    [[nodiscard]] Address from() const { return {sender, sender_lane}; }
    [[nodiscard]] void* message() { return reinterpret_cast<std::byte*>(this) + offset; }
};

class MessageQueue {
public:
    MessageQueue();
    MessageQueue(const MessageQueue&) = delete;
    MessageQueue& operator=(const MessageQueue&) = delete;
    ~MessageQueue();

    /// Gives the place where the caller must construct the message.
    void* push(Errand errand, Key target, Address sender, const meta::MessageDescription& type) {
        const std::size_t slack = type.align > word ? type.align - word : 0;
        Envelope& entry = add(sizeof(Envelope) + slack + ((type.size + word - 1) & ~(word - 1)));
        entry.target = target;
        entry.sender = sender.key;
        entry.sender_lane = static_cast<std::uint16_t>(sender.lane);
        entry.type = static_cast<std::uint16_t>(type.id);
        const auto start = reinterpret_cast<std::uintptr_t>(&entry + 1);
        entry.offset = static_cast<std::uint8_t>(sizeof(Envelope) + (-start & (type.align - 1)));
        entry.errand = errand;
        entry.needs_destroy = !type.trivial;
        return entry.message();
    }

    void push(Errand errand, Key target);

    [[nodiscard]] std::size_t size() const { return pushed_ - popped_; }

    /// How many entries it has ever had.
    [[nodiscard]] std::size_t pushed() const { return pushed_; }

    /// The queue must not be empty.
    [[nodiscard]] Envelope& front() {
        if (read_ == first_->end) [[unlikely]] {
            next_chunk();
        }
        return *reinterpret_cast<Envelope*>(read_);
    }

    /// The entry that was pushed last.
    [[nodiscard]] Envelope& back() const { return *back_; }

    void pop() {
        auto& entry = *reinterpret_cast<Envelope*>(read_);
        if (entry.needs_destroy) [[unlikely]] {
            destroy(entry);
        }
        read_ += entry.bytes;
        ++popped_;
    }

    /// The target of a later entry if those up to it are the size of the front one, else any
    /// number. It is good for prefetching only.
    [[nodiscard]] Key guess_target(std::size_t ahead) const {
        const std::size_t bytes = ahead * reinterpret_cast<const Envelope*>(read_)->bytes;
        Key key = 0;
        if (bytes + sizeof key <= static_cast<std::size_t>(first_->end - read_)) {
            std::memcpy(&key, read_ + bytes, sizeof key);
        }
        return key;
    }

    void each(const std::function<void(Envelope&)>& visit) const;

    /// Once it is empty, starts again at the head of its chunk, so that a steady load needs the
    /// same chunks in every step.
    void rewind();
    void clear();

private:
    static constexpr std::size_t word = alignof(Envelope);
    static constexpr std::size_t chunk_bytes = std::size_t{64} << 10U;

    struct Chunk {
        std::byte* end = bytes.data();
        Chunk* next = nullptr;
        alignas(Envelope) std::array<std::byte, chunk_bytes> bytes{};
    };

    Envelope& add(std::size_t bytes) {
        if (bytes > static_cast<std::size_t>(last_->bytes.data() + chunk_bytes - last_->end))
            [[unlikely]] {
            add_chunk();
        }
        auto* entry = new (last_->end) Envelope;
        entry->bytes = static_cast<std::uint16_t>(bytes);
        last_->end += bytes;
        back_ = entry;
        ++pushed_;
        return *entry;
    }

    void add_chunk();
    void next_chunk();
    static void destroy(Envelope& entry);

    std::vector<std::unique_ptr<Chunk>> chunks_;
    Chunk* first_ = nullptr;
    Chunk* last_ = nullptr;
    Chunk* spare_ = nullptr;
    std::byte* read_ = nullptr;
    Envelope* back_ = nullptr;
    std::size_t pushed_ = 0;
    std::size_t popped_ = 0;
};

}  // namespace troupe::detail
