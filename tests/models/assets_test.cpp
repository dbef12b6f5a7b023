#include <troupe/assets/assets.hpp>
#include <troupe/core/module.hpp>

#include "studio.hpp"

#include <doctest/doctest.h>

#include <future>

using namespace troupe;
using doctest::Contains;
using test::Studio;

TEST_CASE_FIXTURE(Studio, "a world loads a model once, however it is spelled and whoever asks") {
    auto& assets = world.subsystem<Assets>();
    std::vector<std::future<std::shared_ptr<const ModelData>>> loads(4);
    for (auto& loading : loads) {
        loading = std::async(std::launch::async, [&] { return assets.model(lamp); });
    }
    const auto model = assets.model({path() / "models/../models/./lamp.obj"});
    CHECK(model->top_nodes == std::vector<std::string>{"foot", "shade"});
    for (auto& loading : loads) {
        CHECK(loading.get() == model);
    }
    CHECK(assets.model(stool) != model);
}

TEST_CASE_FIXTURE(Studio, "a loaded model is kept in the user's cache folder") {
    (void)world.subsystem<Assets>().model(lamp);
    CHECK_FALSE(std::filesystem::is_empty(path() / "cache/troupe/models"));
}

TEST_CASE_FIXTURE(Studio, "a model that failed to load can be asked for again") {
    const AssetPath later{path() / "later.obj"};
    CHECK_THROWS_WITH_AS((void)world.subsystem<Assets>().model(later),
                         Contains("later.obj: there is no such file"), Error);
    write("later.obj", read(lamp.path));
    CHECK(world.subsystem<Assets>().model(later)->meshes.size() == 2);
}

TEST_CASE_FIXTURE(Studio, "a model's warning is logged once, and on the stepping thread") {
    auto& assets = world.subsystem<Assets>();
    const AssetPath wire{write("wire.obj", "mtllib gone.mtl\n" + read(lamp.path))};
    SUBCASE("at once if that thread asked") {
        (void)assets.model(wire);
    }
    SUBCASE("in the next step if another did") {
        std::async(std::launch::async, [&] { return assets.model(wire); }).get();
        CHECK(log.empty());
        world.step();
    }
    REQUIRE(log.size() == 1);
    CHECK(log[0].starts_with(wire.path + ": warning: the materials in 'gone.mtl' are missing"));
    (void)assets.model(wire);
    world.step();
    CHECK(world.statistics().warnings == 1);
}

TEST_CASE_FIXTURE(Studio, "a world's limits hold for its imports") {
    World hasty{stock_registry(), {.limits = {.import_seconds = 0}}};
    CHECK_THROWS_WITH((void)hasty.subsystem<Assets>().model(lamp), Contains("the limit of 0 s"));
}

TEST_CASE_FIXTURE(Studio, "drivers are looked for under the folders that modules came from") {
    write("mods/drivers/notes.so", "not a library");
    Registry registry = stock_registry();
    load_modules(registry, {path() / "mods"});
    World modded{registry};
    CHECK_THROWS_WITH((void)modded.subsystem<Assets>().model(lamp), Contains("drivers/notes.so"));
    CHECK(world.subsystem<Assets>().model(lamp)->meshes.size() == 2);
}

TEST_CASE_FIXTURE(Studio, "a picture is decoded once, top row first, and cached") {
    const AssetPath flag{write("flag.ppm", "P6 1 2 255\nabcdef")};
    const auto texture = world.subsystem<Assets>().texture(flag);
    CHECK(texture->height == 2);
    CHECK(std::string{texture->pixels.begin(), texture->pixels.end()} == "abc\377def\377");
    CHECK_FALSE(texture->high_range);
    CHECK(world.subsystem<Assets>().texture(flag) == texture);

    World hasty{stock_registry(), {.limits = {.import_seconds = 0}}};
    CHECK(hasty.subsystem<Assets>().texture(flag)->pixels == texture->pixels);
}

TEST_CASE_FIXTURE(Studio, "a Radiance picture keeps its bytes") {
    const std::string pixels = "\xC8\x40\x01\x8C\x03\x10\xFF\x70";
    const auto sky = world.subsystem<Assets>().texture(
        {write("sky.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n" + pixels)});
    CHECK(sky->high_range);
    CHECK(std::string{sky->pixels.begin(), sky->pixels.end()} == pixels);
}

TEST_CASE_FIXTURE(Studio, "what is not a picture is an error with the file and the cause") {
    (void)world.subsystem<Assets>().model(lamp);
    CHECK_THROWS_WITH_AS((void)world.subsystem<Assets>().texture(lamp),
                         Contains("lamp.obj: it is not a valid PNG"), Error);
}

TEST_CASE_FIXTURE(Studio, "a model is freed once nothing uses it, and is read again if asked for") {
    auto& assets = world.subsystem<Assets>();
    const std::shared_ptr<const ModelData> used = assets.model(stool);
    const std::weak_ptr<const ModelData> unused = assets.model(lamp);
    world.step();
    CHECK_FALSE(unused.expired());
    for (int step = 0; step < 700; ++step) {
        world.step();
    }
    CHECK(unused.expired());
    CHECK(assets.model(stool) == used);
    CHECK(assets.model(lamp)->meshes.size() == 2);
}
