#include "os/forked_process.hpp"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <stdexcept>
#include <system_error>

namespace troupe::os {
namespace {

template <class T>
bool put(int socket, T value) {
    return ::send(socket, &value, sizeof value, MSG_NOSIGNAL) == sizeof value;
}

template <class T>
bool take(int socket, T& value) {
    return recv(socket, &value, sizeof value, MSG_WAITALL) == sizeof value;
}

int serve(int socket, const std::function<ForkedProcess::RequestHandler()>& start) noexcept {
    try {
        const ForkedProcess::RequestHandler answer = start();
        // The first reply only signals that the set-up has finished.
        double reply = 0;
        for (unsigned request = 0; put(socket, reply) && take(socket, request);) {
            reply = answer(request);
        }
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", program_invocation_short_name, error.what());
        return 1;
    }
}

}  // namespace

ForkedProcess::ForkedProcess(std::string name, const std::function<RequestHandler()>& start)
    : name_{std::move(name)} {
    std::array<int, 2> ends{};
    process_ = socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0 ? fork() : -1;
    if (process_ < 0) {
        throw std::system_error{errno, std::generic_category(), "cannot start a process"};
    }
    if (process_ == 0) {
        close(ends[0]);
        _exit(serve(ends[1], start));
    }
    close(ends[1]);
    socket_ = ends[0];
    // A failure here is reported by the first call to `ask`.
    double ready = 0;
    take(socket_, ready);
}

ForkedProcess::~ForkedProcess() {
    // `close` alone is not enough, because children forked later hold copies of the socket.
    shutdown(socket_, SHUT_RDWR);
    close(socket_);
    waitpid(process_, nullptr, 0);
}

double ForkedProcess::ask(unsigned request) {
    double answer = 0;
    if (!put(socket_, request) || !take(socket_, answer)) {
        throw std::runtime_error{"the process of " + name_ + " failed"};
    }
    return answer;
}

}  // namespace troupe::os
