#include "budget.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace troupe::script {

namespace {

/// Lua shares a string up to this size, with its header, so making one may or may not allocate.
constexpr std::size_t shared_string_bytes = 72;
/// Making an object takes about as long as this many instructions.
constexpr std::int64_t object_cost = 12;
/// The collector works after this much garbage. More would make its pauses longer.
constexpr std::size_t collection_interval = 8 * std::size_t{1024};
/// After a callback has made this much garbage, all of it is freed at once.
constexpr std::size_t much_garbage = 4 * std::size_t{1024} * 1024;

}  // namespace

lua_State* Budget::new_state() {
    lua_ = lua_newstate(allocate, this);
    if (lua_ == nullptr) {
        throw std::bad_alloc{};
    }
    lua_gc(lua_, LUA_GCSTOP);
    return lua_;
}

Budget& Budget::of(lua_State* lua) {
    void* self = nullptr;
    lua_getallocf(lua, &self);
    return *static_cast<Budget*>(self);
}

// For a new block, `old_size` is the type of the object.
void* Budget::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
    Budget& budget = *static_cast<Budget*>(self);
    const std::size_t freed = block != nullptr ? old_size : 0;
    if (size == 0) {
        budget.heap_ -= freed;
        std::free(block);
        return nullptr;
    }
    if (block == nullptr && old_size >= LUA_TSTRING &&
        (old_size != LUA_TSTRING || size > shared_string_bytes)) {
        budget.made_ += size;
        budget.left_ = std::max<std::int64_t>(budget.left_ - object_cost, 0);

        if (old_size == LUA_TSTRING && size > longest_string + shared_string_bytes) [[unlikely]] {
            budget.exhaust(Overrun::string);
        }
    }
    const std::size_t limit = budget.heap_at_start_ + budget.byte_limit_;
    if (size > freed && (size > limit || budget.heap_ + size - freed > limit ||
                         budget.made_ > budget.byte_limit_ / 2)) [[unlikely]] {
        budget.exhaust(Overrun::memory);
        // A little more is allowed, so that the next instruction can fail with a stack trace.
        const std::size_t most = limit + (budget.byte_limit_ / 4) + longest_string;
        if (size > most || budget.heap_ + size - freed > most) {
            return nullptr;
        }
    }
    void* made = block != nullptr ? std::realloc(block, size) : std::malloc(size);
    budget.heap_ += made != nullptr ? size - freed : 0;
    return made;
}

void Budget::begin(unsigned halvings) {
    overrun_ = Overrun::none;
    halvings_ = halvings;
    left_ = static_cast<std::int64_t>(
        std::min<std::uint64_t>(limits_.script_instructions, INT64_MAX) >> halvings);
    byte_limit_ = std::min<std::uint64_t>(limits_.script_bytes, no_limit) >> halvings;
    heap_at_start_ = heap_;
    made_ = 0;
    ticks_ = 0;
    arm();
}

void Budget::end() {
    byte_limit_ = no_limit;
    if (heap_ > heap_at_collection_ + collection_interval) {
        const std::size_t garbage = heap_ - heap_at_collection_;
        garbage > much_garbage ? lua_gc(lua_, LUA_GCCOLLECT)
                               : lua_gc(lua_, LUA_GCSTEP, static_cast<int>(garbage / 1024));
        heap_at_collection_ = heap_;
    }
}

std::int64_t Budget::begin_nested() {
    constexpr std::int64_t share = 64;
    const std::int64_t reserve = left_ / share;
    left_ -= reserve;
    arm();
    return reserve;
}

void Budget::end_nested(std::int64_t reserve) {
    if (overrun_ == Overrun::instructions || overrun_ == Overrun::string) {
        overrun_ = Overrun::none;
    }
    left_ += is_spent() ? 0 : reserve;
    arm();
}

void Budget::charge_bytes(std::size_t bytes) {
    made_ += bytes;
    if (made_ > byte_limit_ / 2) {
        refuse(Overrun::memory);
    }
}

void Budget::arm() {
    lua_sethook(lua_, on_tick, LUA_MASKCOUNT, is_spent() ? 1 : hook_interval);
}

void Budget::exhaust(Overrun overrun) {
    overrun_ = is_spent() ? overrun_ : overrun;
    left_ = overrun_ == Overrun::string ? left_ : 0;
    arm();
}

void Budget::refuse(Overrun overrun) {
    exhaust(overrun);
    throw Error{reason()};
}

void Budget::tick() {
    if (left_ <= hook_interval) {
        exhaust(Overrun::instructions);
        return;
    }
    left_ -= hook_interval;
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> limit{limits_.script_seconds};
    // One long gap does not stop a script, since the process may have been suspended.
    const Clock::duration gap = std::chrono::duration_cast<Clock::duration>(
        std::min<std::chrono::duration<double>>(now - last_tick_, limit / 2));
    spent_ = ticks_++ == 0 ? Clock::duration{} : spent_ + gap;
    last_tick_ = now;
    if (spent_ > limit) {
        exhaust(Overrun::time);
    }
}

void Budget::on_tick(lua_State* lua, lua_Debug* /*where*/) {
    Budget& budget = of(lua);
    if (!budget.is_spent()) {
        budget.tick();
    }
    if (budget.is_spent()) {
        push_text(lua, budget.reason());
        lua_error(lua);
    }
}

std::string Budget::reason() const {
    switch (overrun_) {
    case Overrun::instructions:
        return fmt::format(
            "this has run past its budget of {} instructions; is there an endless loop?",
            limits_.script_instructions >> halvings_);
    case Overrun::string:
        return fmt::format("a string is past the memory limit of {} bytes", longest_string);
    case Overrun::time:
        return fmt::format("this has run past its budget of {} seconds", limits_.script_seconds);
    default:
        return fmt::format("this has run past its memory budget of {} bytes",
                           limits_.script_bytes >> halvings_);
    }
}

}  // namespace troupe::script
