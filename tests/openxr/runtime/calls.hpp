#pragma once

// What stands between the loader and each function: it checks handles and the types of structs,
// brings the losses that the script asks for, and turns a refusal into a result and a line of log.

#include "state.hpp"

#include <functional>
#include <span>

namespace test_runtime {

/// The rules that README.md lists. `other` is any other demand of the specification.
enum class Rule : std::uint8_t {
    structs,
    lifecycle,
    frame_order,
    image_order,
    srgb,
    poses,
    actions,
    paths,
    loss,
    headless,
    other,
};

/// Appends a line to the file named by TROUPE_XR_LOG.
void note(const char* what, Json facts = Json::object());
/// Logs a violation for which the specification has no error.
void complain(Rule rule, const std::string& text);
/// Unless it holds, logs a violation and ends the call with that error.
void require(bool holds, XrResult error, Rule rule, const std::string& text);

XrResult guarded(const char* name, const std::function<XrResult()>& call);
std::uintptr_t next_serial();

/// No handle is used twice, so a stale one is always found out.
template <class Handle>
Handle new_handle() {
    return reinterpret_cast<Handle>(next_serial());  // NOLINT(performance-no-int-to-ptr)
}

void check(XrInstance handle);
void check(XrSession handle);
void check(XrSpace handle);
void check(XrSwapchain handle);
void check(XrActionSet handle);
void check(XrAction handle);
void check(XrHandTrackerEXT handle);

template <class T>
void check(T argument) {
    using Struct = std::remove_cv_t<std::remove_pointer_t<T>>;
    if constexpr (type_of<Struct> != XR_TYPE_UNKNOWN) {
        require(argument == nullptr || argument->type == type_of<Struct>,
                XR_ERROR_VALIDATION_FAILURE, Rule::structs,
                "a struct lacks its type, " + std::to_string(type_of<Struct>));
    }
}

/// The struct of that type in a `next` chain, or null.
template <class T>
T* chained(const void* next) {
    auto* link = static_cast<XrBaseOutStructure*>(const_cast<void*>(next));
    for (; link != nullptr; link = link->next) {
        require(link->type != XR_TYPE_UNKNOWN, XR_ERROR_VALIDATION_FAILURE, Rule::structs,
                "a chained struct lacks its type");
        if (link->type == type_of<T>) {
            return reinterpret_cast<T*>(link);
        }
    }
    return nullptr;
}

/// The two-call idiom. It gives the items to fill in, which are none when only the count is wanted.
template <class T>
std::span<T> room_for(std::size_t size, std::uint32_t capacity, std::uint32_t* count, T* items) {
    *count = static_cast<std::uint32_t>(size);
    if (capacity == 0) {
        return {};
    }
    require(capacity >= size, XR_ERROR_SIZE_INSUFFICIENT, Rule::other, "an array is too short");
    for (std::size_t index = 0; index < size; ++index) {
        check(items + index);
    }
    return {items, size};
}

template <class T>
XrResult enumerate(const std::vector<T>& all, std::uint32_t capacity, std::uint32_t* count,
                   T* items) {
    std::copy_n(all.begin(), room_for(all.size(), capacity, count, items).size(), items);
    return XR_SUCCESS;
}

struct Function {
    const char* name;
    PFN_xrVoidFunction address;
    /// The one that must be enabled, if any.
    const char* extension;
};

template <auto Body, class... Arguments>
Function offer(XrResult (* /*signature*/)(Arguments...), const char* name,
               const char* extension = nullptr) {
    static const char* const own_name = name;
    XrResult (*const entry)(Arguments...) = [](Arguments... arguments) {
        return guarded(own_name, [&] {
            (check(arguments), ...);
            return Body(arguments...);
        });
    };
    return {name, reinterpret_cast<PFN_xrVoidFunction>(entry), extension};
}

#define OFFER(name, body, ...) offer<body>(PFN_##name{}, #name __VA_OPT__(, ) __VA_ARGS__)

std::vector<Function> instance_functions();
std::vector<Function> session_functions();
std::vector<Function> frame_functions();
std::vector<Function> swapchain_functions();
std::vector<Function> space_functions();
std::vector<Function> action_functions();
std::vector<Function> input_functions();
std::vector<Function> passthrough_functions();

}  // namespace test_runtime
