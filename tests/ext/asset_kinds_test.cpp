#include "support/play.hpp"

#include <troupe/app/run.hpp>
#include <troupe/core/probe.hpp>
#include <troupe/ext/asset_kind.hpp>
#include <troupe/scene/live_scene.hpp>

#include <doctest/doctest.h>

#include <atomic>
#include <thread>

namespace troupe::test {
namespace {

/// A file of this kind holds the name of another, whose text is the asset.
template <bool Bakes>
struct Poems : ext::AssetKind<std::string> {
    static void describe(SubsystemType<Poems>& type) { describe_kind(type.name("poems")); }

    [[nodiscard]] std::vector<std::string> endings() const override { return {".poem"}; }
    [[nodiscard]] std::string load(ext::AssetSource& source) const override {
        ++loads;
        thread = std::this_thread::get_id();
        if (source.read().empty()) {
            throw 0;  // NOLINT(hicpp-exception-baseclass)
        }
        return source.read(source.read());
    }
    [[nodiscard]] std::optional<std::string> bake(const std::string& text) const override {
        return Bakes ? std::optional{text} : std::nullopt;
    }
    [[nodiscard]] std::string load_baked(std::string_view bytes) const override {
        return "baked " + std::string{bytes};
    }

    mutable std::atomic<int> loads = 0;
    mutable std::atomic<std::thread::id> thread;
};

template <bool Bakes>
struct Reciter : Behaviour {
    static void describe(BehaviourType<Reciter>& type) {
        type.name("Reciter").template needs<Poems<Bakes>>().property("file", &Reciter::get_file,
                                                                     &Reciter::set_file);
    }

    [[nodiscard]] AssetPath get_file() const { return file; }
    void set_file(AssetPath wanted) {
        text =
            wanted.path.empty() ? nullptr : world().template subsystem<Poems<Bakes>>().get(wanted);
        file = std::move(wanted);
    }

    AssetPath file;
    std::shared_ptr<const std::string> text;
};

template <bool Bakes = false>
struct Recital : Play {
    Recital() : Play{"{}", registry()} {
        write("verses/first.txt", "roses");
        write("ode.poem", "verses/first.txt");
    }

    static Registry registry() { return stock_registry().add<Reciter<Bakes>>(); }
    [[nodiscard]] std::string text(std::string_view path = "/bard") const {
        return *at(path).template get<Reciter<Bakes>>()->text;
    }
    Poems<Bakes>& poems() { return world.template subsystem<Poems<Bakes>>(); }

    std::string scene = write("stage.json", R"({"actors": [
        {"name": "bard", "behaviours": [{"type": "Reciter", "file": "ode.poem"}]},
        {"name": "echo", "behaviours": [{"type": "Reciter", "file": "ode.poem"}]}]})")
                            .string();
};

template <bool Bakes>
std::string text_from_baked_folder() {
    Recital<Bakes> play;
    const ScratchFolder elsewhere;
    const std::string folder = (elsewhere.path() / "game").string();
    const std::array arguments{"troupe", "bake", play.scene.c_str(), "-o", folder.c_str()};
    REQUIRE(run(play.registry(), static_cast<int>(arguments.size()), arguments.data()) == 0);
    CHECK(std::filesystem::exists(folder + "/verses/first.txt") == !Bakes);
    std::filesystem::remove_all(play.path() / "verses");
    load_scene(play.world, folder + "/stage.json");
    return play.text();
}

}  // namespace

TEST_CASE("a module's asset is loaded once, shared, and freed when nothing uses it") {
    Recital play;
    load_scene(play.world, play.scene);
    CHECK(play.text() == "roses");
    CHECK(play.poems().loads == 1);
    const std::weak_ptr<const std::string> data = play.at("/echo").get<Reciter<false>>()->text;
    play.at("/bard").destroy();
    play.steps(700);
    CHECK(!data.expired());
    play.at("/echo").destroy();
    play.steps(700);
    CHECK(data.expired());
}

TEST_CASE("a fault in a module's asset is an error at the place that names it") {
    Recital play;
    play.write("ode.poem", "missing.txt");
    const std::vector<Fault> faults = check_scene(play.registry(), play.scene);
    REQUIRE(faults.size() == 2);
    CHECK(faults[0].line == 2);
    CHECK_SAYS(faults[0].message, "ode.poem: ");
    CHECK_SAYS(faults[0].message, "missing.txt");
}

TEST_CASE("a live scene watches every file that a module's asset has read") {
    Recital play;
    LiveScene scene{play.world, play.scene};
    scene.poll();
    play.write("verses/first.txt", "violets");
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
    while (!scene.poll() && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    CHECK(play.text() == "violets");
    CHECK(play.text("/echo") == "violets");
}

TEST_CASE("a region loads a module's assets on another thread") {
    Recital play;
    load_scene(play.world, play.write("land.json", R"({"actors": [{"name": "hero"},
        {"name": "hall", "behaviours": [{"type": "Region", "file": "stage.json",
                                         "target": "/hero", "radius": 5}]}]})")
                               .string());
    play.wait_for("/hall/bard");
    CHECK(play.text("/hall/bard") == "roses");
    CHECK(play.poems().loads == 1);
    CHECK(play.poems().thread.load() != std::this_thread::get_id());
}

TEST_CASE("a requested asset loads in the background, and the answer tells of a fault") {
    Recital play;
    const Actor asker = play.world.spawn();
    const Probe<AssetLoaded> answers{asker};
    const auto request = [&](const char* name) {
        const std::size_t before = answers.size();
        play.world.subsystem<Assets>().request({(play.path() / name).string()}, asker);
        while (answers.size() == before) {
            play.steps(1);
        }
        return answers.back().error;
    };
    CHECK(request("ode.poem").empty());
    CHECK(play.poems().thread.load() != std::this_thread::get_id());
    CHECK_SAYS(request("lost.poem"), "lost.poem");
}

TEST_CASE("a baked folder has a module's baked form, or else the files that its asset read") {
    CHECK(text_from_baked_folder<false>() == "roses");
    CHECK(text_from_baked_folder<true>() == "baked roses");
}

TEST_CASE("a module's asset can be checked by itself, and is not taken for a model") {
    Recital play;
    const std::string poem = (play.path() / "ode.poem").string();
    CHECK(check_scene(play.registry(), poem).empty());
    CHECK_THROWS_WITH(load_scene(play.world, poem), doctest::Contains("is an asset for @poems"));
    const std::vector<Fault> faults =
        check_scene(play.registry(), play.write("lost.poem", "nowhere.txt").string());
    REQUIRE(faults.size() == 1);
    CHECK_SAYS(faults[0].text(), "lost.poem");
    CHECK_SAYS(faults[0].text(), "nowhere.txt");
    CHECK_SAYS(check_scene(play.registry(), play.write("mute.poem", "").string()).at(0).text(),
               "mute.poem: an exception that is not a std::exception");
}

}  // namespace troupe::test
