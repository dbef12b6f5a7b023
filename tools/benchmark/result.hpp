#pragma once

#include <optional>
#include <string>
#include <vector>

namespace troupe::benchmark {

struct Figure {
    std::string subject;
    /// Empty for an absent peer.
    std::optional<double> value{};
    /// The least that the value over Troupe's should be. 0 sets no target.
    double target = 0;
    /// The most that the value itself should be. 0 sets no target.
    double ceiling = 0;
};

struct Result {
    std::string name;
    std::string unit;
    std::vector<Figure> figures{};
};

}  // namespace troupe::benchmark
