#include "sampling.hpp"

#include <troupe/assets/assets.hpp>
#include <troupe/behaviours/animator.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/model.hpp>
#include <troupe/behaviours/morph.hpp>
#include <troupe/core/world.hpp>
#include <troupe/scene/asset_changed.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe {
namespace {

using Property = AnimationChannel::Property;

/// Sums of steps have rounding errors, so a time this close to an end counts as reaching it.
constexpr double rounding = 1e-6;
/// Beyond this many layers, the oldest is removed at once.
constexpr std::size_t max_layers = 16;

std::shared_ptr<const ModelData> model_of(const Behaviour& animator) {
    static const auto nothing = std::make_shared<const ModelData>();
    const AssetPath& file = animator.actor().get<Model>()->file();
    return file.path.empty() ? nothing : animator.world().subsystem<Assets>().model(file);
}

const AnimationClip* find_clip(const ModelData& model, const std::string& name) {
    const auto found = std::ranges::find(model.animation.clips, name, &AnimationClip::name);
    return found == model.animation.clips.end() ? nullptr : &*found;
}

std::string no_such_clip(const ModelData& model, const std::string& name) {
    std::string names;
    for (const AnimationClip& clip : model.animation.clips) {
        names += fmt::format(R"({}"{}")", names.empty() ? "" : ", ", clip.name);
    }
    return fmt::format(R"(the model has no clip{}; it has {})",
                       name.empty() ? " to play" : " \"" + name + '"',
                       names.empty() ? "none" : names);
}

void log_error(const Behaviour& animator, const std::string& text) {
    animator.world().log(Severity::error,
                         fmt::format("{}: Animator: {}", animator.actor().path(), text));
}

void write(Actor node, Property property, std::span<const float> value) {
    if (property == Property::weights) {
        if (auto* morph = node.get<Morph>()) {
            morph->weights.assign(value.begin(), value.end());
        }
    } else if (auto* pose = node.get<Hierarchy>()) {
        if (property == Property::position) {
            pose->set_position({value[0], value[1], value[2]});
        } else if (property == Property::rotation) {
            pose->set_rotation({value[3], value[0], value[1], value[2]});
        } else {
            pose->set_scale({value[0], value[1], value[2]});
        }
    }
}

}  // namespace

void Animator::Layer::describe(StructType<Layer>& type) {
    type.name("AnimatorLayer")
        .doc("A clip that an Animator is playing or fading out.")
        .field("clip", &Layer::clip, {.doc = "The clip's name; empty for the rest pose"})
        .field("loop", &Layer::loop,
               {.doc = "Whether the clip repeats; null uses the Animator's `loop`"})
        .field("time", &Layer::time, {.doc = "The playback position, in seconds of clip time"})
        .field("fade", &Layer::fade,
               {.doc = "How long the layer takes to fade in, in seconds", .min = 0})
        .field("share", &Layer::share,
               {.doc = "The layer's blend weight, which rises to 1 as it fades in",
                .min = 0,
                .max = 1})
        .field("finished", &Layer::finished, {.doc = "Whether the clip has finished"});
}

void Animator::describe(BehaviourType<Animator>& type) {
    type.name("Animator")
        .doc("Plays the clips of a model.")
        .needs<Model>()
        .property("loop", &Animator::loop,
                  {.doc = "Whether a clip repeats when it reaches its end", .replicated = true})
        .property("speed", &Animator::speed,
                  {.doc = "The playback rate; 0 holds the pose, and a negative rate plays backward",
                   .replicated = true})
        .property("fade", &Animator::fade,
                  {.doc = "Seconds of cross-fade from one clip to the next", .min = 0})
        .property("clip", &Animator::clip, &Animator::set_clip,
                  {.doc = "The clip to play; if empty, the model is in its rest pose",
                   .replicated = true})
        .property("time", &Animator::time, &Animator::set_time,
                  {.doc = "The playback position in the current clip, in seconds", .min = 0})
        .state("layers", &Animator::layers_,
               {.doc = "The clips being blended; each fades in over the earlier ones"})
        .state("bound", &Animator::bound_, {.doc = "The model file that `nodes` came from"})
        .state("nodes", &Animator::nodes_, {.doc = "The model's nodes that the clips animate"})
        .handles<&Animator::play>()
        .handles<&Animator::halt>()
        .handles<&Animator::refresh>()
        .checks<&Animator::check>()
        .sends<ClipFinished, ClipLooped>();
}

std::vector<std::string> Animator::clips() const {
    std::vector<std::string> names;
    const std::shared_ptr<const ModelData> model = model_of(*this);
    for (const AnimationClip& each : model->animation.clips) {
        names.push_back(each.name);
    }
    return names;
}

std::string Animator::clip() const {
    return layers_.empty() ? std::string{} : layers_.back().clip;
}

void Animator::set_clip(const std::string& clip) {
    if (running_) {
        follow_model();
    }
    if (clip == this->clip() || (restored() && !running_)) {
        return;
    }
    // A scene still loads if the model has no clips, which happens when their driver is missing.
    const std::shared_ptr<const ModelData> model = model_of(*this);
    if (!clip.empty() && find_clip(*model, clip) == nullptr &&
        (running_ || !model->animation.clips.empty())) {
        throw Error{no_such_clip(*model, clip)};
    }
    if (running_) {
        push({.clip = clip, .fade = fade});
    } else {
        layers_.assign(clip.empty() ? 0 : 1, {.clip = clip});
    }
}

double Animator::time() const {
    return layers_.empty() ? 0 : layers_.back().time;
}

void Animator::set_time(double time) {
    if (!std::isfinite(time) || time < 0) {
        throw Error{"a clip's time must be finite, and at least 0"};
    }
    if (!layers_.empty() && time != layers_.back().time) {
        layers_.back().time = time;
        layers_.back().finished = false;
    }
}

void Animator::check(Findings& findings) const {
    const std::shared_ptr<const ModelData> model = model_of(*this);
    if (!clip().empty() && !actor().get<Model>()->file().path.empty() &&
        find_clip(*model, clip()) == nullptr) {
        findings.error(no_such_clip(*model, clip()), "clip");
    }
}

void Animator::start() {
    running_ = true;
    follow_model();
    if (!restored() && !layers_.empty()) {
        if (Layer& first = layers_.front(); speed < 0 && first.time == 0) {
            first.time = first.data->seconds;
        }
        write_pose();
    }
}

void Animator::follow_model() {
    const AssetPath& file = actor().get<Model>()->file();
    if (model_ && file == bound_) {
        return;
    }
    model_ = model_of(*this);
    if (file != bound_) {
        bound_ = file;
        nodes_.clear();
    }
    if (nodes_.size() != model_->animation.nodes.size()) {
        nodes_.assign(model_->animation.nodes.size(), {});
        find_nodes();
    }
    for (const AnimationChannel& channel : model_->animation.channels) {
        scratch_.resize(std::max(scratch_.size(), 2 * channel.rest.size()));
    }
    for (Layer& layer : layers_) {
        layer.data = find_clip(*model_, layer.clip);
    }
    if (!clip().empty() && layers_.back().data == nullptr) {
        if (!file.path.empty()) {
            log_error(*this, no_such_clip(*model_, clip()));
        }
        layers_.clear();
    }
}

// A node that was renamed or moved stays bound, so only missing nodes are looked up.
void Animator::find_nodes() {
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        if (!nodes_[i]) {
            nodes_[i] = actor().find(model_->animation.nodes[i]);
        }
    }
}

void Animator::play(const PlayClip& play) {
    follow_model();
    const std::vector<AnimationClip>& all = model_->animation.clips;
    std::string name = play.clip.empty() ? clip() : play.clip;
    if (name.empty() && !all.empty()) {
        name = all.front().name;
    }
    if (find_clip(*model_, name) == nullptr) {
        log_error(*this, no_such_clip(*model_, name));
    } else {
        push({.clip = std::move(name), .loop = play.loop, .fade = play.fade.value_or(fade)});
    }
}

void Animator::halt(const StopClip& stop) {
    follow_model();
    if (!layers_.empty()) {
        push({.fade = stop.fade.value_or(fade)});
    }
}

void Animator::refresh(const AssetChanged& change) {
    if (running_ && change.file == bound_) {
        bound_ = {};
        follow_model();
        write_pose();
    }
}

void Animator::push(Layer layer) {
    find_nodes();
    layer.data = find_clip(*model_, layer.clip);
    layer.time = speed < 0 && layer.data != nullptr ? layer.data->seconds : 0;
    layer.fade = layer.fade > 0 ? layer.fade : 0;
    layer.share = layer.fade > 0 ? 0 : 1;
    if (layers_.size() >= max_layers) {
        layers_[1].share = 1;
        write_pose();
    }
    layers_.push_back(std::move(layer));
}

void Animator::update(float /*dt*/) {
    follow_model();
    if (layers_.empty() ||
        (layers_.size() == 1 && layers_.front().finished && layers_.front().share == 1)) {
        return;
    }
    // `dt` is rounded, and the error would accumulate over a long run.
    const double seconds = 1 / world().steps_per_second();
    for (Layer& layer : layers_) {
        layer.share += layer.fade > 0 ? seconds / layer.fade : 1;
        layer.share = layer.share > 1 - rounding ? 1 : layer.share;
        if (layer.data != nullptr && !layer.finished && speed != 0 && std::isfinite(speed)) {
            advance(layer, seconds);
        }
    }
    write_pose();
}

void Animator::advance(Layer& layer, double seconds) {
    const double length = layer.data->seconds;
    layer.time += speed * seconds;
    const double beyond = speed > 0 ? layer.time - length : -layer.time;
    if (beyond < -rounding) {
        return;
    }
    layer.finished = !layer.loop.value_or(loop);
    const double played = layer.finished || length == 0 || !std::isfinite(beyond)
                              ? length
                              : std::fmod(std::max(beyond, 0.0), length);
    layer.time = speed > 0 ? played : length - played;
    if (&layer == &layers_.back() && layer.finished) {
        actor().send(ClipFinished{layer.clip});
    } else if (&layer == &layers_.back() && length > 0) {
        actor().send(ClipLooped{layer.clip});
    }
}

// A fully covered layer is dropped only after this has put its channels back at rest.
void Animator::write_pose() {
    const std::vector<AnimationChannel>& channels = model_->animation.channels;
    for (Layer& layer : layers_) {
        layer.next_track = 0;
    }
    for (std::size_t index = 0; index < channels.size(); ++index) {
        const auto& [node, property, rest] = channels[index];
        const std::span value{scratch_.data(), rest.size()};
        const std::span sampled{scratch_.data() + rest.size(), rest.size()};
        bool changed = false;
        for (Layer& layer : layers_) {
            std::span<const float> wanted = rest;
            if (layer.data != nullptr && layer.next_track < layer.data->tracks.size() &&
                layer.data->tracks[layer.next_track].channel == index) {
                animation::sample(layer.data->tracks[layer.next_track++], property,
                                  static_cast<float>(layer.time), sampled);
                wanted = sampled;
                if (!std::exchange(changed, true)) {
                    std::ranges::copy(rest, value.begin());
                }
            }
            if (layer.share == 1 && changed) {
                std::ranges::copy(wanted, value.begin());
            } else if (changed) {
                animation::blend(property, value, wanted, static_cast<float>(layer.share));
            }
        }
        if (changed) {
            write(nodes_[node], property, value);
        }
    }
    for (std::size_t i = layers_.size(); i-- > 0;) {
        if (layers_[i].share == 1) {
            const std::size_t spent = layers_[i].data == nullptr ? i + 1 : i;
            layers_.erase(layers_.begin(), layers_.begin() + static_cast<std::ptrdiff_t>(spent));
            break;
        }
    }
}

}  // namespace troupe
