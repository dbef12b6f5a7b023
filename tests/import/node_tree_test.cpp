#include "import/model/names.hpp"
#include "import/model/pose.hpp"

#include <doctest/doctest.h>

#include <random>

using troupe::import::decompose;
using troupe::import::Pose;
using troupe::import::SiblingNames;
using Names = std::vector<std::string>;

TEST_CASE("a node's name loses what a path could not spell") {
    CHECK(SiblingNames{}.claim({"a/b", "rig:hip", "@xr", ".", "..", "gun#12", "two\nlines", ""}) ==
          Names{"a_b", "rig_hip", "_xr", "_", "_.", "gun_12", "two_lines", "node"});
    CHECK(SiblingNames{}.claim({"caf\xE9"}) == Names{"caf\uFFFD"});
}

TEST_CASE("a name that a path can spell is kept") {
    const Names fine{"Cube.001", "me@home", "C#", "#1 fan", "42", "❤ left hand"};
    CHECK(SiblingNames{}.claim(fine) == fine);
}

TEST_CASE("repeated names are numbered, and never take a name that the artist gave") {
    SiblingNames names;
    CHECK(names.claim({"leg", "leg", "leg_2", "a/b", "a_b", "", ""}) ==
          Names{"leg", "leg_3", "leg_2", "a_b_2", "a_b", "node", "node_2"});
    CHECK(names.claim({"leg"}) == Names{"leg_4"});
}

TEST_CASE("a mirror on one axis stays a scale on that axis") {
    const Pose pose = decompose(glm::dmat4{glm::dmat3{2, 0, 0, 0, -3, 0, 0, 0, 0}});
    CHECK(pose.scale == glm::vec3{2, -3, 0});
    CHECK(pose.rotation == Pose{}.rotation);
    CHECK(pose.shear == Pose{}.shear);
}

TEST_CASE("any matrix is the product of its parts, sheared, mirrored or singular") {
    std::mt19937 random{1};
    for (int round = 0; round < 2000; ++round) {
        glm::mat3 linear;
        for (int i = 0; i < 9; ++i) {
            linear[i / 3][i % 3] = static_cast<float>(random() % 3) - 1;
        }
        const Pose pose = decompose(glm::dmat4{linear});
        const glm::mat3 scale{pose.scale.x, 0, 0, 0, pose.scale.y, 0, 0, 0, pose.scale.z};
        const glm::mat3 error = glm::mat3_cast(pose.rotation) * scale * pose.shear - linear;
        REQUIRE(glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) < 1e-4F);
    }
}
