#pragma once

// Scripts see a type's fields and messages with no further code. To let them call a method too,
// list it in `describe`:
//
//     ext::expose<&Shop::price>(type, "price(item, count?)", "What the items cost");

#include <troupe/core/describe.hpp>

#include <functional>
#include <string_view>
#include <type_traits>
#include <utility>

namespace troupe {

namespace detail {

TROUPE_API void add_function(meta::BehaviourDescription& type, std::string_view signature,
                             std::string_view doc,
                             std::span<const meta::FieldType* const> parameters,
                             meta::Function function);

/// The type in which a parameter or a result is passed.
template <class T>
using Passed = std::conditional_t<std::is_same_v<std::decay_t<T>, std::string_view>, std::string,
                                  std::decay_t<T>>;

template <class R, class Self, class... A>
struct Exposed {
    template <auto Callable, class T>
    static void add(BehaviourType<T>& type, std::string_view signature, std::string_view doc) {
        static_assert((is_field_type<Passed<A>>() && ...), "a parameter must be a field's type");
        meta::Function function;
        function.changes = !std::is_const_v<Self>;
        if constexpr (!std::is_void_v<R>) {
            function.result = &field_type<Passed<R>>;
        }
        function.invoke = [](Behaviour& self, void* const* arguments, void* result) {
            call<Callable>(static_cast<T&>(self), arguments, result,
                           std::index_sequence_for<A...>{});
        };
        const std::array<const meta::FieldType*, sizeof...(A)> parameters{
            &field_type<Passed<A>>...};
        add_function(type.description(), signature, doc, parameters, std::move(function));
    }

    template <auto Callable, std::size_t... Index>
    static void call(Self& self, [[maybe_unused]] void* const* arguments,
                     [[maybe_unused]] void* result, std::index_sequence<Index...> /*indices*/) {
        if constexpr (std::is_void_v<R>) {
            std::invoke(Callable, self, *static_cast<Passed<A>*>(arguments[Index])...);
        } else {
            *static_cast<Passed<R>*>(result) =
                std::invoke(Callable, self, *static_cast<Passed<A>*>(arguments[Index])...);
        }
    }
};

template <class R, class Self, class... A>
Exposed<R, Self, A...> exposed(R (Self::*)(A...));
template <class R, class Self, class... A>
Exposed<R, const Self, A...> exposed(R (Self::*)(A...) const);
template <class R, class Self, class... A>
Exposed<R, Self, A...> exposed(R (*)(Self&, A...));

}  // namespace detail

namespace ext {

/// `Callable` is a method, or a function whose first parameter is the behaviour. Its other
/// parameters and its result must be types that a field can have. A parameter whose name ends in
/// "?" may be left out, and is then default-constructed. Expressions can call only a const method.
template <auto Callable, class T>
void expose(BehaviourType<T>& type, std::string_view signature, std::string_view doc = {}) {
    decltype(detail::exposed(Callable))::template add<Callable>(type, signature, doc);
}

}  // namespace ext

}  // namespace troupe
