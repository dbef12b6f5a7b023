#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

#include <vector>

namespace troupe {

struct AssetChanged;

/// Deforms its actor's `Visual` to follow other actors, the joints. `Model` adds a `Skin` to each
/// skinned mesh. Vertices that are bound to a dead joint follow the nearest living joint above it.
class TROUPE_API Skin : public Behaviour {
public:
    /// In the order of the skin's joints. If empty, `start` finds the model's own joints.
    std::vector<Actor> joints;

    static void describe(BehaviourType<Skin>& type);

    /// Selects one of the skins in the `Visual`'s file. After `start`, the setter throws `Error`
    /// and changes nothing if the file has no such skin.
    [[nodiscard]] std::uint32_t index() const { return index_; }
    void set_index(std::uint32_t index);

    void start() override;
    void stop() override;

private:
    [[nodiscard]] std::shared_ptr<const ModelData> model_with(std::uint32_t index) const;
    void check(Findings& /*findings*/) const { static_cast<void>(model_with(index_)); }
    void refresh(const AssetChanged& change);
    void take_skin(std::uint32_t index);
    [[nodiscard]] glm::mat4 matrix_of(std::size_t joint) const;

    std::uint32_t index_ = 0;
    std::shared_ptr<const SkinData> skin_;
    ext::Drawable drawable_;
};

}  // namespace troupe
