#pragma once

// Takes apart the pointer to a handler or wrapper.

#include <troupe/core/detail/forward.hpp>

#include <type_traits>
#include <typeinfo>

namespace troupe {

template <class M>
class Next;

namespace detail {

template <class T>
struct UpdateLoop;

TROUPE_API bool continue_delivery(core::Delivery& rest, void* message);

template <class... Arguments>
struct Parameters {
    static constexpr bool handles = false;
    static constexpr bool wraps = false;
};

template <class A>
struct Parameters<A> {
    using Message = std::remove_cvref_t<A>;
    static constexpr bool handles = !std::is_rvalue_reference_v<A>;
    static constexpr bool wraps = false;
    static constexpr bool mutates = std::is_same_v<A, Message&>;
};

template <class A, class N>
struct Parameters<A, N> {
    using Message = std::remove_cvref_t<A>;
    static constexpr bool handles = false;
    static constexpr bool wraps = std::is_same_v<std::remove_cvref_t<N>, Next<Message>>;
    static constexpr bool mutates = true;
};

template <class Pointer>
struct Signature : Parameters<> {};
template <class C, bool NoExcept, class... A>
struct Signature<void (C::*)(A...) noexcept(NoExcept)> : Parameters<A...> {};
template <class C, bool NoExcept, class... A>
struct Signature<void (C::*)(A...) const noexcept(NoExcept)> : Parameters<A...> {};

template <auto Method>
struct MethodTag {};

/// The same text for the same method in every shared library.
template <auto Method>
const char* method_key() {
    return typeid(MethodTag<Method>).name();
}

}  // namespace detail
}  // namespace troupe
