#pragma once

#include <sys/types.h>

#include <functional>
#include <string>

namespace troupe::benchmark {

/// A forked process that answers numbered questions, and sleeps between them. Each subject has one,
/// since a heap that others have churned, or their threads, can double what `malloc` costs it.
class Child {
public:
    /// It lives in the child, which destroys its captures before it ends.
    using Answerer = std::function<double(unsigned question)>;

    /// `start` runs in the child. The calling process must have no other threads.
    Child(std::string name, const std::function<Answerer()>& start);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    /// Throws if the child has failed.
    double ask(unsigned question);

private:
    std::string name_;
    pid_t process_ = -1;
    int socket_ = -1;
};

}  // namespace troupe::benchmark
