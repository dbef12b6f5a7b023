#include "pictures.hpp"

#include <troupe/ext/files.hpp>

#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vector_relational.hpp>

#include <fstream>

namespace troupe::benchmark {
namespace {

std::vector<glm::ivec3> read_pixels(const std::filesystem::path& file) {
    const std::string bytes = ext::try_read_file(file).value_or("");
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
    std::vector<glm::ivec3> pixels;
    // The header is one line.
    for (std::size_t at = bytes.find('\n') + 1; at + 3 <= bytes.size(); at += 3) {
        pixels.emplace_back(byte(at), byte(at + 1), byte(at + 2));
    }
    return pixels;
}

}  // namespace

void write_picture(const Picture& picture, const std::filesystem::path& file) {
    std::ofstream out{file, std::ios::binary};
    out << "P6 " << picture.size.x << ' ' << picture.size.y << " 255\n";
    for (const glm::u8vec4 pixel : picture.pixels) {
        out.write(reinterpret_cast<const char*>(&pixel.r), 3);
    }
    if (!out.flush()) {
        throw std::runtime_error{"cannot write " + ext::name_of(file)};
    }
}

double percent_different(const std::filesystem::path& one, const std::filesystem::path& other) {
    const std::vector<glm::ivec3> first = read_pixels(one);
    const std::vector<glm::ivec3> second = read_pixels(other);
    double covered = 0;
    double different = 0;
    for (std::size_t at = 0; at < first.size(); ++at) {
        const glm::ivec3 difference = glm::abs(first[at] - second.at(at));
        covered += first[at] + second[at] != glm::ivec3{0} ? 1 : 0;
        different += glm::any(glm::greaterThan(difference, glm::ivec3{2})) ? 1 : 0;
    }
    // Two empty pictures prove nothing.
    return covered > 0 ? 100 * different / covered : 100;
}

}  // namespace troupe::benchmark
