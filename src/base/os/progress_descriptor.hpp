#pragma once

namespace troupe::os {

/// The file descriptor through which a child process reports its progress to `run_child`.
inline constexpr int progress_descriptor = 3;

}  // namespace troupe::os
