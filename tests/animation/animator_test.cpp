#include "support/play.hpp"

#include <troupe/behaviours/animator.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/model.hpp>
#include <troupe/behaviours/morph.hpp>
#include <troupe/behaviours/skin.hpp>

#include <cstdlib>

namespace {

using namespace troupe;

struct Garden : test::Play {
    Garden() : Play{R"({"troupe": 1, "actors": []})"} {
        setenv("XDG_CACHE_HOME", (path() / "cache").c_str(), 1);
        plant = world.spawn<Animator>({.name = "plant"});
        plant.get<Model>()->set_file(stalk);
    }

    [[nodiscard]] Animator& animator() const { return *plant.get<Animator>(); }

    AssetPath stalk{SCENES "/animation/stalk.gltf"};
    Actor plant;
};

constexpr auto tip = "/plant/root/low/middle/high/tip";

}  // namespace

TEST_CASE_FIXTURE(Garden, "a model that is loaded in code lists its clips and plays them") {
    CHECK(animator().clips() == std::vector<std::string>{"sway", "bow", "puff"});
    CHECK(at("/plant/stalk").get<Skin>()->joints.back() == at(tip));
    const Probe<ClipFinished> finished{plant};
    plant.send(PlayClip{.clip = "puff", .loop = false});
    steps(24);
    CHECK(at("/plant/stalk").get<Morph>()->weight() == doctest::Approx(1));
    steps(23);
    CHECK(finished.size() == 0);
    steps(1);
    CHECK(finished.size() == 1);
    CHECK(log.empty());
}

TEST_CASE_FIXTURE(Garden, "setting a clip that the model lacks throws and changes nothing") {
    animator().set_clip("bow");
    CHECK_THROWS_WITH_AS(animator().set_clip("run"),
                         R"(the model has no clip "run"; it has "sway", "bow", "puff")", Error);
    CHECK(animator().clip() == "bow");
}

TEST_CASE_FIXTURE(Garden, "an animator follows its model to another file") {
    animator().set_clip("bow");
    steps(1);
    const float bowed = position(tip).x;
    CHECK(bowed > 0.5F);
    std::filesystem::copy(stalk.path, path() / "twin.gltf");
    plant.get<Model>()->set_file({path() / "twin.gltf"});
    CHECK(position(tip).x == 0);
    steps(1);
    CHECK(position(tip).x == doctest::Approx(bowed).epsilon(0.02));

    plant.get<Model>()->set_file({write("plain.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")});
    steps(2);
    CHECK_SAYS(log, R"(/plant: Animator: the model has no clip "bow"; it has none)");
    CHECK(animator().enabled);
    CHECK(animator().clip().empty());
}

TEST_CASE_FIXTURE(Garden, "a node that is renamed is still animated") {
    steps(1);
    at("/plant/root").set_name("base");
    animator().set_clip("bow");
    steps(1);
    CHECK(position("/plant/base/low/middle/high/tip").x > 0.5F);
}
