#include "scratch_folder.hpp"

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <stdexcept>

namespace troupe::test {

ScratchFolder::ScratchFolder() {
    std::string pattern = (std::filesystem::temp_directory_path() / "troupe-test-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) {
        throw std::runtime_error{"cannot make " + pattern};
    }
    path_ = std::filesystem::canonical(pattern);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(const std::filesystem::path& name,
                                           std::string_view bytes) {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream out{file, std::ios::binary};
    if (!(out << bytes).flush()) {
        throw std::runtime_error{"cannot write " + file.string()};
    }
    return file;
}

std::string ScratchFolder::read(const std::filesystem::path& name) const {
    std::ifstream in{path_ / name, std::ios::binary};
    if (!in) {
        throw std::runtime_error{"cannot read " + (path_ / name).string()};
    }
    return {std::istreambuf_iterator<char>{in}, {}};
}

}  // namespace troupe::test
