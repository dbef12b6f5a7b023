#pragma once

// One type's behaviours in one lane. They lie in chunks and never move. A list of pointers keeps
// them oldest first; a destroyed one leaves a blank in its memory until that list is tidied.

#include "core/access.hpp"
#include "core/catalog.hpp"

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace troupe::detail {

class Pool {
public:
    explicit Pool(const Type& type) : type_{&type} {}

    Behaviour& create(Actor actor);
    void destroy(Behaviour& behaviour);

    /// At the start of a step: lets the behaviours made since the last one update.
    void admit();

    /// It holds still during a step, and has blanks in it, which are not live.
    [[nodiscard]] std::span<Behaviour* const> admitted() const { return admitted_; }

    /// Visits every live behaviour, oldest first.
    template <class Visit>
    void each(Visit visit) const {
        for (const std::vector<Behaviour*>* list : {&admitted_, &newborn_}) {
            for (const Behaviour* behaviour : *list) {
                if (Access::live(*behaviour)) {
                    visit(*behaviour);
                }
            }
        }
    }

    /// Those that have yet to update, for a save to put in their old order.
    [[nodiscard]] std::span<Behaviour*> newborn() { return newborn_; }

    /// Frees the blanks if there are many. Not while `admitted` is being walked.
    void tidy();

private:
    void* allocate();
    void sweep(std::vector<Behaviour*>& behaviours);

    const Type* type_;
    std::vector<Behaviour*> admitted_;
    std::vector<Behaviour*> newborn_;
    std::vector<void*> free_;
    std::vector<std::unique_ptr<std::byte[]>> chunks_;
    void* unused_ = nullptr;
    std::size_t unused_bytes_ = 0;
    /// From an object's start to its `Behaviour` part.
    std::ptrdiff_t base_offset_ = 0;
    std::size_t blanks_ = 0;
};

}  // namespace troupe::detail
