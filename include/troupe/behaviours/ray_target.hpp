#pragma once

#include <troupe/core/describe.hpp>

#include <cstdint>

namespace troupe {

/// A volume that rays hit, centred on its actor and scaled with it. As it comes, it fits a
/// `Visual` of the same kind on the same actor. Disabled, it is not hit.
class RayTarget : public Behaviour {
public:
    enum class Kind : std::uint8_t {
        box,
        sphere,
        cylinder,  ///< Along Y.
    };

    Kind kind = Kind::box;
    /// Full extents, in the actor's own space.
    glm::vec3 size{1};

    static void describe(BehaviourType<RayTarget>& type);

    void start() override;
    void stop() override;

private:
    /// Empty while it is disabled. Other lanes can learn this in no other way.
    [[nodiscard]] std::optional<bool> shown() const;
    void set_shown(std::optional<bool> /*shown*/) {}
};

}  // namespace troupe
