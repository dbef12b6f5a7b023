#include "document/disk.hpp"

#include <troupe/core/error.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>

namespace troupe::editor {
namespace {

namespace fs = std::filesystem;

struct Close {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, Close>;

void check(bool succeeded) {
    if (!succeeded) {
        throw std::system_error{errno, std::generic_category()};
    }
}

/// Follows a link that leads nowhere yet, too.
fs::path target_of(const fs::path& file) {
    constexpr int most_links = 40;
    fs::path target = fs::absolute(file);
    for (int links = 0; links < most_links && fs::is_symlink(target); ++links) {
        target = target.parent_path() / fs::read_symlink(target);
    }
    return fs::weakly_canonical(target);
}

void write_whole(const fs::path& file, const struct stat* like, std::string_view bytes,
                 Flush flush) {
    const Stream out{std::fopen(file.c_str(), "wbxe")};
    check(out != nullptr);
    if (like != nullptr) {
        // Some file systems have no owners or permissions.
        [[maybe_unused]] const int owned = ::fchown(fileno(out.get()), like->st_uid, like->st_gid);
        ::fchmod(fileno(out.get()), like->st_mode & 0777U);
    }
    check(std::fwrite(bytes.data(), 1, bytes.size(), out.get()) == bytes.size());
    check(std::fflush(out.get()) == 0);
    check(flush == Flush::no || ::fsync(fileno(out.get())) == 0);
}

}  // namespace

std::optional<std::string> read_file(const fs::path& file) {
    try {
        if (!fs::exists(file)) {
            return std::nullopt;
        }
        std::string bytes(fs::file_size(file), '\0');
        const Stream in{std::fopen(file.c_str(), "rbe")};
        check(in != nullptr);
        bytes.resize(std::fread(bytes.data(), 1, bytes.size(), in.get()));
        check(std::ferror(in.get()) == 0);
        return bytes;
    } catch (const std::system_error& error) {
        throw Error{fmt::format("cannot read {}: {}", file.string(), error.code().message())};
    }
}

void replace_file(const fs::path& file, std::string_view bytes, Flush flush) {
    fs::path part;
    try {
        const fs::path target = target_of(file);
        struct stat old = {};
        const bool exists = ::stat(target.c_str(), &old) == 0;
        // Renaming would get past a file's being read-only.
        check(!exists || ::access(target.c_str(), W_OK) == 0);
        part = target.parent_path() / fmt::format(".troupe-edit-{}.part", ::getpid());
        ::unlink(part.c_str());
        write_whole(part, exists ? &old : nullptr, bytes, flush);
        fs::rename(part, target);
    } catch (const std::system_error& error) {
        ::unlink(part.c_str());
        throw Error{fmt::format("cannot write {}: {}", file.string(), error.code().message())};
    }
}

std::string stamp_of(const fs::path& file) {
    struct stat now = {};
    if (::stat(file.c_str(), &now) != 0) {
        return {};
    }
    return fmt::format("{} {} {} {}", now.st_ino, now.st_size, now.st_ctim.tv_sec,
                       now.st_ctim.tv_nsec);
}

fs::path recovery_file_of(const fs::path& file) {
    fs::path folder;
    if (const char* state = std::getenv("XDG_STATE_HOME"); state != nullptr && state[0] == '/') {
        folder = state;
    } else if (const char* home = std::getenv("HOME"); home != nullptr && home[0] == '/') {
        folder = fs::path{home} / ".local/state";
    } else {
        return {};
    }
    const fs::path target = target_of(file);
    return folder / "troupe/recovery" /
           fmt::format("{:.40}-{:016x}.json", target.stem().string(),
                       std::hash<std::string>{}(target.string()));
}

}  // namespace troupe::editor
