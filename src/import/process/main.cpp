// The importer process. assets/importer_protocol.hpp says how it is run.

#include "assets/importer_protocol.hpp"
#include "os/this_process.hpp"
#include "process/bake.hpp"
#include "process/progress.hpp"

#include <troupe/ext/files.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <new>

namespace {

using troupe::assets::ImporterStatus;

ImporterStatus run(const std::vector<std::string>& arguments) {
    if (arguments.size() < 3) {
        std::fputs("usage: troupe-import SECONDS BYTES FILE [DRIVER...]\n", stderr);
        return ImporterStatus::wrong_usage;
    }
    constexpr auto out_of_memory = static_cast<int>(ImporterStatus::out_of_memory);
    troupe::os::limit_process(std::stoull(arguments[0]), std::stoull(arguments[1]), out_of_memory);
    // Assimp would catch bad_alloc, and report it as a fault in the file.
    std::set_new_handler([] { std::_Exit(out_of_memory); });
    troupe::import::report_progress_to(troupe::os::open_progress_stream());
    std::FILE* answer = troupe::os::take_standard_output();

    const std::filesystem::path file = troupe::ext::path_of(arguments[2]);
    std::vector<std::filesystem::path> drivers;
    std::transform(arguments.begin() + 3, arguments.end(), std::back_inserter(drivers),
                   troupe::ext::path_of);
    const std::string bytes = troupe::assets::encode(
        drivers.empty() ? troupe::import::bake_picture(file) : troupe::import::bake(file, drivers));
    if (answer == nullptr || std::fwrite(bytes.data(), 1, bytes.size(), answer) != bytes.size() ||
        std::fclose(answer) != 0) {
        throw std::runtime_error{"the importer cannot write its answer"};
    }
    return ImporterStatus::baked;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return static_cast<int>(run({argv + 1, argv + argc}));
    } catch (const std::exception& error) {
        std::string line = error.what();
        std::ranges::replace(line, '\n', ' ');
        std::fflush(stdout);
        std::fprintf(stderr, "\n%.2000s\n", line.c_str());
        return static_cast<int>(ImporterStatus::refused);
    }
}
