#pragma once

#include <troupe/assets/model_data.hpp>
#include <troupe/core/describe.hpp>
#include <troupe/ext/sharing.hpp>

#include <memory>
#include <vector>

namespace troupe::particles {

class Trail;

/// Makes a `Particles` give off a burst.
struct TROUPE_API Emit {
    std::uint32_t count = 20;

    static void describe(MessageType<Emit>& type);
};

enum class EmitterShape : std::uint8_t {
    point,
    sphere,
    box,
    disc,  ///< Flat, and facing along Y.
};

enum class ParticleSpace : std::uint8_t {
    world,  ///< A particle stays behind when its actor moves.
    local,  ///< A particle moves and turns with its actor.
};

/// How particles are born and move. A change affects only later particles.
struct ParticleMotion {
    /// The longest life.
    float seconds = 1;
    /// In metres per second.
    float speed = 1;
    /// In the actor's space. Particles leave within a cone about it, of the full angle that
    /// follows.
    glm::vec3 direction{0, 1, 0};
    float spread_degrees = 45;
    EmitterShape shape = EmitterShape::point;
    /// The shape's full extents, before the actor's scale.
    glm::vec3 shape_size{1};
    /// In metres per second squared, along the world's axes.
    glm::vec3 gravity{0};
    /// At 1, a particle loses 63% of its speed in each second.
    float drag = 0;
    /// The fraction by which a particle's speed, size and life may differ from the others'.
    float variation = 0.3F;
    ParticleSpace space = ParticleSpace::world;
};

/// How particles look. A change affects the living ones too. Each list is spread over a life.
struct ParticleStyle {
    /// The width in metres, whatever the actor's scale.
    float size = 0.1F;
    std::vector<float> scales{1};
    std::vector<Color> colors{Color{}};
    std::vector<float> opacities{1, 1, 0};
    /// The columns and rows of the texture's flip-book, which is played once over a life.
    glm::vec2 frames{1};
    bool additive = false;
    /// A particle fades out as it comes within this many widths of a surface behind it.
    float softness = 0.5F;
    /// A particle is longer by the distance that it moves in this many seconds.
    float stretch = 0;
    /// If not 0, a particle starts at any angle, and turns by up to this much in its life.
    float spin_degrees = 0;

    bool operator==(const ParticleStyle&) const = default;
};

/// Gives off small pictures that face the eye. They are not actors, and nothing in the world can
/// depend on them. They are hidden with their actor, and outlive it.
class TROUPE_API Particles : public Behaviour, public ParticleMotion, public ParticleStyle {
public:
    /// Particles per second.
    float rate = 20;
    /// How many are given off at once when the actor starts.
    std::uint32_t burst = 0;
    /// Starts as if it had been running for a whole life.
    bool prewarm = false;

    static void describe(BehaviourType<Particles>& type);

    [[nodiscard]] const AssetPath& texture() const { return texture_file_; }
    /// Throws `Error`, and changes nothing, for a picture that cannot be loaded.
    void set_texture(const AssetPath& file);

    void start() override;
    void update(float dt) override;
    void stop() override;

private:
    friend Trail;

    void emit(const Emit& message);
    [[nodiscard]] std::uint64_t emitted() const { return emitted_.total(); }
    void set_emitted(std::uint64_t total);
    void give_off(std::uint64_t count);

    AssetPath texture_file_;
    std::shared_ptr<const TextureData> texture_;
    /// For how long `rate` has been above 0, up to one life. A restored emitter is filled that far.
    float running_for_ = 0;
    ext::EffectCount emitted_;
    /// A burst that was asked for before the behaviour started.
    std::uint64_t early_ = 0;
    std::shared_ptr<Trail> trail_;
};

}  // namespace troupe::particles
