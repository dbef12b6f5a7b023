#include "workshop.hpp"

#include <doctest/doctest.h>

using doctest::Contains;
using troupe::test::triangle_obj;
using troupe::test::Workshop;

namespace {

struct PuppetWorkshop : Workshop {
    PuppetWorkshop() { add_driver("puppet_driver"); }

    doctest::String refusal_to(const std::string& order) {
        return refusal(write(order + ".obj", triangle_obj)).c_str();
    }
};

}  // namespace

TEST_CASE_FIXTURE(PuppetWorkshop, "a new driver is picked up, and shares nodes with the others") {
    const std::string prefab = load(write("plain.obj", triangle_obj)).model.prefab;
    CHECK(doctest::String{prefab.c_str()} == Contains(R"("part": 0}, {"type": "Puppet"}])"));
}

TEST_CASE_FIXTURE(PuppetWorkshop, "without the graphics driver a model still has its nodes") {
    std::filesystem::create_symlink(settings.module_folders[0] / "troupe-import",
                                    path() / "modules/troupe-import");
    settings.module_folders.erase(settings.module_folders.begin());
    const troupe::ModelData model = load(write("plain.obj", triangle_obj)).model;
    CHECK(model.meshes.empty());
    CHECK(doctest::String{model.prefab.c_str()} == Contains(R"("name": "triangle")"));

    std::filesystem::remove(path() / "modules/drivers/puppet_driver.so");
    CHECK(refusal("plain.obj") == "no module folder holds an import driver in drivers/");
}

TEST_CASE_FIXTURE(PuppetWorkshop,
                  "a crash in the importer is an error, and the next import works") {
    CHECK(refusal_to("crash") == "the importer crashed (Aborted): last words");
    CHECK(load(write("plain.obj", triangle_obj)).model.meshes.size() == 1);
}

TEST_CASE_FIXTURE(PuppetWorkshop, "an importer that hangs is stopped at the time limit") {
    settings.limits.import_seconds = 0.5;
    CHECK(refusal_to("hang") == "it passed the limit of 0.5 s for one import");
    CHECK(refusal_to("hang_in_silence") == "it passed the limit of 0.5 s for one import");
}

TEST_CASE_FIXTURE(PuppetWorkshop, "an importer that swells is stopped at the memory limit") {
    settings.limits.import_bytes = 256 << 20;
    CHECK(refusal_to("swell") == "it passed the limit of 256 MiB for one import");
}

TEST_CASE_FIXTURE(PuppetWorkshop, "a driver's refusal comes back on one line") {
    CHECK(refusal_to("refuse") == "not on a Tuesday");
}

TEST_CASE_FIXTURE(PuppetWorkshop, "an answer that is missing or unsound is refused and not kept") {
    CHECK(refusal_to("leave") == Contains("it is not a baked model"));
    CHECK(refusal_to("spoil") == Contains("a triangle names a missing vertex"));
    CHECK(std::filesystem::is_empty(settings.cache_folder));
}

TEST_CASE_FIXTURE(PuppetWorkshop, "what a driver prints does not get into the model") {
    CHECK(load(write("chatter.obj", triangle_obj)).model.meshes.size() == 1);
}

TEST_CASE_FIXTURE(Workshop, "a driver for another version is refused") {
    add_driver("stale_driver");
    CHECK(doctest::String{refusal(write("plain.obj", triangle_obj)).c_str()} ==
          Contains("stale_driver.so was built for Troupe 0.0.1"));
}

TEST_CASE_FIXTURE(Workshop, "a driver that is not a library is named") {
    write("modules/drivers/notes.so", "to do");
    CHECK(doctest::String{refusal(write("plain.obj", triangle_obj)).c_str()} ==
          Contains("notes.so"));
}

TEST_CASE_FIXTURE(Workshop, "a missing importer is named") {
    settings.module_folders.erase(settings.module_folders.begin());
    CHECK(refusal(write("plain.obj", triangle_obj)) ==
          "no module folder holds the importer, troupe-import");
}

TEST_CASE_FIXTURE(Workshop, "what is not a model is an error that says why") {
    CHECK(refusal("absent.obj") == "there is no such file");
    CHECK(refusal("modules") == "it is not a file");
    CHECK(refusal(write("empty.dae", "")) == "the file is empty");
    CHECK(doctest::String{refusal(write("letter.txt", "Dear all, this is no model.")).c_str()} ==
          Contains("No suitable reader"));
}

TEST_CASE_FIXTURE(Workshop, "a model's name is only a name, whatever a shell would make of it") {
    const std::string name = "-é $(x) \"{}\" 100%41;.obj";
    CHECK(load(write(name, triangle_obj)).model.meshes.size() == 1);
}
