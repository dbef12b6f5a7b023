#pragma once

#include <optional>
#include <string>
#include <vector>

namespace troupe::benchmark {

struct Figure {
    std::string subject;
    /// Empty for an absent peer.
    std::optional<double> value{};
    /// The target: the minimum ratio of this value to Troupe's value. 0 sets no target.
    double target = 0;
    /// The maximum that the value itself should reach. 0 sets no target.
    double ceiling = 0;
};

struct Result {
    std::string name;
    std::string unit;
    std::vector<Figure> figures{};
};

}  // namespace troupe::benchmark
