#pragma once

// For programs that use Boost.Asio themselves. No other Troupe header includes Asio.
//
// A socket or timer on the stepping thread's executor has its handlers run at the start of a step,
// so they can feed the world with `World::post` and need no locks.

#include <troupe/core/dispatcher.hpp>

#include <boost/asio/io_context.hpp>

namespace troupe {

/// An object that uses the executor must be destroyed before the dispatcher's thread ends.
[[nodiscard]] TROUPE_API boost::asio::io_context::executor_type executor_of(Dispatcher& dispatcher);

}  // namespace troupe
