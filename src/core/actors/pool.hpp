#pragma once

// One type's behaviours in one lane. They are stored in chunks and never move. A list of runs keeps
// them in order, oldest first. A destroyed behaviour leaves a tombstone, a plain `Behaviour`, in
// its memory until `tidy` removes the tombstone from that list.

#include "core/access.hpp"
#include "core/catalog.hpp"

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace troupe::core {

class Pool {
public:
    explicit Pool(const Type& type) : type_{&type}, stride_{type.description->size} {}

    Behaviour& create(Actor actor);
    void destroy(Behaviour& behaviour);

    /// Lets the behaviours made since the last step update. Call it at the start of a step.
    void admit();

    /// The runs that update. They do not change during a step, and include tombstones, which are
    /// not live.
    [[nodiscard]] std::span<const meta::Run> admitted() const { return admitted_; }
    [[nodiscard]] bool holds(const meta::Run& run, const Behaviour* behaviour) const {
        return !std::less{}(behaviour, run.first) &&
               std::less<const Behaviour*>{}(behaviour, at(run, run.count));
    }
    /// The part of the run after `behaviour`, which must be in the run.
    [[nodiscard]] meta::Run after(const meta::Run& run, const Behaviour* behaviour) const;

    /// Visits every live behaviour, oldest first.
    template <class Visit>
    void each(Visit visit) const {
        for (const Runs* runs : {&admitted_, &pending_}) {
            each_place(*runs, [&](const Behaviour* behaviour) {
                if (Access::live(*behaviour)) {
                    visit(*behaviour);
                }
            });
        }
    }

    /// Sorts the behaviours that have not updated yet by a key, to restore a save's order.
    void sort_pending(const std::function<std::uint64_t(const Behaviour*)>& key);

    /// Frees the tombstones if there are many. Do not call this while `admitted` is being iterated.
    void tidy();

private:
    using Runs = std::vector<meta::Run>;

    [[nodiscard]] Behaviour* at(const meta::Run& run, std::size_t index) const {
        return reinterpret_cast<Behaviour*>(reinterpret_cast<std::byte*>(run.first) +
                                            (index * stride_));
    }
    void each_place(const Runs& runs, const auto& visit) const {
        for (const meta::Run& run : runs) {
            for (std::size_t index = 0; index < run.count; ++index) {
                visit(at(run, index));
            }
        }
    }
    void append(Runs& runs, meta::Run run) const;
    void* allocate();
    void sweep(Runs& runs);

    const Type* type_;
    std::size_t stride_;
    Runs admitted_;
    Runs pending_;
    Runs swept_;
    /// The number of objects in the runs, including tombstones.
    std::size_t count_ = 0;
    std::vector<void*> free_;
    std::vector<std::unique_ptr<std::byte[]>> chunks_;
    void* unused_ = nullptr;
    std::size_t unused_bytes_ = 0;
    /// The offset from an object's start to its `Behaviour` base.
    std::ptrdiff_t base_offset_ = 0;
    std::size_t tombstones_ = 0;
};

}  // namespace troupe::core
