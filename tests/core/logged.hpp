#pragma once

// Behaviours that are declared in one line and write down what happens to them:
//
//     struct A : Logged<A, "A", Needs<B, C>, In<Phase::late>> {};

#include <troupe/core.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::test {

/// Names in the order in which they were added, with spaces between.
class Trail {
public:
    void add(std::string_view name) { text_.append(text_.empty() ? "" : " ").append(name); }
    /// Gives what was added since it was last taken.
    std::string take() { return std::exchange(text_, {}); }

private:
    std::string text_;
};

struct Trails {
    Trail started;
    Trail updated;
    Trail called;
    Trail stopped;
};

inline Trails trails;

struct Roll {
    static void describe(MessageType<Roll>& type) { type.name("Roll"); }
};

template <std::size_t Size>
struct Name {
    constexpr Name(const char (&literal)[Size]) { std::copy_n(literal, Size, text.begin()); }
    std::array<char, Size> text{};
};

template <class... T>
struct Needs {
    static void apply(auto& type) { (type.template needs<T>(), ...); }
};

template <class T, int Number>
struct SetsUp {
    static void apply(auto& type) {
        type.template needs<T>([](T& needed) { needed.value = Number; });
    }
};

template <class T>
struct Before {
    static void apply(auto& type) { type.template before<T>(); }
};

template <class T>
struct After {
    static void apply(auto& type) { type.template after<T>(); }
};

template <Phase When>
struct In {
    static void apply(auto& type) { type.phase(When); }
};

template <class Self, Name Called, class... Clauses>
struct Logged : Behaviour {
    int value = -1;
    int value_at_start = -1;

    static void describe(BehaviourType<Self>& type) {
        type.name(Called.text.data())
            .property("value", &Logged::value)
            .template handles<&Logged::answer>();
        (Clauses::apply(type), ...);
    }

    [[nodiscard]] virtual const char* label() const { return Called.text.data(); }
    void start() override {
        value_at_start = value;
        trails.started.add(label());
    }
    void update(float /*dt*/) override { trails.updated.add(label()); }
    void answer(const Roll&) { trails.called.add(label()); }
    void stop() override { trails.stopped.add(label()); }

private:
    friend Self;
    Logged() = default;
};

template <class Self, Name Called, class Base, class... Clauses>
struct Extending : Base {
    static void describe(BehaviourType<Self>& type) {
        type.name(Called.text.data()).template extends<Base>();
        (Clauses::apply(type), ...);
    }

    [[nodiscard]] const char* label() const override { return Called.text.data(); }

private:
    friend Self;
    Extending() = default;
};

/// A world with these types registered, and with empty trails.
template <class... T>
World world_of() {
    trails = {};
    return World{Registry{}.add<T...>(), {.threads = 1, .on_error = OnError::rethrow}};
}

}  // namespace troupe::test

/// The expression throws `Error`, whose message contains the text.
#define CHECK_REFUSED(expression, text) \
    CHECK_THROWS_WITH_AS(expression, doctest::Contains(text), troupe::Error)
