#include "assets/files.hpp"
#include "workshop.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <future>
#include <utility>

using troupe::assets::list_folder;
using troupe::test::picture_of;

namespace {

struct CachedCrate : troupe::test::Workshop {
    CachedCrate() {
        add_driver("puppet_driver");
        write_crate("map_Kd wood.ppm");
        write("wood.ppm", picture_of("abc"));
        imported_anew();
    }

    bool imported_anew() {
        baked = load("crate.obj");
        return std::exchange(token, baked.warnings.back()) != baked.warnings.back();
    }

    [[nodiscard]] int first_red() const { return baked.model.textures.at(0).pixels.at(0); }

    troupe::assets::BakedModel baked;
    std::string token;
};

}  // namespace

TEST_CASE_FIXTURE(CachedCrate, "a model is imported once, however its folder is spelled") {
    CHECK_FALSE(imported_anew());
    CHECK(load("modules/../crate.obj").warnings.back() == token);
    write("unrelated.txt", "hello");
    write("wood.ppm", picture_of("abc"));
    CHECK_FALSE(imported_anew());
}

TEST_CASE_FIXTURE(CachedCrate, "a texture that changes but keeps its size and time is noticed") {
    const auto time = std::filesystem::last_write_time(path() / "wood.ppm");
    std::filesystem::last_write_time(write("wood.ppm", picture_of("xbc")), time);
    CHECK(imported_anew());
    CHECK(first_red() == 'x');
    CHECK(list_folder(settings.cache_folder).size() == 1);
}

TEST_CASE_FIXTURE(CachedCrate, "a change in a file that Assimp opened rebuilds the entry") {
    write("crate.mtl", "newmtl wood\nKd 1 0 0\n");
    CHECK(imported_anew());
    CHECK(baked.model.textures.empty());
}

TEST_CASE_FIXTURE(CachedCrate, "a missing texture that turns up rebuilds the entry") {
    std::filesystem::remove(path() / "wood.ppm");
    CHECK(imported_anew());
    CHECK_FALSE(imported_anew());
    CHECK(baked.warnings.front().starts_with("the texture 'wood.ppm' is missing; "));

    write("WOOD.PPM", picture_of("ybc"));
    CHECK(imported_anew());
    CHECK(first_red() == 'y');
}

TEST_CASE_FIXTURE(CachedCrate, "a driver that is changed or removed rebuilds the entry") {
    const std::string driver = "modules/drivers/puppet_driver.so";
    write(driver, read(driver) + "rebuilt");
    CHECK(imported_anew());

    std::filesystem::remove(path() / driver);
    CHECK(load("crate.obj").warnings.empty());
}

TEST_CASE_FIXTURE(CachedCrate, "a damaged entry is rebuilt") {
    const std::filesystem::path entry = list_folder(settings.cache_folder).at(0);
    write(entry, read(entry).substr(0, 100));
    CHECK(imported_anew());
    CHECK(first_red() == 'a');
    CHECK_FALSE(imported_anew());
}

TEST_CASE_FIXTURE(CachedCrate, "a cache that cannot be written costs a warning and nothing more") {
    settings.cache_folder = write("a file", "") / "cache";
    baked = load("crate.obj");
    CHECK(first_red() == 'a');
    CHECK(doctest::String{baked.warnings.back().c_str()} == doctest::Contains("cannot be written"));
}

TEST_CASE_FIXTURE(CachedCrate, "imports that race leave one whole entry") {
    write("wood.ppm", picture_of("zbc"));
    std::vector<std::future<troupe::assets::BakedModel>> loads(4);
    for (auto& loading : loads) {
        loading = std::async(std::launch::async, [&] { return load("crate.obj"); });
    }
    std::vector<std::string> tokens;
    for (auto& loading : loads) {
        baked = loading.get();
        CHECK(first_red() == 'z');
        tokens.push_back(baked.warnings.back());
    }
    CHECK(list_folder(settings.cache_folder).size() == 1);
    CHECK(std::ranges::count(tokens, load("crate.obj").warnings.back()) > 0);
}

TEST_CASE_FIXTURE(CachedCrate, "a full cache loses the entry that was used longest ago") {
    namespace fs = std::filesystem;
    const fs::path crate = list_folder(settings.cache_folder).at(0);
    const auto left = [&](const std::string& name, int days, std::size_t size = 100'000) {
        fs::path file = write("cache/" + name, std::string(size, 'x'));
        fs::last_write_time(file, fs::file_time_type::clock::now() - std::chrono::days{days});
        return file;
    };
    const fs::path newer = left("00000000000000aa.baked", 2);
    const fs::path older = left("00000000000000bb.baked", 3);
    const fs::path abandoned = left(".troupe-0000abcc.part", 2);
    const fs::path being_written = left(".troupe-0000abdd.part", 0);
    const fs::path foreign = left("notes.baked", 9);
    fs::last_write_time(crate, fs::last_write_time(foreign));
    CHECK_FALSE(imported_anew());

    settings.cache_bytes = 150'000;
    (void)load(write("other.obj", troupe::test::triangle_obj));
    CHECK_FALSE(fs::exists(older));
    CHECK_FALSE(fs::exists(abandoned));
    for (const fs::path& kept : {crate, newer, being_written, foreign}) {
        CHECK(fs::exists(kept));
    }
}

TEST_CASE_FIXTURE(CachedCrate, "an entry that is larger than the whole cache is kept by itself") {
    settings.cache_bytes = 1;
    const std::string first = load(write("other.obj", troupe::test::triangle_obj)).warnings.back();
    CHECK(load("other.obj").warnings.back() == first);
    CHECK(list_folder(settings.cache_folder).size() == 1);
}
