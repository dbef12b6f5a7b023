#include "core/modules/shared_types.hpp"
#include "support/scratch_folder.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <optional>

namespace troupe::test {
namespace {

namespace fs = std::filesystem;
using doctest::Contains;
using Names = std::vector<std::string>;

Names behaviours_in(const Registry& registry) {
    Names names;
    for (const auto* type : registry.behaviours()) {
        if (!type->subsystem) {
            names.push_back(type->name);
        }
    }
    return names;
}

struct ModuleFolder : ScratchFolder {
    void offer(const std::string& built, const std::string& name = {}) const {
        fs::create_symlink(fs::path{TEST_MODULES} / built, path() / (name.empty() ? built : name));
    }
    Names load() { return load_modules(registry, {path().string()}); }

    Registry registry;
};

class PathVariable {
public:
    explicit PathVariable(const char* value) {
        if (const char* old = std::getenv(name)) {
            old_ = old;
        }
        setenv(name, value, 1);
    }
    ~PathVariable() { old_ ? setenv(name, old_->c_str(), 1) : unsetenv(name); }

private:
    static constexpr const char* name = "TROUPE_MODULE_PATH";
    std::optional<std::string> old_;
};

TEST_CASE_FIXTURE(ModuleFolder, "a module's types are the program's types of the same name") {
    offer("house.so");
    write("README.txt", "not a library");
    CHECK(load().empty());
    World world{registry};
    const Actor door = world.spawn<Door>();
    door.get<Door>()->number = 11;
    Knock knock;
    CHECK(door.call(knock));
    CHECK(knock.answer == 11);
    CHECK(behaviours_in(Registry{registry}.add<Door>()) == Names{"Door"});
}

TEST_CASE_FIXTURE(ModuleFolder, "a module can be loaded again, and into a second registry") {
    offer("house.so");
    load();
    load();
    Registry second;
    load_modules(second, {path().string()});
    CHECK(behaviours_in(registry) == Names{"Door"});
    CHECK(behaviours_in(second) == Names{"Door"});
}

TEST_CASE_FIXTURE(ModuleFolder, "a module that the program links can be loaded too") {
    offer("liblinked.so");
    CHECK(load().empty());
    CHECK(behaviours_in(registry) == Names{"Bell"});
}

TEST_CASE_FIXTURE(ModuleFolder, "a module for another version is refused without being called") {
    offer("house.so");
    offer("outdated.so");
    CHECK_THROWS_WITH_AS(load(), Contains("outdated.so was built for Troupe 0.0.1"), Error);
    CHECK_THROWS_WITH_AS(load(), Contains(TROUPE_VERSION), Error);
    CHECK(behaviours_in(registry).empty());
}

TEST_CASE_FIXTURE(ModuleFolder, "two modules cannot give one name to different types") {
    offer("house.so");
    offer("rival.so");
    CHECK_THROWS_WITH_AS(load(), Contains("rival.so"), Error);
}

TEST_CASE_FIXTURE(ModuleFolder, "of two modules with one file name, the first folder's is loaded") {
    const ModuleFolder later;
    offer("house.so");
    later.offer("outdated.so", "house.so");
    load_modules(registry, {path().string(), later.path().string()});
    CHECK(behaviours_in(registry) == Names{"Door"});
}

TEST_CASE_FIXTURE(ModuleFolder, "a module whose library is missing is left out with a warning") {
    offer("house.so");
    offer("liblinked.so");
    std::string bytes = read("house.so");
    const std::string_view absent = "libtroupe-gone";
    bytes.replace(bytes.find("libtroupe-core"), absent.size(), absent);
    fs::remove(path() / "house.so");
    write("house.so", bytes);

    const Names warnings = load();
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].c_str() == Contains("libtroupe-gone"));
    CHECK(behaviours_in(registry) == Names{"Bell"});
}

TEST_CASE_FIXTURE(ModuleFolder, "a library that is not a module is left out with a warning") {
    offer("plain.so");
    const Names warnings = load();
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].c_str() == Contains("TROUPE_MODULE"));
}

TEST_CASE_FIXTURE(ModuleFolder, "a damaged module and a missing folder are errors") {
    write("damaged.so", "not a library");
    CHECK_THROWS_WITH_AS(load(), Contains("damaged.so"), Error);
    CHECK_THROWS_WITH_AS(load_modules(registry, {(path() / "absent").string()}), Contains("absent"),
                         Error);
}

TEST_CASE("the module path is the given folders, the variable's, and then Troupe's own") {
    const PathVariable variable{":one::two:"};
    Names path = module_path({"given"});
    REQUIRE(path.size() == 4);
    CHECK(fs::equivalent(path.back(), fs::path{TEST_MODULES} / "../../../src/modules"));
    path.pop_back();
    CHECK(path == Names{"given", "one", "two"});
}

}  // namespace

TEST_CASE("TROUPE_USE adds the types of a module that the program links") {
    Registry registry;
    TROUPE_USE(linked, registry);
    CHECK(behaviours_in(registry) == Names{"Bell"});
}

}  // namespace troupe::test
