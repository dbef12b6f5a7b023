#pragma once

#include <troupe/ext/files.hpp>

#include <filesystem>
#include <fstream>
#include <random>
#include <stdexcept>
#include <string>

namespace troupe::benchmark {

/// A file that `write(stream)` fills, and that is deleted when this object is destroyed.
class TemporaryFile {
public:
    template <class Write>
    explicit TemporaryFile(Write write, const char* ending = ".json") {
        path_ += ending;
        std::ofstream out{path_};
        write(out);
        if (!out.flush()) {
            remove();
            throw std::runtime_error{"cannot write " + path()};
        }
    }
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() { remove(); }

    [[nodiscard]] std::string path() const { return ext::name_of(path_); }

private:
    void remove() const {
        std::error_code ignored;
        std::filesystem::remove(path_, ignored);
    }

    std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                  ("troupe-bench-" + std::to_string(std::random_device{}()));
};

}  // namespace troupe::benchmark
