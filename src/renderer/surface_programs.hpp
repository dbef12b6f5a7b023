#pragma once

#include "surface_program.hpp"

#include <set>

namespace troupe::renderer {

/// The shader features that a pass needs for every batch.
struct PassFeatures {
    bool depth_only = false;
    bool shadows = false;
    bool lamp_shadows = false;
    bool clusters = false;
    bool sky = false;
    bool occlusion = false;
    bool bloom = false;
    bool behind_glass = false;
};

/// Compiles each variant when it is first needed. Variants exist because a shader pays even for the
/// branches that it skips.
class SurfacePrograms {
public:
    SurfacePrograms();

    [[nodiscard]] const SurfaceProgram& program_for(const GpuBatch& batch, PassFeatures pass);
    void forget_unloaded();

    /// The reasons why users' shaders were refused. Each is returned once.
    [[nodiscard]] std::vector<std::string> take_faults() { return std::exchange(faults_, {}); }

private:
    using Shader = std::shared_ptr<const DrawShader>;
    using WeakShader = std::weak_ptr<const DrawShader>;
    template <class Value>
    using ByShader = std::map<WeakShader, Value, std::owner_less<>>;

    [[nodiscard]] SurfaceProgram compile(const std::string& defines,
                                         const std::vector<MaterialMap>& maps, const Shader& vertex,
                                         const Shader& fragment);

    GLint most_maps_ = 0;
    /// By the user's vertex and fragment shaders, which may be null, and by a bit mask of features.
    ByShader<ByShader<std::map<std::uint64_t, SurfaceProgram>>> programs_;
    std::set<WeakShader, std::owner_less<>> refused_;
    std::vector<std::string> faults_;
};

}  // namespace troupe::renderer
