#pragma once

// Stops a script that runs away. Instructions and objects are counted, so a script stops at the
// same point in every run. The heap's size and the clock only catch what those counts miss.

#include "stack.hpp"

#include <troupe/core/limits.hpp>

#include <chrono>
#include <cstddef>
#include <utility>

namespace troupe::script {

class Budget {
public:
    /// Comparing two strings is one instruction, so their size bounds how slow an instruction is.
    static constexpr std::size_t longest_string = 1U << 20U;
    /// Lua calls the hook after this many instructions.
    static constexpr int hook_interval = 64;

    void set_limits(const Limits& limits) { limits_ = limits; }

    /// A state whose memory this budget counts.
    [[nodiscard]] lua_State* new_state();
    [[nodiscard]] static Budget& of(lua_State* lua);

    /// Begins an outermost callback, with the limits divided by 2 to the power of `halvings`.
    void begin(unsigned halvings);
    /// Collects a share of the garbage. Nothing is collected during a callback, so no script can
    /// see it happen.
    void end();
    /// A nested callback gets most of what is left, so that its caller can go on if it runs away.
    /// `end_nested` takes the result of `begin_nested`.
    [[nodiscard]] std::int64_t begin_nested();
    void end_nested(std::int64_t reserve);

    /// Work that is done in C++ counts as instructions and bytes. These throw `Error` once the
    /// budget is spent.
    void charge(std::uint64_t instructions) {
        if (instructions >= static_cast<std::uint64_t>(left_)) [[unlikely]] {
            refuse(Overrun::instructions);
        }
        left_ -= static_cast<std::int64_t>(instructions);
    }
    void charge_bytes(std::size_t bytes);

    /// What is done while this exists is not counted. It is for filling a cache, which happens at
    /// different points in different runs.
    class Free {
    public:
        explicit Free(Budget& budget)
            : budget_{budget},
              left_{budget.left_},
              made_{budget.made_},
              byte_limit_{std::exchange(budget.byte_limit_, no_limit)} {}
        Free(const Free&) = delete;
        Free& operator=(const Free&) = delete;
        ~Free() {
            budget_.left_ = left_;
            budget_.made_ = made_;
            budget_.byte_limit_ = byte_limit_;
        }

    private:
        Budget& budget_;
        std::int64_t left_;
        std::size_t made_;
        std::size_t byte_limit_;
    };

    [[nodiscard]] bool is_spent() const { return overrun_ != Overrun::none; }
    [[nodiscard]] std::string reason() const;

    /// Runs work that may read a file, of whose time only a little counts.
    void excuse(const auto& work) {
        const Clock::time_point start = Clock::now();
        work();
        last_tick_ += std::max(Clock::now() - start - excused_after, Clock::duration{});
    }

private:
    using Clock = std::chrono::steady_clock;
    enum class Overrun : std::uint8_t { none, instructions, memory, string, time };

    static constexpr std::chrono::milliseconds excused_after{5};
    static constexpr std::size_t no_limit = SIZE_MAX / 4;

    static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
    static void on_tick(lua_State* lua, lua_Debug* where);
    void tick();
    /// From now on every instruction fails, so that `pcall` cannot go on.
    void exhaust(Overrun overrun);
    [[noreturn]] void refuse(Overrun overrun);
    void arm();

    Limits limits_;
    lua_State* lua_ = nullptr;
    Overrun overrun_ = Overrun::none;
    unsigned halvings_ = 0;
    std::int64_t left_ = 0;
    /// The size of the heap: now, when the callback began, and when garbage was last collected.
    std::size_t heap_ = 0;
    std::size_t heap_at_start_ = 0;
    std::size_t heap_at_collection_ = 0;
    /// The bytes of the objects that the callback has made. Unlike the heap's size, this is the
    /// same in every run.
    std::size_t made_ = 0;
    std::size_t byte_limit_ = no_limit;
    std::uint32_t ticks_ = 0;
    Clock::time_point last_tick_;
    Clock::duration spent_{};
};

}  // namespace troupe::script
