#include "document/desk.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;

std::string utf16(std::u16string_view text, bool big) {
    std::string bytes;
    for (const char16_t unit : text) {
        const char high = static_cast<char>(unit >> 8U);
        const char low = static_cast<char>(unit & 0xFFU);
        bytes += {big ? high : low, big ? low : high};
    }
    return bytes;
}

TEST_CASE("a file keeps its encoding, its byte-order mark and its line endings") {
    const auto edited = [](const std::string& bytes) {
        Desk desk{bytes};
        desk.document.save();
        CHECK(desk.read("scene.json") == bytes);
        desk.document.actors().add_actor("", "é");
        CHECK(desk.world().find("/é"));
        return desk.read("scene.json");
    };
    const std::u16string before = u"{ // 🎭\r\n  \"actors\": []\r\n}";
    const std::u16string after =
        u"{ // 🎭\r\n  \"actors\": [\r\n    { \"name\": \"é\" }\r\n  ]\r\n}";
    for (const bool big : {false, true}) {
        CHECK_THROWS_WITH(Desk{utf16(before, big)}, doctest::Contains("without a byte-order mark"));
        CHECK(edited(utf16(u'\uFEFF' + before, big)) == utf16(u'\uFEFF' + after, big));
    }
    CHECK(edited("\xEF\xBB\xBF{\r  \"actors\": []\r}") ==
          "\xEF\xBB\xBF{\r  \"actors\": [\r    { \"name\": \"é\" }\r  ]\r}");
    CHECK_THROWS_AS(Desk{utf16(u"\uFEFF{}", false) + "x"}, Error);
}

TEST_CASE("saving replaces the file behind a link whole, and keeps its permissions") {
    Desk desk{range};
    const fs::path file = desk.path() / "scene.json";
    const fs::path link = desk.path() / "link.json";
    const auto permissions = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
    fs::permissions(file, permissions);
    fs::create_symlink("scene.json", link);
    fs::create_hard_link(file, desk.path() / "old.json");
    editor::Document document{link.string(), stock_registry()};
    document.actors().add_actor("");
    document.save();
    CHECK(fs::is_symlink(link));
    CHECK(fs::status(file).permissions() == permissions);
    CHECK(desk.read("scene.json") == document.text());
    CHECK(desk.read("old.json") == range);
}

TEST_CASE("a save that fails says why, and the work stays unsaved") {
    Desk desk{range};
    editor::Document document{(desk.path() / "nowhere/new.json").string(), stock_registry()};
    document.actors().add_actor("");
    CHECK_THROWS_WITH_AS(document.save(), doctest::Contains("cannot write"), Error);
    CHECK(document.modified());
}

TEST_CASE("a change on disk is noticed, and reloading can be undone") {
    Desk desk{range};
    desk.document.actors().add_actor("", "mine");
    const std::string mine = desk.text();
    desk.write("scene.json", range);
    CHECK_FALSE(desk.document.changed_on_disk());
    desk.write("scene.json", "{}");
    CHECK(desk.document.changed_on_disk());
    desk.document.reload();
    CHECK(desk.text() == "{}");
    CHECK_FALSE(desk.document.modified());
    desk.document.undo();
    CHECK(desk.text() == mine);
    CHECK(desk.document.modified());
    desk.document.save();
    CHECK_FALSE(desk.document.changed_on_disk());
}

TEST_CASE("unsaved work is offered on the next start, until it is saved or turned down") {
    Desk desk{range};
    const auto next_start = [&] {
        return editor::Document{desk.document.file(), stock_registry()};
    };
    CHECK_FALSE(next_start().can_recover());
    desk.document.actors().add_actor("", "work");
    editor::Document later = next_start();
    REQUIRE(later.can_recover());
    CHECK(later.text() == range);
    later.recover();
    CHECK(later.text() == desk.text());
    later.save();
    CHECK_FALSE(next_start().can_recover());
    later.actors().add_actor("");
    next_start().discard_recovery();
    CHECK_FALSE(next_start().can_recover());
}

}  // namespace
}  // namespace troupe::test
