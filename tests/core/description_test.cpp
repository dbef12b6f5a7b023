#include "core/catalog.hpp"
#include "core/logged.hpp"

#include <vector>

namespace troupe::test {

struct Public : Logged<Public, "Public"> {};

namespace {

using detail::behaviour_description;
using detail::message_description;

struct Nameless : Behaviour {
    static void describe(BehaviourType<Nameless>& type) { type.doc("It has no name."); }
};

template <Name First, Name Second>
struct TwoFields : Behaviour {
    int number = 0;

    static void describe(BehaviourType<TwoFields>& type) {
        type.name("TwoFields")
            .property(First.text.data(), &TwoFields::number)
            .state(Second.text.data(), &TwoFields::number);
    }
};

struct Misnamed : Behaviour {
    static void describe(BehaviourType<Misnamed>& type) { type.name("Misnamed").uniform("size"); }
};

struct Impostor : Logged<Impostor, "troupe.Weapon"> {};

struct Typed {
    int type = 0;

    static void describe(MessageType<Typed>& typed) {
        typed.name("Typed").field("type", &Typed::type, {.doc = "Which", .min = 1, .was = "sort"});
    }
};

struct First : Logged<First, "First"> {};
struct Second : Logged<Second, "Second"> {};
struct Base : Logged<Base, "Base", Needs<First>, In<Phase::late>> {};
struct Plain : Extending<Plain, "Plain", Base> {};

struct Backwards : Base {
    int own = 0;

    static void describe(BehaviourType<Backwards>& type) {
        type.property("own", &Backwards::own)
            .needs<Second>()
            .phase(Phase::input)
            .handles<&Backwards::answer>()
            .extends<Base>()
            .name("Backwards");
    }
};

enum class Gappy : std::int8_t { none = -1, low = 0, high = 127 };
enum class Switch : bool { off, on };

template <class E>
std::string enumerators() {
    Trail trail;
    for (const auto& [name, value] : detail::enumerators_of<E>()) {
        trail.add(std::string{name} + "=" + std::to_string(value));
    }
    return trail.take();
}

}  // namespace

TEST_CASE("a description with no name is refused, with its C++ type") {
    CHECK_REFUSED(behaviour_description<Nameless>(), "Nameless has no name");
}

TEST_CASE("a field cannot be described twice") {
    CHECK_REFUSED((behaviour_description<TwoFields<"a", "a">>()), "two fields called \"a\"");
}

TEST_CASE("a behaviour's field cannot take a name that scene files use") {
    CHECK_REFUSED((behaviour_description<TwoFields<"a", "type">>()), "\"type\"");
    CHECK_REFUSED((behaviour_description<TwoFields<"enabled", "b">>()), "\"enabled\"");
    CHECK_REFUSED((behaviour_description<TwoFields<"a.b", "c">>()), "\"a.b\"");
}

TEST_CASE("a description cannot refer to a field that it lacks") {
    CHECK_REFUSED(behaviour_description<Misnamed>(), "\"size\"");
}

TEST_CASE("no type can take a name with the stock prefix") {
    CHECK_REFUSED(behaviour_description<Impostor>(), "kept for stock types");
}

TEST_CASE("a message's field may be called type, and keeps its options") {
    const meta::Field& field = message_description<Typed>().fields.at(0);
    CHECK(field.name == "type");
    CHECK(field.doc == "Which");
    CHECK(field.was == "sort");
    CHECK(field.min == 1.0);
    CHECK_FALSE(field.max);
}

TEST_CASE("only Troupe's own types are stock") {
    CHECK(message_description<Set>().stock);
    CHECK_FALSE(message_description<Roll>().stock);
}

TEST_CASE("a second library's copy of a description is the same type") {
    CHECK(&meta::intern(message_description<Typed>()) == &message_description<Typed>());
    CHECK(&meta::intern(behaviour_description<Public>()) == &behaviour_description<Public>());
}

TEST_CASE("a type of the same C++ name with other fields is another type") {
    meta::MessageDescription changed = message_description<Typed>();
    changed.fields.at(0).type = &detail::field_type<float>;
    const meta::MessageDescription* other = &meta::intern(changed);
    CHECK(other->id != message_description<Typed>().id);
    CHECK(&core::message_with_id(other->id) == other);
}

TEST_CASE("behaviours in two anonymous namespaces are never the same type") {
    CHECK(&meta::intern(behaviour_description<First>()) != &behaviour_description<First>());
}

TEST_CASE("a subclass inherits its base's fields, needs, methods and phase") {
    const meta::BehaviourDescription& type = behaviour_description<Plain>();
    CHECK(type.base == &behaviour_description<Base>());
    CHECK(type.fields.at(0).name == "value");
    CHECK(type.needs.at(0).type().name == "First");
    CHECK(type.methods.size() == 1);
    CHECK(type.phase == Phase::late);
}

TEST_CASE("the base's description comes first wherever extends is written") {
    const meta::BehaviourDescription& type = behaviour_description<Backwards>();
    CHECK(type.fields.at(0).name == "value");
    CHECK(type.fields.at(1).name == "own");
    CHECK(type.needs.at(0).type().name == "First");
    CHECK(type.needs.at(1).type().name == "Second");
    CHECK(type.phase == Phase::input);
}

TEST_CASE("a handler that a subclass declares again is still one handler") {
    CHECK(behaviour_description<Backwards>().methods.size() == 1);
}

TEST_CASE("an enum's names are found, and its gaps left out") {
    CHECK(enumerators<Gappy>() == "none=-1 low=0 high=127");
    CHECK(enumerators<Switch>() == "off=0 on=1");
    CHECK(enumerators<Route>() == "self=0 up=1 down=2");
}

}  // namespace troupe::test
