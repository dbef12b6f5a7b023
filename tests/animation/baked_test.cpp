#include "assets/baked_model.hpp"

#include <doctest/doctest.h>

#include <functional>
#include <limits>

namespace {

using namespace troupe;
using namespace troupe::assets;
using Interpolation = AnimationTrack::Interpolation;

BakedModel example() {
    BakedModel baked;
    baked.model.skins = {{{{"../hip", glm::mat4x3{2}, {}}, {"../hip/knee", glm::mat4x3{1}, 0}}}};
    baked.model.animation = {.nodes = {"hip"},
                             .channels = {{0, AnimationChannel::Property::scale, {1, 1, 1}},
                                          {0, AnimationChannel::Property::weights, {0}}},
                             .clips = {{"walk",
                                        2,
                                        {{0, Interpolation::step, {0, 2}, {1, 2, 3, 4, 5, 6}},
                                         {1, Interpolation::cubic, {1}, {7, 8, 9}}}}}};
    return baked;
}

void check_refused(const char* reason, const std::function<void(ModelData&)>& spoil) {
    BakedModel baked = example();
    spoil(baked.model);
    CHECK_THROWS_WITH_AS((void)decode(encode(baked)), doctest::Contains(reason), BadBakedModel);
}

AnimationTrack& track(ModelData& model) {
    return model.animation.clips[0].tracks[0];
}

}  // namespace

TEST_CASE("baked clips and skins read back as they were written") {
    const ModelData model = decode(encode(example())).model;
    CHECK(model.skins.at(0).joints.at(0).inverse_bind == glm::mat4x3{2});
    CHECK(model.skins.at(0).joints.at(1).path == "../hip/knee");
    CHECK(model.skins.at(0).joints.at(1).parent == 0U);
    CHECK(model.animation.nodes == std::vector<std::string>{"hip"});
    CHECK(model.animation.channels.at(1).property == AnimationChannel::Property::weights);
    const AnimationClip& clip = model.animation.clips.at(0);
    CHECK(clip.name == "walk");
    CHECK(clip.seconds == 2);
    CHECK(clip.tracks.at(1).interpolation == Interpolation::cubic);
    CHECK(clip.tracks.at(1).values == std::vector<float>{7, 8, 9});
}

TEST_CASE("baked clips and skins that would be read out of bounds, or for ever, are refused") {
    check_refused("parent", [](ModelData& m) { m.skins[0].joints[0].parent = 1; });
    check_refused("parent", [](ModelData& m) { m.skins[0].joints[0].parent = 2; });
    check_refused("names a node", [](ModelData& m) { m.animation.channels[0].node = 1; });
    check_refused("as long as", [](ModelData& m) { m.animation.channels[0].rest.pop_back(); });
    check_refused("of its own", [](ModelData& m) { m.animation.clips[0].name.clear(); });
    check_refused("not a length", [](ModelData& m) { m.animation.clips[0].seconds = -1; });
    check_refused("out of order", [](ModelData& m) { track(m).channel = 2; });
    check_refused("out of order", [](ModelData& m) { m.animation.clips[0].tracks[1].channel = 0; });
    check_refused("do not match", [](ModelData& m) { track(m).values.pop_back(); });
    check_refused("do not match", [](ModelData& m) { track(m) = {}; });
    check_refused("interpolation", [](ModelData& m) { track(m).interpolation = Interpolation{3}; });
    check_refused("times fall", [](ModelData& m) { track(m).times[0] = 3; });
    check_refused("not finite", [](ModelData& m) {
        track(m).values[0] = std::numeric_limits<float>::infinity();
    });
}
