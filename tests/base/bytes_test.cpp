#include <troupe/ext/bytes.hpp>

#include <doctest/doctest.h>

#include <vector>

namespace troupe::test {

struct Sound {
    std::string name;
    std::optional<bool> loops;
    std::vector<std::uint16_t> samples;
    std::vector<Sound> layers;

    friend bool operator==(const Sound&, const Sound&) = default;
};

void transfer_fields(auto& stream, ext::MaybeConst<Sound> auto& sound) {
    stream(sound.name, sound.loops, sound.samples, sound.layers);
}

namespace {

using namespace std::string_literals;

TEST_CASE("numbers and text have the documented bytes, and are read back") {
    ext::ByteWriter out;
    out.plain<std::uint16_t>(0x0102).varint(300).text("hi").varint(UINT64_MAX);
    CHECK(out.bytes.starts_with("\x02\x01\xAC\x02\x02hi"));
    ext::ByteReader in{out.bytes};
    CHECK(in.plain<std::uint16_t>() == 0x0102);
    CHECK(in.varint32() == 300);
    CHECK(in.text() == "hi");
    CHECK_THROWS_AS(ext::ByteReader{in}.varint32(), ext::MalformedBytes);
    CHECK(in.varint() == UINT64_MAX);
    CHECK(in.done());
}

TEST_CASE("a struct is its listed fields in order") {
    const Sound sound{.name = "z", .loops = true, .samples = {7}, .layers = {}};
    CHECK(ext::ByteWriter{}(sound).bytes ==
          "\1\0\0\0\0\0\0\0z"
          "\1\1"
          "\1\0\0\0\0\0\0\0\7\0"
          "\0\0\0\0\0\0\0\0"s);
}

TEST_CASE("reading a struct replaces all that it held, and fails if any byte is missing") {
    const Sound layer{.name = "b", .loops = false, .samples = {1, 2}, .layers = {}};
    const Sound sound{.name = "a", .loops = {}, .samples = {}, .layers = {layer}};
    const std::string bytes = ext::ByteWriter{}(sound).bytes;
    Sound copy{.name = "old", .loops = true, .samples = {9}, .layers = {sound, sound}};
    ext::ByteReader{bytes}(copy);
    CHECK(copy == sound);
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        ext::ByteReader in{std::string_view{bytes}.substr(0, size)};
        CHECK_THROWS_WITH_AS(in(copy), "it ends early", ext::MalformedBytes);
    }
}

TEST_CASE("a huge count and an endless varint are refused") {
    const std::string bytes(16, '\xFF');
    CHECK_THROWS_AS(ext::ByteReader{bytes}.read<std::vector<float>>(), ext::MalformedBytes);
    CHECK_THROWS_AS(ext::ByteReader{bytes}.read<std::vector<Sound>>(), ext::MalformedBytes);
    CHECK_THROWS_WITH(ext::ByteReader{bytes}.varint(), "a number is too long");
}

}  // namespace

}  // namespace troupe::test
