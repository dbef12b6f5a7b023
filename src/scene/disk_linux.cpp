#include <troupe/scene/detail/disk.hpp>

#include <troupe/core/error.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <random>

namespace troupe::detail {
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

    [[nodiscard]] std::string read(std::size_t most) const {
        check(number_ >= 0);
        std::string bytes(most, '\0');
        std::size_t filled = 0;
        for (ssize_t count = -1; count != 0 && filled < most;) {
            count = ::read(number_, bytes.data() + filled, most - filled);
            check(count >= 0 || errno == EINTR);
            filled += count > 0 ? static_cast<std::size_t>(count) : 0;
        }
        bytes.resize(filled);
        return bytes;
    }

private:
    int number_;
};

void replace_plain(const fs::path& path, const struct stat* old, std::string_view bytes,
                   Flush flush) {
    // Renaming would get past a file's being read-only.
    check(old == nullptr || ::access(path.c_str(), W_OK) == 0);
    const fs::path temporary =
        path.parent_path() / fmt::format(".troupe-{:08x}.part", std::random_device{}());
    const Descriptor out{temporary, O_WRONLY | O_CREAT | O_EXCL};
    check(out.number() >= 0);
    try {
        if (old != nullptr) {
            // Some file systems have no owners or permissions.
            [[maybe_unused]] const int owned = ::fchown(out.number(), old->st_uid, old->st_gid);
            ::fchmod(out.number(), old->st_mode & 0777U);
        }
        out.write(bytes);
        check(flush == Flush::no || ::fsync(out.number()) == 0);
        check(::rename(temporary.c_str(), path.c_str()) == 0);
    } catch (const std::system_error&) {
        ::unlink(temporary.c_str());
        throw;
    }
    if (flush == Flush::yes) {
        // The file is whole either way, and not every folder can be synced.
        const Descriptor folder{path.parent_path(), O_RDONLY | O_DIRECTORY};
        static_cast<void>(::fsync(folder.number()));
    }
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

std::string read_file(const fs::path& file) {
    try {
        const std::uintmax_t size = fs::file_size(file);
        return Descriptor{file, O_RDONLY}.read(size);
    } catch (const std::system_error& error) {
        throw Error{fmt::format("cannot read {}: {}", file.string(), error.code().message())};
    }
}

void replace_file(const fs::path& file, std::string_view bytes, Flush flush) {
    try {
        struct stat old = {};
        const bool exists = ::stat(file.c_str(), &old) == 0;
        if (exists && !S_ISREG(old.st_mode)) {
            Descriptor{file, O_WRONLY}.write(bytes);
        } else {
            replace_plain(target_of(file), exists ? &old : nullptr, bytes, flush);
        }
    } catch (const std::system_error& error) {
        throw Error{fmt::format("cannot write {}: {}", file.string(), error.code().message())};
    }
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
    const bool cache = folder == UserFolder::cache;
    fs::path root = absolute_path_in(cache ? "XDG_CACHE_HOME" : "XDG_STATE_HOME");
    if (const fs::path home = absolute_path_in("HOME"); root.empty() && !home.empty()) {
        root = home / (cache ? ".cache" : ".local/state");
    }
    return root.empty() ? root : root / "troupe" / name;
}

}  // namespace troupe::detail
