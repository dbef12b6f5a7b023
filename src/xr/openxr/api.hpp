#pragma once

// OpenXR's C interface, with owners for its handles and exceptions for its results.

#include <ctime>

#define XR_USE_GRAPHICS_API_OPENGL
#define XR_USE_TIMESPEC
#include <openxr/openxr.h>
#include <openxr/openxr_platform.h>
#include <openxr/openxr_reflection.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::openxr {

template <class T>
inline constexpr XrStructureType structure_type = XR_TYPE_UNKNOWN;

#define TROUPE_STRUCTURE_TYPE(name, value) \
    template <>                            \
    inline constexpr XrStructureType structure_type<::name> = value;
XR_LIST_STRUCTURE_TYPES(TROUPE_STRUCTURE_TYPE)
#undef TROUPE_STRUCTURE_TYPE

/// Returns a zeroed structure, with the `type` field that OpenXR requires filled in.
template <class T>
[[nodiscard]] T blank() {
    T value{};  // NOLINT(bugprone-invalid-enum-default-initialization): the caller sets those.
    if constexpr (requires { value.type; }) {
        static_assert(structure_type<T> != XR_TYPE_UNKNOWN);
        value.type = structure_type<T>;
    }
    return value;
}

[[nodiscard]] std::string name_of(XrResult result);

/// Throws `HeadsetLost` if the result means that the instance or the session is lost.
XrResult throw_if_lost(XrResult result, std::string_view call);
/// Like `throw_if_lost`, but also throws `NoHeadset` for any other failure.
XrResult check(XrResult result, std::string_view call);

/// OpenXR's two-call idiom: asks for the number of items, and then for the items.
template <class T, class Function, class... Arguments>
[[nodiscard]] std::vector<T> enumerate(std::string_view call, Function function,
                                       Arguments... arguments) {
    std::uint32_t count = 0;
    check(function(arguments..., 0, &count, nullptr), call);
    std::vector<T> items(count, blank<T>());
    if (count > 0) {
        check(function(arguments..., count, &count, items.data()), call);
    }
    items.resize(count);
    return items;
}

/// Copies text into one of OpenXR's fixed-size arrays, truncating it to fit.
template <std::size_t Size>
void copy_text(std::string_view text, char (&field)[Size]) {
    field[text.copy(field, Size - 1)] = '\0';
}

/// Owns one OpenXR handle. The parent handle must outlive this handle.
template <class T>
class Handle {
public:
    using Destroy = XrResult(XRAPI_PTR*)(T);

    Handle() = default;
    Handle(T handle, Destroy destroy) : handle_{handle}, destroy_{destroy} {}
    Handle(Handle&& other) noexcept { *this = std::move(other); }
    Handle& operator=(Handle&& other) noexcept {
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Handle() {
        if (*this) {
            destroy_(handle_);
        }
    }

    [[nodiscard]] T get() const { return handle_; }
    explicit operator bool() const { return handle_ != XR_NULL_HANDLE; }

private:
    T handle_ = XR_NULL_HANDLE;
    Destroy destroy_ = nullptr;
};

template <class Parent, class Info, class T>
[[nodiscard]] Handle<T> create(std::string_view call,
                               XrResult(XRAPI_PTR* make)(Parent, const Info*, T*),
                               XrResult(XRAPI_PTR* destroy)(T), Parent parent, const Info& info) {
    T made = XR_NULL_HANDLE;
    const XrResult result = make(parent, &info, &made);
    Handle<T> handle{XR_SUCCEEDED(result) ? made : XR_NULL_HANDLE, destroy};
    check(result, call);
    return handle;
}

}  // namespace troupe::openxr
