// What a behaviour can read of another lane, and what it is told when it tries more.

#include "lanes/company.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/spatial/proximity.hpp>
#include <troupe/spatial/spatial.hpp>

#include <algorithm>

using namespace troupe;
using namespace troupe::test;

namespace {

/// The subject's lane comes first, so on one thread it has run when the reader reads.
struct Pair : Company {
    /// Gives what `read` says while the subject makes the change, and then after the exchange.
    std::string watch(const std::function<void()>& change,
                      const std::function<std::string()>& read) {
        std::string seen;
        extra(subject).cue = change;
        extra(reader).on_line = [&](const Line&) { seen += " then " + read(); };
        extra(go_between).on_line = [this](const Line& line) { reader.send(line); };
        act(reader, [&] {
            seen = read();
            go_between.send(Line{});
        });
        CHECK(log.empty());
        return seen;
    }

    Actor go_between = cast("go_between", "main");
    Actor subject = cast("subject");
    Actor reader = cast("reader");
};

std::string names(const std::vector<Actor>& actors) {
    std::string text;
    for (const Actor actor : actors) {
        text += actor.name() + ",";
    }
    return text;
}

std::string said(bool fact) {
    return fact ? "yes" : "no";
}

}  // namespace

TEST_CASE("a published field of another lane reads as it was at the last exchange") {
    Pair pair;
    extra(pair.subject).shown = 1;
    CHECK(pair.watch([&] { extra(pair.subject).shown = 2; },
                     [&] {
                         return std::to_string(pair.subject.peek(&Extra::shown).value_or(-1)) +
                                "," + pair.subject.value("Extra.shown").text();
                     }) == "1,1 then 2,2");
}

TEST_CASE("a large lane's fields are exact for 64 rounds, lag a little after, and then catch up") {
    Pair pair;
    for (int count = 0; count < 100; ++count) {
        pair.world.spawn({.parent = pair.subject});
    }
    std::vector<int> lags;
    const auto lag = [&] {
        return static_cast<int>(lags.size()) + 1 - pair.subject.peek(&Extra::shown).value_or(0);
    };
    extra(pair.subject).on_line = [&](const Line& line) {
        ++extra(pair.subject).shown;
        pair.reader.send(line);
    };
    extra(pair.reader).on_line = [&](const Line& line) {
        lags.push_back(lag());
        if (lags.size() < 100) {
            pair.subject.send(line);
        }
    };
    pair.act(pair.reader, [&] { pair.subject.send(Line{}); });
    REQUIRE(lags.size() == 100);
    CHECK(std::vector(lags.begin(), lags.begin() + 31) == std::vector(31, 0));
    CHECK(std::ranges::max(lags) < 7);
    std::optional<int> later;
    pair.act(pair.reader, [&] { later = pair.subject.peek(&Extra::shown); });
    CHECK(later == 100);
}

TEST_CASE("within a lane every field is right when it is read") {
    Pair pair;
    const Actor beside = pair.cast("beside", "reader");
    std::optional<int> seen;
    pair.act(pair.reader, [&] {
        extra(beside).secret = 3;
        seen = beside.peek(&Extra::secret);
    });
    CHECK(seen == 3);
}

TEST_CASE("another lane's behaviours, tags, names and deaths show after the exchange") {
    Pair pair;
    const Actor subject = pair.subject;
    CHECK(pair.watch([&] { subject.add<Health>(); }, [&] { return said(subject.has<Health>()); }) ==
          "no then yes");
    CHECK(pair.watch([&] { subject.add_tag("red"); },
                     [&] { return said(subject.has_tag("red")); }) == "no then yes");
    CHECK(pair.watch([&] { subject.set_name("other"); },
                     [&] { return subject.name() + "," + pair.world.find("/other").path(); }) ==
          "subject, then other,/other");
    CHECK(pair.watch([&] { subject.destroy(); },
                     [&] {
                         return said(subject.alive()) + said(subject.has<Extra>()) +
                                said(subject.peek(&Extra::shown).has_value());
                     }) == "yesyesyes then nonono");
}

TEST_CASE("paths lead into another lane's tree, numbered names too") {
    Pair pair;
    const Actor arm = pair.world.spawn({.name = "arm", .parent = pair.subject});
    const Actor unnamed = pair.world.spawn({.parent = arm});
    const std::string path = unnamed.path();
    std::vector<Actor> found;
    std::string read;
    pair.act(pair.reader, [&] {
        found = {pair.reader.find("../subject/arm"), pair.world.find(path), unnamed.parent(),
                 arm.find(".."), arm.find("missing")};
        read = unnamed.path() + " " + names(pair.subject.children()) + names(pair.world.roots());
    });
    CHECK(found == std::vector{arm, unnamed, arm, pair.subject, Actor{}});
    CHECK(read == path + " arm,go_between,subject,reader,");
}

TEST_CASE("roots have different names across lanes, and the lowest lane keeps a contested one") {
    Pair pair;
    const Actor late = pair.cast("subject", "reader");
    CHECK(late.name() == "subject#" + std::to_string(late.id()));
    for (const Actor actor : {pair.subject, pair.reader}) {
        extra(actor).cue = [&pair, actor] {
            actor.set_name("twin");
            pair.world.spawn({.name = "go_between"});
        };
    }
    pair.world.step();
    CHECK(pair.world.find("/twin") == pair.subject);
    CHECK(pair.reader.name() == "twin#" + std::to_string(pair.reader.id()));
    CHECK(pair.world.roots().size() == 6);
    for (const Actor root : pair.world.roots()) {
        CHECK(pair.world.find(root.path()) == root);
    }
}

TEST_CASE("another lane's world matrix is that of the last exchange, with or without a pose") {
    Pair pair;
    pair.subject.set("position", glm::vec3{1, 0, 0});
    const Actor posed = pair.world.spawn({.parent = pair.subject, .position = glm::vec3{10, 0, 0}});
    const Actor bare = pair.world.spawn({.parent = posed});
    const auto x = [&](Actor actor) {
        return Value{pair.world.subsystem<Spatial>().world_matrix(actor)[3].x}.text();
    };
    CHECK(pair.watch([&] { pair.subject.set("position", glm::vec3{2, 0, 0}); },
                     [&] { return x(posed) + "," + x(bare); }) == "11,11 then 12,12");
    CHECK(pair.watch([&] { posed.remove<Hierarchy>(); }, [&] { return x(bare); }) == "12 then 2");
}

TEST_CASE("Proximity finds every lane's actors as at the last exchange, with ties by id") {
    Pair pair;
    pair.reader.set("position", glm::vec3{0, 0, 2});
    pair.go_between.set("position", glm::vec3{0, 2, 0});
    pair.subject.set("position", glm::vec3{2, 0, 0});
    pair.subject.add_tag("red");
    const auto& proximity = pair.world.subsystem<Proximity>();
    const glm::vec3 origin{0};
    CHECK(pair.watch([&] { pair.subject.set("position", glm::vec3{1, 0, 0}); },
                     [&] { return names(proximity.within(origin, 3)); }) ==
          "go_between,subject,reader, then subject,go_between,reader,");
    CHECK(pair.watch([&] { pair.subject.remove_tag("red"); },
                     [&] { return proximity.nearest(origin, "red").name(); }) == "subject then ");
    CHECK(pair.watch([&] { pair.subject.destroy(); },
                     [&] { return proximity.nearest(origin).name(); }) ==
          "subject then go_between");
}

TEST_CASE("what may not cross lanes is refused with what to do instead, in updates and inputs") {
    Pair pair;
    const Actor other = pair.subject;
    other.set("position", glm::vec3{0});
    const auto& spatial = pair.world.subsystem<Spatial>();
    const std::vector<std::pair<std::function<void()>, std::string>> deeds{
        {[&] { static_cast<void>(other.get<Extra>()); }, "read it with has, peek or value"},
        {[&] { other.call(Line{}); }, "use send"},
        {[&] { other.set("Extra.shown", 1); }, "send it Set"},
        {[&] { other.set_parent({}); }, "send it SetParent"},
        {[&] { pair.reader.set_parent(other); }, "keep both in one lane"},
        {[&] { static_cast<void>(other.peek(&Extra::secret)); }, ".published = true"},
        {[&] { static_cast<void>(other.value("Extra.secret")); }, ".published = true"},
        {[&] { static_cast<void>(other.value("position")); }, "Spatial::world_matrix"},
        {[&] { static_cast<void>(spatial.appearance(other)); }, "by a message"},
        {[&] { other.add<Health>(); }, "send it a message"},
        {[&] { other.remove<Extra>(); }, "send it a message"},
        {[&] { other.add_tag("red"); }, "send it a message"},
        {[&] { other.set_name("new"); }, "send it a message"}};
    std::vector<std::string> errors;
    const auto try_all = [&] {
        for (const auto& [deed, advice] : deeds) {
            errors.push_back(error_of(deed));
        }
    };
    extra(pair.reader).on_line = [&](const Line&) { try_all(); };
    pair.world.post(pair.reader, Line{});
    pair.act(pair.reader, try_all);

    REQUIRE(errors.size() == 2 * deeds.size());
    for (std::size_t index = 0; index < errors.size(); ++index) {
        CHECK_SAYS(errors[index], deeds[index % deeds.size()].second);
        CHECK_SAYS(errors[index], R"(is in the lane "subject")");
    }
}

TEST_CASE("between steps any actor can be touched, but none can move to another lane") {
    Pair pair;
    pair.subject.set("Extra.secret", 3);
    CHECK(pair.subject.peek(&Extra::secret) == 3);
    CHECK(pair.subject.call(Line{"now"}));
    CHECK_SAYS(error_of([&] { pair.subject.set_parent(pair.reader); }), "keep both in one lane");
}
