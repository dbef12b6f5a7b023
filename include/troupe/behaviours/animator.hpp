#pragma once

//     { "name": "robot", "behaviours": [
//         { "type": "Model", "file": "robot.glb" },
//         { "type": "Animator", "clip": "idle", "fade": 0.3 } ] }
//
//     robot.send(troupe::PlayClip{.clip = "wave", .loop = false});

#include <troupe/behaviours/clip_settings.hpp>
#include <troupe/core/asset_path.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/core/describe.hpp>
#include <troupe/ext/sharing.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

struct AssetChanged;
class AnimationLayer;

namespace animation {
class Library;
class RootBone;
struct Cue;
struct Play;

/// How often a clip has been started or moved, and to which time, so that clients do the same.
struct Starts {
    ext::EffectCount count{};
    double from = 0;
};
}  // namespace animation

/// Plays a clip from its beginning. Fields that are left empty take the `Animator`'s values.
struct TROUPE_API PlayClip {
    /// If empty, plays the current clip, or else the model's first clip.
    std::string clip{};
    std::optional<double> fade{};
    std::optional<bool> loop{};

    static void describe(MessageType<PlayClip>& type);
};

/// Returns the nodes to their rest pose.
struct TROUPE_API StopClip {
    std::optional<double> fade{};

    static void describe(MessageType<StopClip>& type);
};

struct TROUPE_API ClipFinished {
    std::string clip{};

    static void describe(MessageType<ClipFinished>& type);
};

struct TROUPE_API ClipLooped {
    std::string clip{};

    static void describe(MessageType<ClipLooped>& type);
};

/// A clip has reached the time of one of its events.
struct TROUPE_API ClipEvent {
    std::string name{};
    /// The clip or the blend that is playing.
    std::string clip{};

    static void describe(MessageType<ClipEvent>& type);
};

/// Plays the clips of its actor's `Model` by writing the nodes' poses and morph weights. An
/// animator writes only the properties that a clip changes, and only while a clip is playing or
/// fading. It also runs the `AnimationLayer` of each child, and its actor's `RootMotion`.
class TROUPE_API Animator : public Behaviour {
public:
    using Clips = std::map<std::string, ClipSettings>;
    using Blends = std::map<std::string, BlendSettings>;
    using Parameters = std::map<std::string, double>;

    bool loop = true;
    /// 0 holds the pose, and a negative speed plays backward. The speed does not affect fades.
    double speed = 1;
    /// The length of the cross-fade from one clip to the next, in seconds.
    double fade = 0;

    Animator();
    ~Animator() override;

    static void describe(BehaviourType<Animator>& type);

    /// The names that can be played: the model's clips in the file's order, then the added clips,
    /// and then the blends.
    [[nodiscard]] std::vector<std::string> clips() const;

    /// Both setters throw `Error`, and change nothing, for an entry that does not fit the model. If
    /// the entry that is playing is removed, the animator stops.
    [[nodiscard]] const Clips& clip_settings() const { return clips_; }
    void set_clip_settings(Clips clips);
    [[nodiscard]] const Blends& blends() const { return blends_; }
    void set_blends(Blends blends);

    /// There is always an entry for each parameter that a blend names, and it starts at 0. The
    /// setters throw `Error`, and change nothing, for a number that is not finite.
    [[nodiscard]] const Parameters& parameters() const { return parameters_; }
    void set_parameters(Parameters parameters);
    /// Also throws if there is no such parameter.
    void set_parameter(const std::string& name, double value);

    /// The clip or blend that is playing or has finished; empty for none. Setting another fades to
    /// it. The setter throws `Error` and changes nothing if there is no such clip.
    [[nodiscard]] std::string clip() const;
    void set_clip(const std::string& clip);

    /// The playback position in that clip, in the clip's own seconds. For a blend, it is the share
    /// of the cycle, from 0 to 1.
    [[nodiscard]] double time() const;
    void set_time(double time);

    void start() override;
    void update(float dt) override;

private:
    friend AnimationLayer;
    friend class RootMotion;
    using SharedLibrary = std::shared_ptr<const animation::Library>;

    void check(Findings& findings) const;
    void play(const PlayClip& play);
    void halt(const StopClip& stop);
    void refresh(const AssetChanged& change);
    void push(animation::Play play);
    [[nodiscard]] animation::Cue cue() const;
    void set_cue(const animation::Cue& cue);

    [[nodiscard]] SharedLibrary library_with(const Clips& clips, const Blends& blends) const;
    void change_library(SharedLibrary library, std::string_view property);
    void rebind(SharedLibrary library);
    void follow_model();
    void find_nodes();
    [[nodiscard]] std::vector<AnimationLayer*> busy_layers() const;
    [[nodiscard]] std::optional<animation::RootBone> root_bone();
    void preview();
    void write_pose();
    void write_pose(const std::vector<AnimationLayer*>& layers,
                    const std::optional<animation::RootBone>& root);

    Clips clips_;
    Blends blends_;
    Parameters parameters_;
    std::vector<animation::Play> plays_;
    animation::Starts starts_;
    /// The file that `nodes_` came from.
    AssetPath bound_;
    std::vector<Actor> nodes_;
    /// The channels that layers changed in the last pose, which the next pose must put back.
    std::vector<std::uint32_t> overlaid_;

    SharedLibrary library_;
    /// The entries that were refused while loading. A `clip` that names one is not a second error.
    std::vector<std::string> refused_;
    bool running_ = false;
    bool is_bound_ = false;
};

}  // namespace troupe
