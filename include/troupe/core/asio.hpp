#pragma once

// For programs that use Boost.Asio themselves. No other header of Troupe's includes it.
//
// A socket or timer on the stepping thread's executor has its handlers run at the start of a step,
// so they can feed the world with `World::post` and need no locks.

#include <troupe/core/dispatcher.hpp>

#include <boost/asio/io_context.hpp>

namespace troupe {

/// What is made on it must end before the dispatcher's thread does.
[[nodiscard]] boost::asio::io_context::executor_type executor_of(Dispatcher& dispatcher);

}  // namespace troupe
