#include "os/child_process.hpp"

#include "os/progress_descriptor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#define BOOST_PROCESS_USE_STD_FS
// Boost's own test for `vfork` fails on glibc, although glibc has `vfork`.
#define BOOST_POSIX_HAS_VFORK 1
// Boost 1.86 moved this interface to a folder and a namespace of its own.
#if __has_include(<boost/process/v1.hpp>)
#include <boost/process/v1.hpp>
#include <boost/process/v1/extend.hpp>
namespace process = boost::process::v1;
#else
#include <boost/process.hpp>
#include <boost/process/extend.hpp>
namespace process = boost::process;
#endif

#include <array>
#include <cerrno>
#include <csignal>

#include <cstring>
#include <system_error>
#include <utility>

namespace troupe::os {
namespace {

constexpr std::size_t errors_kept = 4096;

/// A close-on-exec pipe. Boost's pipes stay open across `exec`, so a child started by another
/// thread would inherit the writing end, and the reader would see no end of file until that child
/// had ended too.
class Pipe {
public:
    Pipe() {
        if (pipe2(ends_.data(), O_CLOEXEC) != 0) {
            throw std::system_error{errno, std::generic_category(), "pipe"};
        }
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        close_end(ends_[0]);
        close_end(ends_[1]);
    }

    /// -1 once the writer has closed the pipe.
    [[nodiscard]] int reading_end() const { return ends_[0]; }
    [[nodiscard]] int writing_end() const { return ends_[1]; }
    void close_writing_end() { close_end(ends_[1]); }

    void read_some(std::string& into) {
        std::array<char, 65536> buffer;
        const ssize_t count = read(ends_[0], buffer.data(), buffer.size());
        if (count > 0) {
            into.append(buffer.data(), count);
        } else if (count == 0 || errno != EINTR) {
            close_end(ends_[0]);
        }
    }

private:
    static void close_end(int& end) {
        if (end >= 0) {
            close(std::exchange(end, -1));
        }
    }

    std::array<int, 2> ends_{-1, -1};
};

/// Runs in the child, just before `exec`.
void prepare_child() {
    // A pipe that already had the right descriptor number was not duplicated, so its close-on-exec
    // flag is still set.
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO, progress_descriptor}) {
        fcntl(descriptor, F_SETFD, 0);
    }
    // Block these signals: a terminal sends them to the whole process group, and a step in progress
    // still needs the child's result.
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        sigaddset(&held, signal);
    }
    sigprocmask(SIG_SETMASK, &held, nullptr);
}

/// Destroying the result kills the process.
process::child start_child(const std::vector<std::string>& command, Pipe& output, Pipe& errors,
                           Pipe& progress) {
    std::error_code error;
    // Unlike `fork`, `vfork` does not copy the page tables of a large world.
    process::child child{
        process::exe = command.front(),
        process::args = std::vector<std::string>{command.begin() + 1, command.end()},
        process::posix::fd.bind(STDOUT_FILENO, output.writing_end()),
        process::posix::fd.bind(STDERR_FILENO, errors.writing_end()),
        process::posix::fd.bind(progress_descriptor, progress.writing_end()),
        process::std_in < process::null,
        process::extend::on_exec_setup([](auto& /*executor*/) { prepare_child(); }),
        process::posix::use_vfork,
        error};
    if (error) {
        throw std::system_error{error, "cannot start " + command.front()};
    }
    output.close_writing_end();
    errors.close_writing_end();
    progress.close_writing_end();
    return child;
}

void keep_end(std::string& text) {
    text.erase(0, std::max(text.size(), errors_kept) - errors_kept);
}

std::string_view last_whole_line(std::string_view text) {
    const std::size_t end = text.rfind('\n');
    text = text.substr(0, end == std::string_view::npos ? 0 : end);
    return text.substr(text.rfind('\n') + 1);
}

}  // namespace

ChildResult run_child(const std::vector<std::string>& command,
                      std::chrono::duration<double> time_limit,
                      const ProgressCallback& on_progress) {
    const auto start = std::chrono::steady_clock::now();
    Pipe output;
    Pipe errors;
    Pipe progress;
    process::child child = start_child(command, output, errors, progress);
    std::string reports;
    ChildResult result;

    const auto has_open_pipes = [&] {
        return output.reading_end() >= 0 || errors.reading_end() >= 0;
    };
    while (has_open_pipes() || child.running()) {
        const auto elapsed = std::chrono::steady_clock::now() - start;
        if (elapsed >= time_limit) {
            result.end = ChildResult::End::timed_out;
            return result;
        }
        on_progress(elapsed, last_whole_line(reports));
        std::array<pollfd, 3> ready{{{output.reading_end(), POLLIN, 0},
                                     {errors.reading_end(), POLLIN, 0},
                                     {progress.reading_end(), POLLIN, 0}}};
        poll(ready.data(), ready.size(), has_open_pipes() ? 50 : 1);
        if (ready[0].revents != 0) {
            output.read_some(result.output);
        }
        if (ready[1].revents != 0) {
            errors.read_some(result.errors);
            keep_end(result.errors);
        }
        if (ready[2].revents != 0) {
            progress.read_some(reports);
            keep_end(reports);
        }
    }

    // In a program that ignores SIGCHLD the status is lost, and reads as success.
    const int status = child.native_exit_code();
    result.end = WIFSIGNALED(status) ? ChildResult::End::signalled : ChildResult::End::exited;
    result.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    return result;
}

std::string signal_name(int signal) {
    return strsignal(signal);
}

}  // namespace troupe::os
