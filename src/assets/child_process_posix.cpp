#include "child_process.hpp"

#include "assets/importer_protocol.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <utility>

namespace troupe::assets {
namespace {

constexpr std::size_t errors_kept = 4096;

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

/// A process that does not outlive this object.
class Child {
public:
    Child(std::vector<std::string>& command, Pipe& output, Pipe& errors, Pipe& progress) {
        std::vector<char*> arguments;
        arguments.reserve(command.size() + 1);
        for (std::string& word : command) {
            arguments.push_back(word.data());
        }
        arguments.push_back(nullptr);

        posix_spawn_file_actions_t files;
        posix_spawn_file_actions_init(&files);
        posix_spawn_file_actions_adddup2(&files, output.writing_end(), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&files, errors.writing_end(), STDERR_FILENO);
        posix_spawn_file_actions_adddup2(&files, progress.writing_end(), progress_descriptor);
        posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        // A terminal signals the whole group, and a step that has begun must get its model.
        sigset_t held;
        sigemptyset(&held);
        for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
            sigaddset(&held, signal);
        }
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setsigmask(&attributes, &held);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
        const int error =
            posix_spawn(&id_, arguments[0], &files, &attributes, arguments.data(), environ);
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&files);
        if (error != 0) {
            throw std::system_error{error, std::generic_category(), "cannot start " + command[0]};
        }
        output.close_writing_end();
        errors.close_writing_end();
        progress.close_writing_end();
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        if (!ended()) {
            kill(id_, SIGKILL);
            while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
            }
        }
    }

    /// In a program that ignores SIGCHLD the status is lost, and reads as success.
    bool ended() {
        ended_ = ended_ || waitpid(id_, &status_, WNOHANG) != 0;
        return ended_;
    }

    [[nodiscard]] int status() const { return status_; }

private:
    pid_t id_ = 0;
    int status_ = 0;
    bool ended_ = false;
};

void keep_end(std::string& text) {
    text.erase(0, std::max(text.size(), errors_kept) - errors_kept);
}

std::string_view last_whole_line(std::string_view text) {
    const std::size_t end = text.rfind('\n');
    text = text.substr(0, end == std::string_view::npos ? 0 : end);
    return text.substr(text.rfind('\n') + 1);
}

}  // namespace

ChildResult run_child(std::vector<std::string> command, std::chrono::duration<double> time_limit,
                      const Watcher& watcher) {
    const auto start = std::chrono::steady_clock::now();
    Pipe output;
    Pipe errors;
    Pipe progress;
    Child child{command, output, errors, progress};
    std::string reports;
    ChildResult result;

    const auto talking = [&] { return output.reading_end() >= 0 || errors.reading_end() >= 0; };
    while (talking() || !child.ended()) {
        const auto elapsed = std::chrono::steady_clock::now() - start;
        if (elapsed >= time_limit) {
            result.end = ChildResult::End::timed_out;
            return result;
        }
        watcher(elapsed, last_whole_line(reports));
        std::array<pollfd, 3> ready{{{output.reading_end(), POLLIN, 0},
                                     {errors.reading_end(), POLLIN, 0},
                                     {progress.reading_end(), POLLIN, 0}}};
        poll(ready.data(), ready.size(), talking() ? 50 : 1);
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

    const int status = child.status();
    result.end = WIFSIGNALED(status) ? ChildResult::End::signalled : ChildResult::End::exited;
    result.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    return result;
}

std::string signal_name(int signal) {
    return strsignal(signal);
}

bool takes_escapes(std::FILE* stream) {
    const char* kind = std::getenv("TERM");
    return isatty(fileno(stream)) == 1 && kind != nullptr && std::string_view{kind} != "dumb";
}

}  // namespace troupe::assets
