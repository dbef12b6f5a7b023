#pragma once

#include <troupe/core/describe.hpp>

#include <cstddef>
#include <vector>

namespace troupe {

namespace detail {

/// Observes an actor's messages of one type, at the point where they reach its wires.
class TROUPE_API Tap {
public:
    Tap(Actor actor, const meta::MessageDescription& type);
    Tap(const Tap&) = delete;
    Tap& operator=(const Tap&) = delete;
    virtual ~Tap();

    virtual void see(const void* message) = 0;

private:
    Actor actor_;
    const meta::MessageDescription& type_;
};

}  // namespace detail

/// Collects the messages of one type that reach an actor's wires, for tests. A probe only observes,
/// so it does not count as handling the messages and is not saved.
///
///     troupe::Probe<Fired> fired{gun};
///     gun.send(Fire{});
///     world.step();
///     CHECK(fired.size() == 1);
template <class M>
class Probe : private detail::Tap {
public:
    explicit Probe(Actor actor) : Tap{actor, detail::message_description<M>()} {}

    [[nodiscard]] std::size_t size() const noexcept { return seen_.size(); }
    [[nodiscard]] bool empty() const noexcept { return seen_.empty(); }
    /// These three throw `std::out_of_range` if there is no such message.
    [[nodiscard]] const M& operator[](std::size_t index) const { return seen_.at(index); }
    [[nodiscard]] const M& front() const { return seen_.at(0); }
    [[nodiscard]] const M& back() const { return seen_.at(seen_.size() - 1); }
    [[nodiscard]] auto begin() const noexcept { return seen_.begin(); }
    [[nodiscard]] auto end() const noexcept { return seen_.end(); }
    void clear() noexcept { seen_.clear(); }

private:
    void see(const void* message) override { seen_.push_back(*static_cast<const M*>(message)); }

    std::vector<M> seen_;
};

}  // namespace troupe
