#pragma once

#include <troupe/core/describe.hpp>

#include <cstdint>

namespace troupe {

/// A volume that rays hit, centred on its actor and scaled with it. By default it fits a `Visual`
/// of the same kind on the same actor. Rays do not hit a disabled target.
class TROUPE_API RayTarget : public Behaviour {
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
    /// Empty while the target is disabled. It is published, since other lanes cannot learn this in
    /// any other way.
    [[nodiscard]] std::optional<bool> shown() const;
    void set_shown(std::optional<bool> /*shown*/) {}
};

}  // namespace troupe
