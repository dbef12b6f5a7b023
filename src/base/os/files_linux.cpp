#include <troupe/ext/files.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <random>

namespace troupe::ext {
namespace {

namespace fs = std::filesystem;

void check(bool succeeded) {
    if (!succeeded) {
        throw std::system_error{errno, std::generic_category()};
    }
}

class Descriptor {
public:
    Descriptor(const fs::path& path, int flags)
        : number_{::open(path.c_str(), flags | O_CLOEXEC, 0666)} {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number_ >= 0) {
            ::close(number_);
        }
    }

    [[nodiscard]] int number() const { return number_; }

    void write(std::string_view bytes) const {
        check(number_ >= 0);
        while (!bytes.empty()) {
            const ssize_t written = ::write(number_, bytes.data(), bytes.size());
            check(written >= 0 || errno == EINTR);
            bytes.remove_prefix(written > 0 ? static_cast<std::size_t>(written) : 0);
        }
    }

    /// Reads to the end, or up to `most` bytes. The file may be longer than `expected`: it may have
    /// grown, and pipes and the files in /proc have no size.
    [[nodiscard]] std::string read(std::uint64_t expected, std::uint64_t most) const {
        check(number_ >= 0);
        // The spare byte lets the loop detect the end of the file without growing the string.
        std::string bytes(std::min(expected + 1, most), '\0');
        std::size_t filled = 0;
        for (ssize_t count = -1; count != 0 && filled < most;) {
            if (filled == bytes.size()) {
                bytes.resize(std::min<std::uint64_t>((2 * filled) + BUFSIZ, most));
            }
            count = ::read(number_, bytes.data() + filled, bytes.size() - filled);
            check(count >= 0 || errno == EINTR);
            filled += count > 0 ? static_cast<std::size_t>(count) : 0;
        }
        bytes.resize(filled);
        return bytes;
    }

private:
    int number_;
};

/// Writes the bytes to a file that is open.
using Fill = std::function<void(const Descriptor& out, const fs::path& name)>;

void replace_plain(const fs::path& path, const struct stat* old, const Fill& fill, Flush flush) {
    // Check write access, because a rename would replace even a read-only file.
    check(old == nullptr || ::access(path.c_str(), W_OK) == 0);
    const fs::path temporary =
        path.parent_path() / fmt::format(".troupe-{:08x}.part", std::random_device{}());
    const Descriptor out{temporary, O_WRONLY | O_CREAT | O_EXCL};
    check(out.number() >= 0);
    try {
        fill(out, temporary);
        if (old != nullptr) {
            // Some file systems have no owners or permissions.
            [[maybe_unused]] const int owned = ::fchown(out.number(), old->st_uid, old->st_gid);
            ::fchmod(out.number(), old->st_mode & 0777U);
        }
        check(flush == Flush::no || ::fsync(out.number()) == 0);
        check(::rename(temporary.c_str(), path.c_str()) == 0);
    } catch (...) {
        ::unlink(temporary.c_str());
        throw;
    }
    if (flush == Flush::yes) {
        // Failure is ignored: the file is complete either way, and not every folder can be synced.
        const Descriptor folder{path.parent_path(), O_RDONLY | O_DIRECTORY};
        static_cast<void>(::fsync(folder.number()));
    }
}

/// True for a pipe, a device, or a file that is reachable only through a name like /dev/stdout.
bool cannot_be_replaced(const fs::path& file) {
    std::error_code absent;
    return fs::exists(file, absent) &&
           (!fs::is_regular_file(file, absent) || !fs::equivalent(file, target_of(file), absent));
}

FileError failure(std::string_view verb, const fs::path& file, std::error_code cause) {
    return {fmt::format("cannot {} {}: {}", verb, name_of(file), cause.message()), cause};
}

void writing(const fs::path& file, const std::function<void()>& action) {
    try {
        action();
    } catch (const std::system_error& error) {
        throw failure("write", file, error.code());
    }
}

void replace_with(const fs::path& file, const Fill& fill, Flush flush) {
    writing(file, [&] {
        struct stat old = {};
        const bool is_there = ::stat(file.c_str(), &old) == 0;
        if (cannot_be_replaced(file)) {
            fill(Descriptor{file, O_WRONLY}, file);
        } else {
            replace_plain(target_of(file), is_there ? &old : nullptr, fill, flush);
        }
    });
}

std::int64_t nanoseconds(const timespec& time) {
    return static_cast<std::int64_t>((static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000) +
                                     time.tv_nsec);
}

fs::path absolute_path_in(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && value[0] == '/' ? value : "";
}

}  // namespace

std::string read_file(const fs::path& file, ReadOptions options) {
    try {
        // Only a regular file has a size, so this rejects a pipe before opening the pipe could
        // block.
        std::error_code no_size;
        const std::uintmax_t size = fs::file_size(file, no_size);
        if (no_size && !options.allow_pipes) {
            throw std::system_error{no_size};
        }
        return Descriptor{file, O_RDONLY}.read(no_size ? 0 : size, options.max_bytes);
    } catch (const std::system_error& error) {
        throw failure("read", file, error.code());
    }
}

void replace_file(const fs::path& file, std::string_view bytes, Flush flush) {
    replace_with(
        file, [bytes](const Descriptor& out, const fs::path&) { out.write(bytes); }, flush);
}

void replace_file(const fs::path& file, const std::function<void(std::ostream&)>& write) {
    const auto fill = [&write](const Descriptor&, const fs::path& name) {
        std::ofstream out{name, std::ios::binary};
        check(out.is_open());
        errno = 0;
        write(out);
        out.flush();
        errno = errno != 0 ? errno : EIO;
        check(out.good());
    };
    replace_with(file, fill, Flush::yes);
}

void require_writable(const fs::path& file, Writing how) {
    writing(file, [&] {
        const bool is_there = fs::exists(file);
        check(!is_there || ::access(file.c_str(), W_OK) == 0);
        if (!is_there || (how == Writing::by_replacing && !cannot_be_replaced(file))) {
            // Create a trial file, the only way to detect a folder such as /proc, where even root
            // cannot create files.
            const fs::path trial = target_of(file).parent_path() /
                                   fmt::format(".troupe-{:08x}.part", std::random_device{}());
            check(Descriptor{trial, O_WRONLY | O_CREAT | O_EXCL}.number() >= 0);
            fs::remove(trial);
        }
    });
}

bool exchange_names(const fs::path& a, const fs::path& b) {
    return ::renameat2(AT_FDCWD, a.c_str(), AT_FDCWD, b.c_str(), RENAME_EXCHANGE) == 0;
}

FileStamp stamp_of(const fs::path& file) {
    struct stat now = {};
    if (::stat(file.c_str(), &now) != 0) {
        return {};
    }
    return {now.st_ino, now.st_size, nanoseconds(now.st_mtim), nanoseconds(now.st_ctim)};
}

fs::path target_of(const fs::path& file) {
    constexpr int most_links = 40;
    fs::path target = fs::absolute(file);
    for (int links = 0; links < most_links && fs::is_symlink(target); ++links) {
        target = target.parent_path() / fs::read_symlink(target);
    }
    return fs::weakly_canonical(target);
}

fs::path user_path(UserFolder folder, const fs::path& name) {
    constexpr std::array<std::pair<const char*, const char*>, 3> places{
        {{"XDG_CACHE_HOME", ".cache"},
         {"XDG_STATE_HOME", ".local/state"},
         {"XDG_DATA_HOME", ".local/share"}}};
    const auto [variable, in_home] = places.at(static_cast<std::size_t>(folder));
    fs::path root = absolute_path_in(variable);
    if (const fs::path home = absolute_path_in("HOME"); root.empty() && !home.empty()) {
        root = home / in_home;
    }
    return root.empty() ? root : root / "troupe" / name;
}

}  // namespace troupe::ext
