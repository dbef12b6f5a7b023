#include "support/scratch_folder.hpp"

#include <troupe/ext/files.hpp>

#include <doctest/doctest.h>
#include <sys/stat.h>

#include <future>

namespace troupe::test {

namespace {

TEST_CASE_FIXTURE(ScratchFolder, "a file is read whole, or up to a limit") {
    const std::string bytes{"a\r\n\0b", 5};
    const auto file = write("file", bytes);
    CHECK(ext::read_file(file) == bytes);
    CHECK(ext::read_file(file, {.max_bytes = 2}) == "a\r");
    CHECK(ext::read_file(file, {.max_bytes = 0}).empty());
    CHECK(ext::try_read_file(file, {.max_bytes = 9}) == bytes);
    CHECK(ext::try_read_file(write("empty", "")) == "");
}

TEST_CASE_FIXTURE(ScratchFolder, "a file that cannot be read is named, with the cause") {
    CHECK_THROWS_WITH_AS(static_cast<void>(ext::read_file(path() / "absent")),
                         doctest::Contains("absent: No such file"), ext::FileError);
    CHECK_FALSE(ext::try_read_file(path() / "absent"));
    CHECK_FALSE(ext::try_read_file(path()));
    CHECK_FALSE(ext::try_read_file(path(), {.allow_pipes = true}));
}

TEST_CASE_FIXTURE(ScratchFolder, "a pipe is read to its end, but only if pipes are allowed") {
    const auto pipe = path() / "pipe";
    REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
    CHECK_FALSE(ext::try_read_file(pipe));
    const std::string bytes(200'000, 'x');
    auto writing = std::async(std::launch::async, [&] { ext::replace_file(pipe, bytes); });
    CHECK(ext::read_file(pipe, {.allow_pipes = true}) == bytes);
    writing.get();
}

TEST_CASE("a name passes through a path unchanged, even with a stray byte") {
    CHECK(ext::path_of("é/🎭.json").filename() == std::filesystem::path{u8"🎭.json"});
    for (const std::string name : {"é/🎭.json", "/a/\xFF", ""}) {
        CHECK(ext::name_of(ext::path_of(name)) == name);
    }
}

}  // namespace

}  // namespace troupe::test
