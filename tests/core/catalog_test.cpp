#include "core/catalog.hpp"

#include <troupe/ext/roles.hpp>
#include "core/logged.hpp"

#include <tuple>

namespace troupe::test::catalog_test {
namespace {

struct Health : Logged<Health, "Health"> {};

template <Name Called>
struct Painted : Behaviour {
    Color color{};

    static void describe(BehaviourType<Painted>& type) {
        type.name(Called.text.data()).property("color", &Painted::color);
        ext::mark_well_known(type, 1);
    }
};

struct Glossy : Painted<"Paint"> {
    static void describe(BehaviourType<Glossy>& type) {
        type.name("Glossy").extends<Painted<"Paint">>();
    }
};

struct Weather : Subsystem {
    static void describe(BehaviourType<Weather>& type) { type.name("weather"); }
};

template <Name Called>
struct Wrapping : Behaviour {
    static void describe(BehaviourType<Wrapping>& type) {
        type.name(Called.text.data()).template wraps<&Wrapping::pass>();
    }

    void pass(Roll& roll, Next<Roll> next) { next(roll); }
};

Registry registry() {
    return Registry{}.add<Health, Glossy, Weather, Wrapping<"Inner">, Wrapping<"Outer">>();
}

}  // namespace

TEST_CASE("a misspelt type is answered with the nearest name") {
    const core::Catalog catalog{registry()};
    CHECK_REFUSED(std::ignore = catalog.behaviour("Helth"), "did you mean \"Health\"");
    CHECK_REFUSED(std::ignore = catalog.subsystem("wether"), "did you mean \"weather\"");
    CHECK_REFUSED(std::ignore = catalog.message("Rol"), "did you mean \"Roll\"");
}

TEST_CASE("a subsystem is not a behaviour, nor a behaviour a subsystem") {
    const core::Catalog catalog{registry()};
    CHECK_REFUSED(std::ignore = catalog.behaviour("weather"), "is a subsystem");
    CHECK_REFUSED(std::ignore = catalog.subsystem("Health"), "no subsystem");
}

TEST_CASE("a property is found by its type and name, and every type has enabled") {
    const core::Catalog catalog{registry()};
    CHECK(catalog.property("Health.value").type->name == "Health");
    CHECK(catalog.property("Health.value").field->name == "value");
    CHECK(catalog.property("Health.enabled").field == catalog.behaviour("Health").fields.at(0));
    CHECK_REFUSED(std::ignore = catalog.property("Health.valeu"), "did you mean \"value\"");
    CHECK_REFUSED(std::ignore = catalog.property("value"), "\"Health.value\"");
}

TEST_CASE("a well-known property belongs to the type that brought it in, in either spelling") {
    const core::Catalog catalog{registry()};
    CHECK(catalog.property("color").type->name == "Paint");
    CHECK(catalog.property("colour").field == catalog.property("color").field);
    CHECK(catalog.well_known("value").field == nullptr);
    CHECK(catalog.well_known("enabled").field == nullptr);
}

TEST_CASE("two types cannot own one well-known property") {
    CHECK_REFUSED(core::Catalog{registry().add<Painted<"Dye">>()}, "Dye and Paint both own");
}

TEST_CASE("a table lists wrappers last first and then handlers, and is shared") {
    const core::Catalog catalog{registry()};
    const std::array types{&catalog.behaviour("Inner"), &catalog.behaviour("Health"),
                           &catalog.behaviour("Outer")};
    const core::Table& table = catalog.table(types);
    const core::HandlerChain& way = table.chains.at(detail::message_description<Roll>().id);

    Trail handlers;
    for (const core::Handler& stop : std::span{way.handlers, way.size}) {
        handlers.add(stop.type->name + "@" + std::to_string(stop.place));
    }
    CHECK(handlers.take() == "Outer@2 Inner@0 Health@1");
    CHECK(way.wrappers == 2);
    CHECK(way.mutates);
    CHECK(catalog.recipe(types).table == &table);
}

}  // namespace troupe::test::catalog_test
