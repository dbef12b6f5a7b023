#pragma once

#include <troupe/core/describe.hpp>

#include <glm/vec3.hpp>

#include <set>
#include <vector>

namespace troupe::streaming {

/// The subsystem `@regions`, which tells physics where a part of the world is missing.
class TROUPE_API Regions : public Subsystem {
public:
    /// The sphere in which a `Region` loads, and the region's loading state.
    struct Extent {
        enum class State : std::uint8_t { out, coming, in };

        Actor region;
        glm::vec3 centre;
        Actor target;
        float radius;
        float margin;
        State state;
    };

    static void describe(SubsystemType<Regions>& type);

    void enrol(Actor region, bool joins);
    /// The extents of the regions that can load. No lane may be running.
    [[nodiscard]] std::vector<Extent> extents() const;

private:
    std::set<Actor> members_;
};

}  // namespace troupe::streaming
