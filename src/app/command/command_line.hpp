#pragma once

#include <troupe/net/options.hpp>

#include <glm/vec2.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace troupe::app {

enum class Status : std::uint8_t { success = 0, failure = 1, wrong_usage = 2 };

enum class XrChoice : std::uint8_t { off, simulator, openxr, automatic };

/// An empty file name means that the option was not given.
struct RunOptions {
    std::string file{};
    bool headless = false;
    bool watch = false;
    bool force = false;
    bool no_compare = false;
    std::optional<std::uint64_t> steps{};
    std::optional<std::uint64_t> threads{};
    std::optional<std::uint64_t> seed{};
    std::string input{};
    std::string record{};
    std::string trace{};
    std::string profile{};
    std::string dump{};
    std::string screenshot{};
    std::string save{};
    std::string audio_out{};
    glm::ivec2 size{1280, 720};
    std::optional<XrChoice> xr{};
    std::optional<NetOptions> host{};
    std::optional<NetOptions> join{};
    bool open = false;
    bool spectate = false;
    bool allow_network = false;
    bool voice = false;

    [[nodiscard]] bool is_shared() const { return host || join || allow_network; }
};

struct EditOptions {
    std::string file{};
    std::string input{};
    /// Extra folders to search for the editor.
    std::vector<std::string> module_folders{};
};

struct CheckOptions {
    std::vector<std::string> files{};
};

struct ExplainOptions {
    std::string file{};
    std::string path{};
};

struct BakeOptions {
    std::string file{};
    std::string folder{};
};

struct SchemaOptions {
    /// May be empty.
    std::string file{};
    bool lua = false;
};

struct NewOptions {
    bool lua = false;
    std::string folder{};
};

struct Command {
    std::variant<RunOptions, EditOptions, CheckOptions, ExplainOptions, BakeOptions, SchemaOptions,
                 NewOptions>
        verb{};
    std::vector<std::string> module_folders{};
};

/// Returns an exit status instead of a command after printing the help or a usage error.
[[nodiscard]] std::variant<Command, Status> parse_command_line(int argc, const char* const* argv);

}  // namespace troupe::app
