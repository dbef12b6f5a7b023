#pragma once

#include "command/command_line.hpp"

#include <troupe/core/registry.hpp>

namespace troupe::app {

/// These may throw, which counts as a failure.
[[nodiscard]] Status perform(const Registry& registry, const RunOptions& options);
[[nodiscard]] Status perform(const Registry& registry, const EditOptions& options);
[[nodiscard]] Status perform(const Registry& registry, const CheckOptions& options);
[[nodiscard]] Status perform(const Registry& registry, const ExplainOptions& options);
[[nodiscard]] Status perform(const Registry& registry, const BakeOptions& options);
[[nodiscard]] Status perform(const Registry& registry, const SchemaOptions& options);
[[nodiscard]] Status perform(const Registry& registry, const NewOptions& options);

}  // namespace troupe::app
