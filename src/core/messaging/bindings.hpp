#pragma once

// Copies values from actor to actor after loading and after each step, oldest binding first, while
// no lane runs. A binding ends when its actor or one of its sources dies.

#include "core/actor_batch.hpp"

#include <vector>

namespace troupe::core {

struct LiveBinding : Binder {
    /// The last value to be formatted, and its text.
    Value formatted{};
    Value text{};
    /// The last copy was refused, and the error has been logged.
    bool failing = false;
};

class Bindings {
public:
    explicit Bindings(Engine& engine) : engine_{engine} {}

    /// Throws `Error` if an actor lacks its behaviour, or the format does not fit the value.
    static void check(const Binder& binder);
    /// Throws `Error` for a width in the millions, which would fill the memory in every step.
    static void check_widths(std::string_view format);
    void add(Binder binder) { bindings_.push_back({std::move(binder)}); }

    void clear() {
        bindings_.clear();
        copied_ = 0;
    }
    /// Removes the bindings for which `chosen` returns true. `chosen` may modify the others.
    void remove_if(const std::function<bool(Binder&)>& chosen);
    /// Makes the existing bindings wait for the end of the step before they copy.
    void count_as_copied() { copied_ = bindings_.size(); }

    void copy_all();
    /// Copies only the bindings that have not copied yet.
    void copy_new() {
        if (copied_ < bindings_.size()) {
            copy_from(copied_);
        }
    }

    [[nodiscard]] const std::vector<LiveBinding>& all() const { return bindings_; }

private:
    void copy_from(std::size_t first);
    void copy(std::size_t index);

    Engine& engine_;
    std::vector<LiveBinding> bindings_;
    std::size_t copied_ = 0;
};

}  // namespace troupe::core
