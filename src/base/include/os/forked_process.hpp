#pragma once

#include <troupe/core/compiler.hpp>

#include <functional>
#include <string>

namespace troupe::os {

/// A fork of this process that answers numbered requests and sleeps between them. The benchmark
/// runs each subject in its own fork, because other subjects' threads and heap use can double the
/// cost of `malloc`.
class TROUPE_API ForkedProcess {
public:
    /// Runs in the child, which destroys the function and its captures before it ends.
    using RequestHandler = std::function<double(unsigned request)>;

    /// `start` runs in the child. The calling process must have no other threads.
    ForkedProcess(std::string name, const std::function<RequestHandler()>& start);
    ForkedProcess(const ForkedProcess&) = delete;
    ForkedProcess& operator=(const ForkedProcess&) = delete;
    ~ForkedProcess();

    /// Throws if the child has failed.
    double ask(unsigned request);

private:
    std::string name_;
    int process_ = -1;
    int socket_ = -1;
};

}  // namespace troupe::os
