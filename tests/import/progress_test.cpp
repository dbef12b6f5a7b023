#include "assets/progress_line.hpp"
#include "workshop.hpp"

#include <doctest/doctest.h>
#include <pty.h>
#include <unistd.h>

#include <array>
#include <future>
#include <memory>

using troupe::assets::ProgressLine;

namespace {

/// Two ends of a pipe, or of a terminal.
struct Channel {
    using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

    explicit Channel(bool terminal) {
        std::array<int, 2> ends{};
        REQUIRE((terminal ? openpty(&ends[0], &ends[1], nullptr, nullptr, nullptr)
                          : pipe(ends.data())) == 0);
        in.reset(fdopen(ends[0], "r"));
        out.reset(fdopen(ends[1], "w"));
    }

    [[nodiscard]] std::string line() const {
        std::array<char, 256> text{};
        return std::fgets(text.data(), text.size(), in.get()) != nullptr ? text.data() : "";
    }

    /// All that has been written, given that it has no '$'.
    [[nodiscard]] std::string all() const {
        std::fputc('$', out.get());
        std::fflush(out.get());
        std::string text;
        for (int letter = 0; (letter = std::fgetc(in.get())) != '$';) {
            text += static_cast<char>(letter);
        }
        return text;
    }

    File in{nullptr, std::fclose};
    File out{nullptr, std::fclose};
};

std::string shown_on(bool terminal, std::initializer_list<double> times) {
    setenv("TERM", "xterm", 1);
    const Channel channel{terminal};
    {
        ProgressLine line{channel.out.get(), "ship.dae"};
        for (const double seconds : times) {
            line.show(seconds, "40 reading");
        }
    }
    return channel.all();
}

}  // namespace

TEST_CASE("a quick import says nothing") {
    CHECK(shown_on(false, {0, 1.9}).empty());
    CHECK(shown_on(true, {0, 1.9}).empty());
}

TEST_CASE("a log gets a plain line of progress every few seconds") {
    CHECK(shown_on(false, {1, 2, 3, 7}) ==
          "importing ship.dae: 40% (reading), 2 s\nimporting ship.dae: 40% (reading), 7 s\n");
}

TEST_CASE("a terminal gets one line of progress, which is erased at the end") {
    CHECK(shown_on(true, {3}) == "\rimporting ship.dae: 40% (reading), 3 s\x1B[K\r\x1B[K");
}

TEST_CASE_FIXTURE(troupe::test::Workshop, "a long import says which stage it is in") {
    add_driver("puppet_driver");
    const Channel channel{false};
    settings.progress = channel.out.get();
    write("wait.obj", troupe::test::triangle_obj);
    auto loading = std::async(std::launch::async, [&] { return load("wait.obj"); });
    std::string line;
    for (int tries = 0; tries < 20 && line.find("puppet") == std::string::npos; ++tries) {
        line = channel.line();
    }
    write("go", "");
    CHECK(line.starts_with("importing wait.obj: "));
    CHECK(doctest::String{line.c_str()} == doctest::Contains("% (driver puppet_driver), "));
    CHECK(loading.get().model.meshes.size() == 1);
}
