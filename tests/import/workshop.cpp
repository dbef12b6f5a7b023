#include "workshop.hpp"

#include <troupe/core/error.hpp>

#include <doctest/doctest.h>

namespace troupe::test {
namespace {

std::filesystem::path suite_folder() {
    return std::filesystem::canonical("/proc/self/exe").parent_path();
}

}  // namespace

Workshop::Workshop()
    : settings{.module_folders = {suite_folder() / "../../src/modules", path() / "modules"},
               .cache_folder = path() / "cache"} {
    std::filesystem::create_directories(path() / "modules/drivers");
    std::filesystem::create_directories(settings.cache_folder);
}

void Workshop::add_driver(const std::string& name) {
    std::filesystem::copy(suite_folder() / (name + ".so"), path() / "modules/drivers");
}

void Workshop::write_crate(std::string_view material) {
    write("crate.obj",
          "mtllib crate.mtl\no crate\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
          "usemtl wood\nf 1/1 2/2 3/3\n");
    write("crate.mtl", "newmtl wood\n" + std::string{material} + "\n");
}

assets::BakedModel Workshop::load(const std::filesystem::path& name) const {
    return assets::load_model(path() / name, settings);
}

std::string Workshop::refusal(const std::filesystem::path& name) const {
    try {
        (void)load(name);
    } catch (const Error& error) {
        const std::string text = error.what();
        const std::string opening = "cannot import " + (path() / name).string() + ": ";
        REQUIRE(text.substr(0, opening.size()) == opening);
        return text.substr(opening.size());
    }
    FAIL("it loaded");
    return {};
}

std::string picture_of(std::string_view pixels) {
    return "P6 1 " + std::to_string(pixels.size() / 3) + " 255\n" + std::string{pixels};
}

}  // namespace troupe::test
