#include "os/child_process.hpp"

#include <doctest/doctest.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

namespace troupe::test {

namespace {

os::ChildResult run_command(const std::vector<std::string>& command) {
    return os::run_child(command, std::chrono::seconds{20}, [](auto, std::string_view) {});
}

TEST_CASE("a child gets its arguments as they are, and its streams and status come back") {
    const os::ChildResult result = run_command(
        {"/bin/sh", "-c", R"(cat; printf '[%s]' "$@"; echo no >&2; exit 3)", "sh", "a \"b\"", ""});
    CHECK(result.output == "[a \"b\"][]");
    CHECK(result.errors == "no\n");
    CHECK(result.end == os::ChildResult::End::exited);
    CHECK(result.code == 3);
}

TEST_CASE("a child's output arrives in a program whose own streams are closed") {
    const int input = dup(STDIN_FILENO);
    const int output = dup(STDOUT_FILENO);
    close(STDIN_FILENO);
    close(STDOUT_FILENO);
    const os::ChildResult result = run_command({"/bin/echo", "yes"});
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    close(input);
    close(output);
    CHECK(result.output == "yes\n");
}

TEST_CASE("a child's output arrives in a program that ignores the end of its children") {
    const auto before = std::signal(SIGCHLD, SIG_IGN);
    const os::ChildResult result = run_command({"/bin/echo", "yes"});
    std::signal(SIGCHLD, before);
    CHECK(result.output == "yes\n");
    CHECK(result.end == os::ChildResult::End::exited);
    CHECK(result.code == 0);
}

TEST_CASE("a program that cannot be started is named") {
    CHECK_THROWS_WITH_AS(run_command({"/absent/program"}),
                         doctest::Contains("cannot start /absent/program: No such file"),
                         std::system_error);
}

}  // namespace

}  // namespace troupe::test
