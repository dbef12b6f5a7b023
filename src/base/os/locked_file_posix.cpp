#include "os/locked_file.hpp"

#include <troupe/ext/files.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <thread>
#include <utility>

namespace troupe::os {

LockedFile::LockedFile(std::filesystem::path file, std::chrono::milliseconds patience)
    : file_{std::move(file)} {
    using namespace std::chrono;
    const auto deadline = steady_clock::now() + patience;
    while (!try_to_lock()) {
        if (steady_clock::now() > deadline) {
            throw ext::FileError{
                "cannot write " + ext::name_of(file_) + ": another program keeps it locked",
                std::make_error_code(std::errc::timed_out)};
        }
        std::this_thread::sleep_for(1ms);
    }
}

LockedFile::~LockedFile() {
    ::close(descriptor_);
}

void LockedFile::check(bool succeeded) const {
    if (!succeeded) {
        const std::error_code cause{errno, std::generic_category()};
        throw ext::FileError{"cannot write " + ext::name_of(file_) + ": " + cause.message(), cause};
    }
}

bool LockedFile::try_to_lock() {
    const int opened = ::open(file_.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    check(opened >= 0);
    const int refusal = ::flock(opened, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
    // The last holder may have replaced the file, and left this lock on the old one.
    struct stat held = {};
    struct stat named = {};
    const bool is_current = ::fstat(opened, &held) == 0 && ::stat(file_.c_str(), &named) == 0 &&
                            held.st_ino == named.st_ino;
    if (refusal == 0 && is_current && S_ISREG(held.st_mode)) {
        descriptor_ = opened;
        return true;
    }
    ::close(opened);
    errno = S_ISREG(held.st_mode) ? refusal : EINVAL;
    check(errno == 0 || errno == EWOULDBLOCK || errno == EINTR);
    return false;
}

std::uint64_t LockedFile::size() const {
    const off_t end = ::lseek(descriptor_, 0, SEEK_END);
    check(end >= 0);
    return end;
}

std::string LockedFile::read(std::uint64_t from, std::uint64_t count) const {
    std::string bytes(count, '\0');
    std::size_t filled = 0;
    for (ssize_t got = -1; got != 0 && filled < count;) {
        got = ::pread(descriptor_, bytes.data() + filled, count - filled,
                      static_cast<off_t>(from + filled));
        check(got >= 0 || errno == EINTR);
        filled += got > 0 ? static_cast<std::size_t>(got) : 0;
    }
    bytes.resize(filled);
    return bytes;
}

void LockedFile::append(std::string_view bytes) const {
    const auto before = static_cast<off_t>(size());
    try {
        while (!bytes.empty()) {
            const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
            check(written >= 0 || errno == EINTR);
            bytes.remove_prefix(written > 0 ? static_cast<std::size_t>(written) : 0);
        }
        check(::fsync(descriptor_) == 0);
    } catch (const ext::FileError&) {
        [[maybe_unused]] const int cut = ::ftruncate(descriptor_, before);
        throw;
    }
}

void LockedFile::replace(std::string_view bytes) const {
    ext::replace_file(file_, bytes);
}

}  // namespace troupe::os
