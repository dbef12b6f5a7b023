#pragma once

//     { "name": "robot", "behaviours": [
//         { "type": "Model", "file": "robot.glb" }, { "type": "Animator", "clip": "walk" } ],
//       "children": [{ "name": "arms", "behaviours": [
//         { "type": "AnimationLayer", "mask": { "spine": 1 }, "fade": 0.2 } ] }] }
//
//     robot.find("arms").send(troupe::PlayClip{.clip = "wave", .loop = false});

#include <troupe/behaviours/animator.hpp>

namespace troupe {

enum class LayerMode : std::uint8_t {
    replace,   ///< The clip's pose takes the place of the pose below.
    add,       ///< The clip's change since its first frame is added to the pose below.
    add_pose,  ///< The clip's difference from the rest pose is added to the pose below.
};

/// Plays clips over those of its parent's `Animator`. A later sibling plays over an earlier one. A
/// layer changes only what its clip animates, and shows the pose below while it has no clip.
class TROUPE_API AnimationLayer : public Behaviour {
public:
    /// Weights by bone. A bone that is not listed has the weight of its parent.
    using Mask = std::map<std::string, float>;

    LayerMode mode = LayerMode::replace;
    /// These three mean the same as an `Animator`'s.
    bool loop = true;
    double speed = 1;
    double fade = 0;
    /// Whether a clip that has finished keeps its last pose. Otherwise the clip fades out.
    bool hold = false;

    AnimationLayer();
    ~AnimationLayer() override;

    static void describe(BehaviourType<AnimationLayer>& type);

    [[nodiscard]] float weight() const { return weight_; }
    void set_weight(float weight);

    /// An empty mask covers the whole model. After `start`, the setters throw `Error`, and change
    /// nothing, for a bone or a clip that does not exist.
    [[nodiscard]] const Mask& mask() const { return mask_; }
    void set_mask(Mask mask);
    [[nodiscard]] std::string clip() const;
    void set_clip(const std::string& clip);
    [[nodiscard]] double time() const;
    void set_time(double time);

    void start() override;

private:
    friend Animator;

    void check(Findings& findings) const;
    void play(const PlayClip& play);
    void halt(const StopClip& stop);
    void preview() const;
    void push(animation::Play play);
    [[nodiscard]] animation::Cue cue() const;
    void set_cue(const animation::Cue& cue);
    [[nodiscard]] Animator& animator() const;
    [[nodiscard]] Animator::SharedLibrary library() const;
    void advance(const Animator& animator, double seconds);
    [[nodiscard]] const std::vector<float>& channel_weights(const Animator::SharedLibrary& library);

    float weight_ = 1;
    Mask mask_;
    std::vector<animation::Play> plays_;
    animation::Starts starts_;

    /// The mask's weight for each channel of `weighed_`.
    std::vector<float> channel_weights_;
    Animator::SharedLibrary weighed_;
    bool running_ = false;
};

}  // namespace troupe
