#pragma once

//     { "type": "Variables", "values": { "bar": 6, "alarm": false } }

#include <troupe/core/describe.hpp>

#include <map>
#include <string>

namespace troupe {

/// Named values that wires, bindings and scripts read and write, each as "Variables.NAME".
class TROUPE_API Variables : public Behaviour {
public:
    using Values = std::map<std::string, Value>;

    static void describe(BehaviourType<Variables>& type);

    [[nodiscard]] const Values& values() const { return values_; }
    /// Every number becomes a real number, and a list of two to four numbers becomes a vector.
    /// Throws `Error` for a name that no address could reach.
    void set_values(Values values);

private:
    Values values_;
};

}  // namespace troupe
