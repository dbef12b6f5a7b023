#include <troupe/core.hpp>

#include <doctest/doctest.h>

#include <memory>

namespace troupe::test {
namespace {

template <std::size_t Align>
struct alignas(Align) Parcel {
    int weight = 3;
    std::shared_ptr<int> token{};

    static void describe(MessageType<Parcel>& type) {
        type.name("Parcel" + std::to_string(Align)).field("weight", &Parcel::weight);
    }
};

TEST_CASE_TEMPLATE("an AnyMessage copies, moves and destroys what it holds", M, Parcel<8>,
                   Parcel<64>) {
    const M parcel{.weight = 5, .token = std::make_shared<int>()};
    AnyMessage first{detail::message_description<M>(), &parcel};
    AnyMessage second = first;
    CHECK(parcel.token.use_count() == 3);
    CHECK(reinterpret_cast<std::uintptr_t>(second.data()) % alignof(M) == 0);

    second = std::move(first);
    CHECK(parcel.token.use_count() == 2);
    CHECK(second.value("weight") == Value{5});

    second = AnyMessage{detail::message_description<M>()};
    CHECK(parcel.token.use_count() == 1);
    CHECK(second.value("weight") == Value{3});
    CHECK_THROWS_WITH_AS((void)second.value("wieght"), doctest::Contains("\"weight\""), Error);
}

TEST_CASE("an empty AnyMessage has no type and no fields") {
    const AnyMessage empty{};
    CHECK(AnyMessage{empty}.type() == nullptr);
    CHECK_THROWS_AS((void)empty.value("weight"), Error);
}

}  // namespace
}  // namespace troupe::test
