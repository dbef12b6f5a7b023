#include "support/play.hpp"

#include <troupe/behaviours/label.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe::test {
namespace {

const Files catalogs{
    {"en.json", R"({"hello": "Hello, [b]{name}[/b] {{x}}", "menu": {"play": "Play", "quit": "Quit"},
                    "coins": {"=0": "None", "one": "{count} coin", "other": "{count} coins"}})"},
    {"pl.json",
     "\xEF\xBB\xBF// As people save it.\r\n"
     R"({"menu.play": "Graj", "hello": "Witaj, {name}",
                    "coins": {"one": "{count} moneta", "few": "{count} monety",
                              "many": "{count} monet", "other": "{count} monety"},})"}};

std::string scene_with_label(const std::string& fields, const std::string& more = {}) {
    return R"({"subsystems": {"text": {"catalogs": {"en": "en.json", "pl": "pl.json"}}},
"actors": [{"name": "l", "behaviours": [{"type": "Label", )" +
           fields + "}]" + more + "}]}";
}

struct Translated : Play {
    Translated() : Play{scene_with_label(R"("key": "menu.play")"), stock_registry(), catalogs} {}

    std::string drawn() { return world.subsystem<Visuals>().draw_list().labels.at(0).text; }

    text::Text& texts = world.subsystem<text::Text>();
    Label& label = *at("/l").get<Label>();
};

TEST_CASE_FIXTURE(Translated, "a change of language shows at once, with no step") {
    CHECK(drawn() == "Play");
    at("@text").set("language", "pl");
    CHECK(drawn() == "Graj");
    CHECK(label.text.empty());
}

TEST_CASE_FIXTURE(Translated,
                  "a key falls back to the wider language, the fallback, the text and itself") {
    texts.set_language("pl-PL");
    CHECK(drawn() == "Graj");
    label.key = "menu.quit";
    CHECK(drawn() == "Quit");
    label.key = "absent";
    CHECK(drawn() == "absent");
    label.text = "[b]";
    CHECK(drawn() == "[[b]");
}

TEST_CASE_FIXTURE(Translated, "plurals follow the language's rules, and numbers its manner") {
    const auto coins = [this](double count) {
        return texts.translate("coins", {{"count", count}});
    };
    CHECK(coins(0) == "None");
    CHECK(coins(1) == "1 coin");
    CHECK(coins(2000) == "2000 coins");
    texts.set_language("pl");
    CHECK(coins(22) == "22 monety");
    CHECK(coins(12) == "12 monet");
    CHECK(coins(1.5) == "1,5 monety");
}

TEST_CASE_FIXTURE(Translated, "a value is never read as markup, or as another value") {
    label.key = "hello";
    CHECK(drawn() == "Hello, [b]{name}[/b] {x}");
    label.values["name"] = "[/b]{name}";
    CHECK(drawn() == "Hello, [b][[/b]{name}[/b] {x}");
}

TEST_CASE("check reports a missing key, a missing value and a catalog that lacks keys") {
    const auto faults = [](const std::string& fields, const std::string& more = {}) {
        return faults_in(scene_with_label(fields, more), stock_registry(), catalogs);
    };
    CHECK_SAYS(
        faults(R"("key": "menu.plai")"),
        R"(2:66: error: Label: no catalog of @text has the key "menu.plai"; did you mean "menu.play"?)");
    CHECK_SAYS(faults(R"("key": "coins")"), R"(the text of "coins" needs "count" in "values")");
    CHECK_SAYS(faults(R"("key": "coins", "values": {"count": "1"})"), "only if it is a number");
    CHECK_SAYS(faults(R"("key": "menu.play")"), R"(the catalog for "pl" lacks "menu.quit")");
    CHECK_SAYS(faults(R"("key": "")", R"(, "wires": [{"on": "Timeout", "send": "Set",
                      "with": {"property": "Label.key", "value": "helo"}}])"),
               R"(there is no key "helo"; did you mean "hello"?)");
}

TEST_CASE("a faulty catalog is an error that says where") {
    const auto faults = [](const char* catalog) {
        return faults_in(scene_with_label(R"("text": "")"), stock_registry(),
                         {{"en.json", catalog}, {"pl.json", "{}"}});
    };
    CHECK_SAYS(faults("{\n\"a\": \"x\" \"b\"}"), "en.json:2:10: ");
    CHECK_SAYS(faults(R"({"a": "x", "a": "y"})"), "en.json:1:12: ");
    CHECK_SAYS(faults(R"({"a": {"b": 3}})"), R"(en.json: the key "a.b" needs a text)");
    CHECK_SAYS(faults(R"({"a": {"one": "x"}})"), R"(needs the form "other")");
    CHECK_SAYS(faults(R"({"a": {"b": "x"}, "a.b": "y"})"), "is given twice");
    CHECK_SAYS(faults(R"({"a": "Hi, {name"})"), R"(the text of "a" has a "{" with no "}")");
    CHECK_SAYS(faults(R"({"a": "[color=red]x"})"), "needs a colour such as");
    CHECK_SAYS(faults("[]"), "a catalog is an object");
}

}  // namespace
}  // namespace troupe::test
