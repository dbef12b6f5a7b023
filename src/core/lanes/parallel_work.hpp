#pragma once

// Splits one lane's work into slices that run on several threads.
//
// Nothing may change the lane's structure meanwhile, so every thread can read it. Each slice
// collects its messages and its deferred tasks, which are merged in the order of the slices. The
// result is therefore the one that a single thread gets.

#include "lanes/outbox.hpp"
#include "lanes/published_fields.hpp"

#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace troupe::core {

/// One slice of the work, which one thread runs.
struct alignas(64) Slice {
    Lane* lane = nullptr;
    /// The type that is updating. Null in `ext::parallel_for`.
    const Type* type = nullptr;
    meta::Progress progress{};
    /// Another actor, one of whose getters is running for `peek` or `value`.
    Key visited = 0;
    /// The only slice sends directly, and the others to their outboxes.
    bool is_alone = false;
    Outbox outbox{};
    std::vector<std::function<void()>> tasks{};
    std::exception_ptr escaped{};
    /// The stream of the update that last asked for one.
    Random stream{};
    const Behaviour* stream_owner = nullptr;

    /// Whether the running update may treat that actor as its own.
    [[nodiscard]] bool owns(const Actor& actor) const {
        return type == nullptr || Access::key(actor) == visited ||
               actor == progress.current->actor();
    }
    /// A stream for the running update alone. It depends only on the seed, the step, the actor and
    /// the type.
    Random& random();
    /// Returns null if the message is dropped.
    Envelope* enqueue(Lane& to, EntryKind kind, Key target,
                      const meta::MessageDescription& message);
    /// `action` completes "cannot ...".
    [[noreturn]] void refuse(std::string_view action, std::string_view advice = {}) const;
};

/// The slice that this thread is running, of any world.
[[TROUPE_FAST_THREAD_LOCAL]] extern thread_local constinit Slice* running_slice;

class ParallelWork {
public:
    explicit ParallelWork(Lane& lane) : lane_{lane} {}

    void update(const Type& type, float dt);
    void run(std::size_t count, std::size_t slice_size, const Type* type,
             const std::function<void(Slice&, std::size_t first, std::size_t end)>& work);

    /// The published fields of the actors whose type is updating, as they were before it began.
    [[nodiscard]] const PublishedFields& fields() const { return fields_; }
    /// Call this after types have been added to the catalog or replaced.
    void follow_types() { has_columns_ = false; }

private:
    void publish(const Type& type);
    /// Prepares the lanes that the slices can reach or, with no argument, returns them to normal.
    void freeze(std::optional<Reads> reads);
    void merge(std::span<const std::unique_ptr<Slice>> slices);

    Lane& lane_;
    /// They keep their memory from one use to the next.
    std::vector<std::unique_ptr<Slice>> slices_;
    PublishedFields fields_{lane_};
    bool has_columns_ = false;
};

}  // namespace troupe::core
