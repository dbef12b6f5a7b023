#pragma once

#include <troupe/core/behaviour.hpp>

#include <cstdint>
#include <string_view>
#include <type_traits>

namespace troupe::ui {

/// Sums up values, to tell whether any has changed. Fields are plain members, which code may write
/// at any time, so looking is the only way to know. The sum never affects a result.
class Fingerprint {
public:
    template <class... T>
    void add(const T&... values) {
        static_assert((std::is_trivially_copyable_v<T> && ...));
        (add_bytes({reinterpret_cast<const char*>(&values), sizeof(T)}),
         ...);  // NOLINT(*-sizeof-*)
    }
    void add_value(const meta::FieldType& type, const void* value);
    /// Adds the behaviour's address and the fields that are members, with or without its state.
    void add_fields(Behaviour* behaviour, bool with_state = true);

    bool operator==(const Fingerprint&) const = default;

private:
    void add_bytes(std::string_view bytes);

    std::uint64_t sum_ = 0;
};

}  // namespace troupe::ui
