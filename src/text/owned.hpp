#pragma once

#include <memory>

namespace troupe::text {

template <auto Close>
struct Closer {
    void operator()(auto* object) const { Close(object); }
};

/// Owns an object of a C library.
template <class T, auto Close>
using Owned = std::unique_ptr<T, Closer<Close>>;

}  // namespace troupe::text
