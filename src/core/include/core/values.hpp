#pragma once

// Value helpers for the other parts of Troupe, beyond <troupe/ext/fields.hpp>.

#include <troupe/ext/fields.hpp>
#include <troupe/ext/text.hpp>

#include <array>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::core {

using ext::check_fields;
using ext::check_value;
using ext::Checked;
using ext::CodeSource;
using ext::find_field;
using ext::no_such_field;
using ext::read_field;
using ext::suggestion;
using ext::ValueSource;
using ext::write_field;
using ext::write_fields;

/// A checked number, vector or the like, converted once so that it can be written many times.
class TROUPE_API PlainValue {
public:
    /// The result is false for a field of any other kind.
    PlainValue(const meta::Field& field, const Value& value);

    explicit operator bool() const { return size_ != 0; }
    void write(const meta::Field& field, void* object) const {
        if (field.address == nullptr) {
            alignas(std::max_align_t) Bytes own = bytes_;
            field.set(field, object, own.data());
            return;
        }
        // The commonest sizes are copied without a call.
        void* const member = field.address(field, object);
        if (size_ == sizeof(float)) {
            std::memcpy(member, bytes_.data(), sizeof(float));
        } else if (size_ == 3 * sizeof(float)) {
            std::memcpy(member, bytes_.data(), 3 * sizeof(float));
        } else {
            std::memcpy(member, bytes_.data(), size_);
        }
    }

private:
    using Bytes = std::array<std::byte, 16>;

    alignas(std::max_align_t) Bytes bytes_{};
    std::uint32_t size_ = 0;
};

template <class T>
Value holding(T held) {
    Value value;
    value.data().emplace<T>(std::move(held));
    return value;
}

/// Switches the first word of the name that has both a US and a British spelling to the other
/// spelling. Returns the name unchanged if there is no such word.
TROUPE_API std::string respelled(std::string_view name);

/// The initial value of a field of any version of a dynamic type. Null for a C++ type's field.
TROUPE_API const Value* initial_value_of(const meta::Description& type, const meta::Field& field);

}  // namespace troupe::core
