// A driver that does what the model's name says. It also leaves a random warning, by which a test
// tells a new import from a cached one.

#include "drivers/driver.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <random>
#include <stdexcept>

TROUPE_DRIVER(job) {
    const std::string order = job.file.stem();
    if (order == "crash") {
        std::fputs("last words\n", stderr);
        std::abort();
    }
    if (order == "hang_in_silence") {
        closefrom(0);
    }
    if (order.starts_with("hang")) {
        pause();
    }
    while (order == "wait" && !std::filesystem::exists(job.file.parent_path() / "go")) {
        usleep(10'000);
    }
    if (order == "swell") {
        job.model.prefab.reserve(std::size_t{1} << 30U);
    }
    if (order == "refuse") {
        throw std::runtime_error{"not on\na Tuesday"};
    }
    if (order == "leave") {
        std::_Exit(0);
    }
    if (order == "chatter") {
        std::puts(std::string(1 << 20, 'x').c_str());
    }
    if (order == "spoil") {
        job.model.meshes.push_back({.vertices = {}, .indices = {0, 1, 2}});
    }
    job.tree.nodes().back().behaviours.emplace_back(R"({"type": "Puppet"})");
    std::random_device random;
    job.warnings.push_back(std::to_string(random()) + std::to_string(random()));
}
