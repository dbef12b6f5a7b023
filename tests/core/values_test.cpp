#include <troupe/core.hpp>

#include "core/values.hpp"

#include <doctest/doctest.h>
#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <limits>
#include <map>
#include <unordered_map>

namespace troupe::test {
namespace {

using List = Value::List;
using Map = Value::Map;
using doctest::Contains;

enum class Side : std::int8_t { none = -1, left, right };

struct Interval {
    int low = 1;
    int high = 9;

    static void describe(StructType<Interval>& type) {
        type.name("Interval").field("low", &Interval::low).field("high", &Interval::high);
    }
};

struct Sample {
    float share = 0;
    Color color{};
    Interval interval{.high = 5};
    std::vector<glm::vec2> points{};
    std::vector<Actor> targets{};
    AssetPath file{};
    Value anything{};
    int doubled = 0;

    static void describe(MessageType<Sample>& type) {
        type.name("Sample")
            .field("share", &Sample::share, {.min = 0, .max = 0.1, .was = "portion"})
            .field("color", &Sample::color)
            .field("interval", &Sample::interval)
            .field("points", &Sample::points, {.min = 0})
            .field("targets", &Sample::targets)
            .field("file", &Sample::file)
            .field("anything", &Sample::anything)
            .field("half", &Sample::half, &Sample::set_half);
    }

    [[nodiscard]] int half() const { return doubled / 2; }
    void set_half(int number) { doubled = number * 2; }
};

const meta::MessageDescription& sample_type() {
    return detail::message_description<Sample>();
}

Sample sample_from(Value with) {
    Sample sample;
    ext::ValueSource source;
    ext::check_fields(sample_type(), with, source);
    ext::write_fields(sample_type(), &sample, with, {});
    return sample;
}

template <class T>
doctest::String fault_as(const Value& value) {
    try {
        (void)value.as<T>();
    } catch (const Error& error) {
        return error.what();
    }
    return "no fault";
}

struct Collector : ext::ValueSource {
    std::vector<std::vector<std::size_t>> places;

    void fault(std::span<const std::size_t> place, const std::string& /*message*/) override {
        places.emplace_back(place.begin(), place.end());
    }
    std::string asset(const std::string& path, bool /*may_be_absent*/) override {
        if (path != "duck.dae") {
            throw Error{"no such file"};
        }
        return "/models/" + path;
    }
};

TEST_CASE("a whole number fits an integer however it is written") {
    CHECK(Value{12.0}.as<int>() == 12);
    CHECK(Value{-128}.as<std::int8_t>() == -128);
    CHECK(Value{(1LL << 53) + 1}.as<std::int64_t>() == (1LL << 53) + 1);
    CHECK(Value{~0ULL}.as<std::uint64_t>() == ~0ULL);
}

TEST_CASE("a value that does not fit says what would") {
    CHECK(fault_as<int>(1.5) == "the value must be a whole number, not 1.5");
    CHECK(fault_as<std::uint8_t>(-1) == "the value must be a whole number from 0 to 255, not -1");
    CHECK(fault_as<std::int8_t>(128) == Contains("from -128 to 127"));
    CHECK(fault_as<std::int64_t>(0x1p63) == Contains("to 9223372036854775807"));
    CHECK(fault_as<float>(1e39) == Contains("to 3.4e38"));
    CHECK(fault_as<double>(std::nan("")) == Contains("a finite number"));
    CHECK(fault_as<int>(std::numeric_limits<double>::infinity()) == Contains("not inf"));
    CHECK(fault_as<float>("3") == R"(the value must be a number, not the text "3")");
    CHECK(fault_as<bool>(1) == Contains("true or false"));
    CHECK(fault_as<int>(true) == Contains("not true"));
    CHECK(fault_as<std::string>(nullptr) == Contains("not null"));
    CHECK(fault_as<glm::vec3>(List{1, 2}) == Contains("a list of 3 numbers, not a list of 2"));
    CHECK(fault_as<Actor>(5) == Contains("path"));
    CHECK(fault_as<Prefab>("rifle") == Contains("rifle"));
}

TEST_CASE("bounds hold for every number in a field, at the field's precision") {
    CHECK(sample_from(Map{{"share", 0.1F}}).share == 0.1F);
    CHECK_THROWS_WITH(sample_from(Map{{"share", 0.2}}),
                      R"("share" must be from 0 to 0.1, not 0.2)");
    CHECK_THROWS_WITH(sample_from(Map{{"points", List{List{0, 0}, List{1, -2}}}}),
                      R"("points[1][1]" must be at least 0, not -2)");
}

TEST_CASE("one number stands for a whole vector only where the field says so") {
    meta::Field field;
    field.type = &detail::field_type<glm::vec3>;
    Value value = 2;
    Collector source;
    CHECK_FALSE(ext::check_value(field, value, source).valid);
    field.uniform = true;
    CHECK(ext::check_value(field, value, source).valid);
    CHECK(value == Value{glm::vec3{2}});
}

TEST_CASE("three angles are pitch, yaw and roll in degrees, composed as Ry·Rx·Rz") {
    const auto turn = [](float degrees, glm::vec3 axis) {
        return glm::angleAxis(glm::radians(degrees), axis);
    };
    const glm::quat expected = turn(50, {0, 1, 0}) * turn(20, {1, 0, 0}) * turn(-70, {0, 0, 1});
    const auto found = Value(List{20, 50, -70}).as<glm::quat>();
    CHECK(glm::length(found - expected) < 1e-6F);
    CHECK(Value(List{0, 180, 0}).as<glm::quat>() == glm::quat{0, 0, 1, 0});
}

TEST_CASE("a quaternion is normalised only when it is noticeably off") {
    CHECK(Value(List{0, 0, 0, 2}).as<glm::quat>() == glm::quat{1, 0, 0, 0});
    CHECK(Value(List{0, 0, 0, 1.0000005F}).as<glm::quat>().w == 1.0000005F);
    CHECK(Value{glm::quat{0, 1, 0, 0}} == Value(List{1, 0, 0, 0}));
    CHECK(fault_as<glm::quat>(List{0, 0, 0, 0}) == Contains("[0, 0, 0, 1]"));
}

TEST_CASE("a colour reads back in hexadecimal when that is exact") {
    CHECK(Value{Value{"#C0392b"}.as<Color>()}.text() == "#c0392b");
    CHECK(Value{Value{"#f80"}.as<Color>()}.text() == "#ff8800");
    CHECK(Value{Value(List{1, 0, 0}).as<Color>()}.text() == "#ff0000");
    CHECK(Value{Color{0.5F, 0, 1}}.text() == "[0.5, 0, 1]");
    for (const char* wrong : {"red", "#12345", "#12345g", "#-12", ""}) {
        CHECK(fault_as<Color>(wrong) == Contains("#rrggbb"));
    }
    CHECK(fault_as<Color>(List{255, 0, 0}) == Contains("from 0 to 1"));
}

TEST_CASE("an enum goes by the names of its values") {
    CHECK(Value{Side::none}.text() == "none");
    CHECK(Value{"right"}.as<Side>() == Side::right);
    CHECK(fault_as<Side>("up") == Contains(R"(one of "none", "left", "right")"));
    CHECK(fault_as<Side>(1) == Contains("one of"));
}

TEST_CASE("containers and vectors of any number type go there and back") {
    using Table = std::map<std::string, std::vector<std::optional<int>>>;
    const Table table{{"a", {1, std::nullopt}}, {"b", {}}};
    CHECK(Value{table}.text() == "{a: [1, null], b: []}");
    CHECK(Value{table}.as<Table>() == table);
    CHECK(Value{std::vector{true, false}}.as<std::vector<bool>>() == std::vector{true, false});
    CHECK(Value{glm::ivec2{3, -4}}.as<glm::dvec2>() == glm::dvec2{3, -4});
    CHECK(Value{glm::vec2{3, 4}}.as<std::vector<int>>() == std::vector{3, 4});
    CHECK(Value{}.as<Actor>() == Actor{});
}

TEST_CASE("an unordered map reads back sorted by key") {
    const std::unordered_map<std::string, int> scores{{"b", 2}, {"c", 3}, {"a", 1}};
    CHECK(Value{scores}.text() == "{a: 1, b: 2, c: 3}");
}

TEST_CASE("a struct's missing fields keep their defaults, and unknown ones are faults") {
    const Interval interval = sample_from(Map{{"interval", Map{{"low", 2}}}}).interval;
    CHECK(interval.low == 2);
    CHECK(interval.high == 5);
    CHECK(sample_from(nullptr).interval.low == 1);
    CHECK(fault_as<Interval>(Map{{"hihg", 2}}) ==
          R"(Interval has no field "hihg"; did you mean "high"?)");
    CHECK(fault_as<Interval>(Map{{"middle", 2}}) == Contains(R"(choose from "low", "high")"));
}

TEST_CASE("a field answers to its former name and its other spelling, but only once") {
    const Sample sample = sample_from(Map{{"portion", 0.05}, {"colour", "#000"}});
    CHECK(sample.share == 0.05F);
    CHECK(sample.color == Color{0, 0, 0});
    CHECK(ext::find_field(sample_type(), "") == nullptr);
    CHECK_THROWS_WITH(sample_from(Map{{"colour", "#000"}, {"color", "#fff"}}), Contains("twice"));
}

TEST_CASE("a getter and a setter stand in for a member") {
    const Sample sample = sample_from(Map{{"half", 4}});
    CHECK(sample.doubled == 8);
    CHECK(*Value{sample}.find("half") == Value{4});
}

TEST_CASE("a Value field takes anything as it is") {
    const Value odd = Map{{"list", List{1, "two", nullptr}}};
    CHECK(sample_from(Map{{"anything", odd}}).anything == odd);
}

TEST_CASE("checking reports every fault, each with its place") {
    Value with = Map{{"share", 0},
                     {"points", List{List{0, "x"}, List{0, 0}, 3}},
                     {"file", "goose.dae"},
                     {"unknown", 1}};
    Collector source;
    CHECK_FALSE(ext::check_fields(sample_type(), with, source).valid);
    CHECK(source.places == std::vector<std::vector<std::size_t>>{{1, 0, 1}, {1, 2}, {2}, {3}});
}

TEST_CASE("checking completes the paths of files, and notices those of actors") {
    Collector source;
    Value file = Map{{"file", "duck.dae"}};
    CHECK_FALSE(ext::check_fields(sample_type(), file, source).references);
    CHECK(file.find("file")->text() == "/models/duck.dae");
    Value targets = Map{{"targets", List{nullptr, "../gun"}}};
    CHECK(ext::check_fields(sample_type(), targets, source).references);
}

TEST_CASE("paths are followed from the origin, and one that leads nowhere changes nothing") {
    World world{Registry{}};
    const Actor top = world.spawn<>({.name = "top"});
    const Actor gun = world.spawn<>({.name = "gun", .parent = top});
    const meta::Field& targets = *ext::find_field(sample_type(), "targets");
    Sample sample;
    ext::write_field(targets, &sample, List{"..", gun, nullptr}, gun);
    CHECK_THROWS_WITH_AS(ext::write_field(targets, &sample, List{".", "hat"}, top),
                         R"(there is no actor at "hat", seen from /top)", Error);
    CHECK(sample.targets == std::vector<Actor>{top, gun, {}});
}

TEST_CASE("values are equal by what they mean") {
    CHECK(Value{1} == Value{1.0});
    CHECK(Value{1} != Value{true});
    CHECK(Value{-1} != Value{~0ULL});
    CHECK(Value{(1LL << 53) + 1} != Value{0x1p53});
    CHECK(Value(List{1, 2}) == Value{glm::vec2{1, 2}});
    CHECK(Value(List{1, 2}) != Value{glm::vec3{1, 2, 0}});
    CHECK(Value(Map{{"a", 1}, {"b", 2}}) == Value(Map{{"b", 2}, {"a", 1}}));
    CHECK(Value(Map{{"a", 1}}) != Value(Map{{"a", 2}}));
}

TEST_CASE("a value's text is as a person would write it") {
    CHECK(Value{100.0F}.text() == "100");
    CHECK(Value{0.1F}.text() == "0.1");
    CHECK(Value{"as it is"}.text() == "as it is");
    CHECK(Value{false}.text() == "false");
}

TEST_CASE("a value can be replaced by a part of itself") {
    Value value = Map{{"inner", List{"kept", 2}}};
    value = *value.find("inner");
    CHECK(value.text() == "[kept, 2]");
}

}  // namespace
}  // namespace troupe::test
