#include "scene/replace_file.hpp"

#include "scene/file_paths.hpp"

#include <troupe/core/error.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>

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

private:
    int number_;
};

void replace_plain(const fs::path& path, const struct stat* old, std::string_view bytes) {
    static std::atomic<unsigned> count = 0;
    const fs::path temporary =
        path.parent_path() / fmt::format(".troupe-{}-{}.part", ::getpid(), count++);
    try {
        const Descriptor out{temporary, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW};
        out.write(bytes);
        if (old != nullptr) {
            // Some file systems have no permissions.
            static_cast<void>(::fchmod(out.number(), old->st_mode & 0777U));
        }
        check(::fsync(out.number()) == 0);
        check(::rename(temporary.c_str(), path.c_str()) == 0);
    } catch (const std::system_error&) {
        ::unlink(temporary.c_str());
        throw;
    }
    // The file is whole either way, and not every folder can be synced.
    const Descriptor folder{path.parent_path(), O_RDONLY | O_DIRECTORY};
    static_cast<void>(::fsync(folder.number()));
}

}  // namespace

void replace_file(const std::string& file, std::string_view bytes) {
    try {
        struct stat old = {};
        const bool exists = ::stat(path_of(file).c_str(), &old) == 0;
        if (exists && !S_ISREG(old.st_mode)) {
            // A device or a pipe must not be renamed over.
            Descriptor{path_of(file), O_WRONLY}.write(bytes);
        } else {
            replace_plain(fs::weakly_canonical(fs::absolute(path_of(file))),
                          exists ? &old : nullptr, bytes);
        }
    } catch (const std::system_error& error) {
        throw Error{fmt::format("cannot write {}: {}", file, error.code().message())};
    }
}

}  // namespace troupe::detail
