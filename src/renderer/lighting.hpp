#pragma once

#include "cascades.hpp"
#include "platform/gl_object.hpp"

namespace troupe::renderer {

/// Chooses a view's lights, and passes them to the shaders with the view's fog and exposure.
class Lighting {
public:
    void choose(const DrawList& list, const Eyes& eyes);
    /// The chosen light that casts shadows, or null.
    [[nodiscard]] const DrawLight* sun() const;
    void bind(const DrawList& list, const Eyes& eyes, std::span<const Cascade> cascades) const;

private:
    gl::Buffer buffer_;
    std::vector<DrawLight> chosen_;
};

}  // namespace troupe::renderer
