// All that an animator can play: its model's clips, the clips of other files, and blends. A library
// never changes, so all the animators with the same model and settings share one.
#pragma once

#include "skeleton.hpp"

#include <troupe/behaviours/animator.hpp>

#include <array>
#include <deque>
#include <mutex>

namespace troupe::animation {

inline constexpr std::size_t max_blend_clips = 64;

/// The parameters of the actor's `Animator`, for the fields that name one.
[[nodiscard]] std::optional<std::vector<std::string>> parameter_names(World& world, Actor actor);

/// One clip of a motion.
struct Member {
    const AnimationClip* clip = nullptr;
    glm::vec2 point{0};
    double speed = 1;
    double offset = 0;
    /// In order, and in the motion's time.
    std::vector<ClipEventKey> events{};
};

/// A clip or a blend. A clip's time is in seconds, and a blend's goes from 0 to 1.
struct Motion {
    using Weights = std::array<float, max_blend_clips>;

    std::string name{};
    double length = 1;
    std::optional<bool> loop{};
    std::vector<Member> members{};
    /// Null for a clip.
    const BlendSettings* blend = nullptr;
    /// The channels that any member animates, in order.
    std::vector<std::uint32_t> channels{};

    /// The members' weights at a point, which add up to 1.
    [[nodiscard]] Weights weights_at(glm::vec2 point) const;
    /// The time that passes in one second.
    [[nodiscard]] double rate(const Weights& weights) const;
    /// A time as seconds of a member's clip. Neither time is wrapped.
    [[nodiscard]] double clip_time(const Member& member, double time) const;
};

/// What is wrong with an entry of an animator's property. An entry with an error is left out.
struct LibraryFault {
    std::string_view property;
    std::string text;
    bool is_error = true;
};

/// The part of a library that does not depend on the blends, and that is slow to make.
class ClipSet {
public:
    struct Key {
        std::shared_ptr<const ModelData> model;
        Animator::Clips clips;
        /// The file of each entry of `clips`, or null for the model's own.
        std::vector<std::shared_ptr<const ModelData>> files;

        bool operator==(const Key&) const = default;
    };

    explicit ClipSet(Key from);

    [[nodiscard]] const Skeleton& skeleton() const;

    const Key key;
    /// The model's own nodes and channels come first. Its clips are not copied.
    AnimationData rig;
    std::vector<Motion> motions;
    std::vector<LibraryFault> faults;

private:
    void add(const std::string& name, const ClipSettings& settings, const ModelData* file);
    const AnimationClip& take(const std::string& name, const ClipSettings& settings,
                              const ModelData& file);

    std::deque<AnimationClip> borrowed_;
    mutable std::once_flag has_skeleton_;
    mutable std::optional<Skeleton> skeleton_;
};

class Library {
public:
    struct Key {
        std::shared_ptr<const ClipSet> clips;
        Animator::Blends blends;

        bool operator==(const Key&) const = default;
    };

    /// Any thread may call this.
    [[nodiscard]] static std::shared_ptr<const Library> of(ClipSet::Key clips,
                                                           Animator::Blends blends);
    explicit Library(Key from);

    [[nodiscard]] const AnimationData& rig() const { return key.clips->rig; }
    [[nodiscard]] const Skeleton& skeleton() const { return key.clips->skeleton(); }
    /// False while the animator's `Model` has no file.
    [[nodiscard]] bool has_model() const { return !key.clips->key.model->prefab.empty(); }
    [[nodiscard]] bool has_model_of(const Library& other) const {
        return key.clips->key.model == other.key.clips->key.model;
    }
    /// Null if there is no such motion.
    [[nodiscard]] const Motion* find(std::string_view name) const;
    /// The text of the error for a name that `find` does not know.
    [[nodiscard]] std::string no_such_clip(std::string_view name) const;

    const Key key;
    std::vector<Motion> motions;
    std::vector<LibraryFault> faults;
    /// The rest values of all channels, and where each channel starts among them. The last offset
    /// is the end.
    std::vector<float> rest;
    std::vector<std::uint32_t> offsets;

private:
    [[nodiscard]] Motion blend_of(const std::string& name, const BlendSettings& settings) const;
    [[nodiscard]] Member member_of(const BlendPoint& point) const;
};

}  // namespace troupe::animation
