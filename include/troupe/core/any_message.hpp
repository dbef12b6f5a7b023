#pragma once

#include <troupe/core/description.hpp>

#include <array>
#include <cstddef>
#include <string_view>

namespace troupe {

/// A message whose type is known only at run time. `World::message` makes one by name.
class TROUPE_API AnyMessage {
public:
    AnyMessage() noexcept = default;
    /// Copies `message`. If `message` is null, constructs a message with the type's defaults.
    explicit AnyMessage(const meta::MessageDescription& type, const void* message = nullptr);
    AnyMessage(const AnyMessage& other);
    AnyMessage(AnyMessage&& other) noexcept;
    AnyMessage& operator=(const AnyMessage& other);
    AnyMessage& operator=(AnyMessage&& other) noexcept;
    ~AnyMessage();

    /// Null if no message is held.
    [[nodiscard]] const meta::MessageDescription* type() const noexcept { return type_; }
    [[nodiscard]] void* data() noexcept { return data_; }
    [[nodiscard]] const void* data() const noexcept { return data_; }

    /// Throws `Error` if the message has no such field.
    [[nodiscard]] Value value(std::string_view field) const;

private:
    friend detail::Access;

    void* allocate(const meta::MessageDescription& type);
    void release() noexcept;
    void take(AnyMessage& other) noexcept;

    const meta::MessageDescription* type_ = nullptr;
    void* data_ = nullptr;
    alignas(std::max_align_t) std::array<std::byte, 80> small_;
};

}  // namespace troupe
