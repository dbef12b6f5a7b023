#include <troupe/core/any_message.hpp>
#include <troupe/core/error.hpp>

#include "core/values.hpp"

#include <fmt/core.h>

#include <new>
#include <utility>

namespace troupe {

AnyMessage::AnyMessage(const meta::MessageDescription& type, const void* message) {
    void* place = allocate(type);
    try {
        if (message != nullptr) {
            type.copy(place, message);
        } else {
            type.construct(place);
        }
    } catch (...) {
        if (place != small_.data()) {
            ::operator delete(place, std::align_val_t{type.align});
        }
        throw;
    }
}

AnyMessage::AnyMessage(const AnyMessage& other)
    : AnyMessage(other.type_ != nullptr ? AnyMessage{*other.type_, other.data_} : AnyMessage{}) {}

AnyMessage::AnyMessage(AnyMessage&& other) noexcept {
    take(other);
}

AnyMessage& AnyMessage::operator=(const AnyMessage& other) {
    *this = AnyMessage{other};
    return *this;
}

AnyMessage& AnyMessage::operator=(AnyMessage&& other) noexcept {
    if (this != &other) {
        release();
        take(other);
    }
    return *this;
}

AnyMessage::~AnyMessage() {
    release();
}

Value AnyMessage::value(std::string_view field) const {
    if (type_ == nullptr) {
        throw Error{fmt::format(R"(an empty message has no field "{}")", field)};
    }
    const meta::Field* found = ext::find_field(*type_, field);
    if (found == nullptr) {
        throw Error{core::no_such_field(*type_, field)};
    }
    return ext::read_field(*found, data_);
}

void* AnyMessage::allocate(const meta::MessageDescription& type) {
    // A message that is stored inline moves with the `AnyMessage`, and that move must not throw.
    const bool fits =
        type.size <= small_.size() && type.align <= alignof(std::max_align_t) && type.nothrow_move;
    data_ = fits ? small_.data() : ::operator new(type.size, std::align_val_t{type.align});
    type_ = &type;
    return data_;
}

void AnyMessage::release() noexcept {
    if (type_ == nullptr) {
        return;
    }
    if (!type_->trivial) {
        type_->destroy(data_);
    }
    if (data_ != small_.data()) {
        ::operator delete(data_, std::align_val_t{type_->align});
    }
    type_ = nullptr;
    data_ = nullptr;
}

void AnyMessage::take(AnyMessage& other) noexcept {
    if (other.data_ == other.small_.data()) {
        other.type_->move(allocate(*other.type_), other.data_);
        other.release();
    } else {
        type_ = std::exchange(other.type_, nullptr);
        data_ = std::exchange(other.data_, nullptr);
    }
}

}  // namespace troupe
