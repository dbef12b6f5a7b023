// The importer process. assets/importer_protocol.hpp says how it is run.

#include "assets/importer_protocol.hpp"
#include "process/bake.hpp"
#include "process/process.hpp"
#include "process/progress.hpp"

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
    troupe::import::limit_process(std::stoull(arguments[0]), std::stoull(arguments[1]));
    // Assimp would catch bad_alloc, and report it as a fault in the file.
    std::set_new_handler([] { std::_Exit(static_cast<int>(ImporterStatus::out_of_memory)); });
    troupe::import::report_progress_to(troupe::import::open_progress());
    std::FILE* answer = troupe::import::take_standard_output();

    const std::vector<std::filesystem::path> drivers{arguments.begin() + 3, arguments.end()};
    const std::string bytes =
        troupe::assets::encode(drivers.empty() ? troupe::import::bake_picture(arguments[2])
                                               : troupe::import::bake(arguments[2], drivers));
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
