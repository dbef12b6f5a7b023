#pragma once

//     { "name": "robot", "behaviours": [
//         { "type": "Model", "file": "robot.glb" },
//         { "type": "Animator", "clip": "idle", "fade": 0.3 } ] }
//
//     robot.send(troupe::PlayClip{.clip = "wave", .loop = false});

#include <troupe/assets/animation_data.hpp>
#include <troupe/core/asset_path.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/core/describe.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

struct AssetChanged;

struct ModelData;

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

/// Plays the clips of its actor's `Model` by writing the nodes' poses and morph weights. An
/// animator writes only the properties that a clip changes, and only while a clip is playing or
/// fading.
class TROUPE_API Animator : public Behaviour {
public:
    bool loop = true;
    /// 0 holds the pose, and a negative speed plays backward. The speed does not affect fades.
    double speed = 1;
    /// The length of the cross-fade from one clip to the next, in seconds.
    double fade = 0;

    static void describe(BehaviourType<Animator>& type);

    /// The names of the model's clips, in the file's order.
    [[nodiscard]] std::vector<std::string> clips() const;

    /// The clip that is playing or has finished; empty for none. Setting another clip fades to it.
    /// The setter throws `Error` and changes nothing if the model has no such clip.
    [[nodiscard]] std::string clip() const;
    void set_clip(const std::string& clip);

    /// The playback position in that clip, in the clip's own seconds.
    [[nodiscard]] double time() const;
    void set_time(double time);

    void start() override;
    void update(float dt) override;

private:
    void check(Findings& findings) const;
    /// A clip that fades in over the earlier layers. An empty name stands for the rest pose.
    struct Layer {
        std::string clip{};
        std::optional<bool> loop{};
        double time = 0;
        double fade = 0;
        double share = 1;
        bool finished = false;

        const AnimationClip* data = nullptr;
        std::size_t next_track = 0;

        static void describe(StructType<Layer>& type);
    };

    void play(const PlayClip& play);
    void halt(const StopClip& stop);
    void refresh(const AssetChanged& change);
    void push(Layer layer);
    void follow_model();
    void find_nodes();
    void advance(Layer& layer, double seconds);
    void write_pose();

    std::vector<Layer> layers_;
    /// The file that `nodes_` came from.
    AssetPath bound_;
    std::vector<Actor> nodes_;

    std::shared_ptr<const ModelData> model_;
    std::vector<float> scratch_;
    bool running_ = false;
};

}  // namespace troupe
