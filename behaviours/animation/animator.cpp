#include <troupe/behaviours/animator.hpp>

#include "cue.hpp"
#include "mixer.hpp"

#include <troupe/assets/assets.hpp>
#include <troupe/behaviours/model.hpp>
#include <troupe/behaviours/root_motion.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/functions.hpp>
#include <troupe/ext/text.hpp>
#include <troupe/scene/asset_changed.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe {
namespace {

void require_finite(const std::string& parameter, double value) {
    if (!std::isfinite(value)) {
        throw Error{fmt::format(R"(the parameter "{}" must be finite)", parameter)};
    }
}

std::vector<std::string_view> parameters_of(const Animator::Blends& blends) {
    std::vector<std::string_view> names;
    for (const auto& [name, blend] : blends) {
        for (const std::string* axis : {&blend.x, &blend.y}) {
            if (!axis->empty() && std::ranges::count(names, *axis) == 0) {
                names.emplace_back(*axis);
            }
        }
    }
    return names;
}

template <class Map>
void add_names(std::vector<std::string>& names, const Map& entries) {
    for (const auto& [name, entry] : entries) {
        names.push_back(name);
    }
}

}  // namespace

Animator::Animator() = default;
Animator::~Animator() = default;

void Animator::describe(BehaviourType<Animator>& type) {
    type.name("Animator")
        .doc("Plays and blends the clips of a model.")
        .needs<Model>()
        .property("loop", &Animator::loop,
                  {.doc = "Whether a clip repeats when it reaches its end"})
        .property(
            "speed", &Animator::speed,
            {.doc = "The playback rate; 0 holds the pose, and a negative rate plays backward"})
        .property("fade", &Animator::fade,
                  {.doc = "Seconds of cross-fade from one clip to the next", .min = 0})
        .property("clips", &Animator::clip_settings, &Animator::set_clip_settings,
                  {.doc = "Clips from other files, and the events of any clip, by name"})
        .property("blends", &Animator::blends, &Animator::set_blends,
                  {.doc = "Mixtures of clips by name, each of which plays as a clip does"})
        .property("parameters", &Animator::parameters, &Animator::set_parameters,
                  {.doc = "The numbers that steer the blends, such as `Animator.parameters.speed`",
                   .names = animation::parameter_names,
                   .declares = true})
        .property("clip", &Animator::clip, &Animator::set_clip,
                  {.doc = "The clip or blend to play; if empty, the model is in its rest pose"})
        .property(
            "time", &Animator::time, &Animator::set_time,
            {.doc = "The playback position: seconds of a clip, or the share of a blend's cycle",
             .min = 0,
             .replicated = false})
        .state("layers", &Animator::plays_,
               {.doc = "The clips being cross-faded; each fades in over the earlier ones"})
        .state("bound", &Animator::bound_, {.doc = "The model file that `nodes` came from"})
        .state("nodes", &Animator::nodes_, {.doc = "The model's nodes that the clips animate"})
        .state("overlaid", &Animator::overlaid_,
               {.doc = "The channels that an AnimationLayer changed in the last pose"})
        .state("cue", &Animator::cue, &Animator::set_cue, {.replicated = true})
        .handles<&Animator::play>()
        .handles<&Animator::halt>()
        .handles<&Animator::refresh>()
        .checks<&Animator::check>()
        .sends<ClipFinished, ClipLooped, ClipEvent>();
    ext::expose<&Animator::set_parameter>(type, "set_parameter(name, value)",
                                          "Sets one of the parameters that steer the blends");
}

std::vector<std::string> Animator::clips() const {
    std::vector<std::string> names;
    const SharedLibrary library = library_with(clips_, blends_);
    for (const animation::Motion& motion : library->motions) {
        names.push_back(motion.name);
    }
    return names;
}

void Animator::set_clip_settings(Clips clips) {
    if (running_ || !restored()) {
        change_library(library_with(clips, blends_), "clips");
    }
    clips_ = std::move(clips);
}

void Animator::set_blends(Blends blends) {
    if (running_ || !restored()) {
        change_library(library_with(clips_, blends), "blends");
    }
    blends_ = std::move(blends);
    set_parameters(parameters_);
}

void Animator::set_parameters(Parameters parameters) {
    for (const auto& [name, value] : parameters) {
        require_finite(name, value);
    }
    for (const std::string_view name : parameters_of(blends_)) {
        parameters.try_emplace(std::string{name}, 0);
    }
    parameters_ = std::move(parameters);
    preview();
}

void Animator::set_parameter(const std::string& name, double value) {
    require_finite(name, value);
    const auto found = parameters_.find(name);
    if (found == parameters_.end()) {
        throw Error{fmt::format(R"(no blend has the parameter "{}"{})", name,
                                ext::suggestion(name, parameters_of(blends_)))};
    }
    found->second = value;
    preview();
}

std::string Animator::clip() const {
    return animation::clip_of(plays_);
}

void Animator::set_clip(const std::string& clip) {
    if (running_) {
        follow_model();
    }
    if (clip == this->clip() || (restored() && !running_)) {
        return;
    }
    library_ = running_ ? library_ : library_with(clips_, blends_);
    // A scene still loads if the model has no clips, which happens when their driver is missing.
    if (!clip.empty() && library_->find(clip) == nullptr &&
        (running_ || !library_->motions.empty())) {
        if (!running_ && std::ranges::count(refused_, clip) > 0) {
            return;
        }
        throw Error{library_->no_such_clip(clip)};
    }
    if (running_) {
        push({.clip = clip, .fade = fade});
    } else {
        plays_.assign(clip.empty() ? 0 : 1, {.clip = clip});
    }
}

double Animator::time() const {
    return animation::time_of(plays_);
}

void Animator::set_time(double time) {
    const bool moves = running_ && time != this->time();
    animation::seek(plays_, time);
    if (moves) {
        animation::note_start(world(), starts_, plays_);
    }
}

void Animator::check(Findings& findings) const {
    const SharedLibrary library = library_with(clips_, blends_);
    for (const auto& [property, text, is_error] : library->faults) {
        is_error ? findings.error(text, property) : findings.warn(text, property);
    }
    if (!library->has_model() && findings.placed()) {
        findings.warn(R"(an Animator needs a Model with a "file" on its own actor; a child's )"
                      R"(Model, or a model that is given as the "prefab", does not count)");
    }
    if (!clip().empty() && library->has_model() && library->find(clip()) == nullptr) {
        findings.error(library->no_such_clip(clip()), "clip");
    }
    const std::vector<std::string_view> used = parameters_of(blends_);
    for (const auto& [name, value] : parameters_) {
        if (std::ranges::count(used, name) == 0) {
            findings.warn(fmt::format(R"(no blend has the parameter "{}"{})", name,
                                      ext::suggestion(name, used)),
                          "parameters");
        }
    }
}

void Animator::start() {
    running_ = true;
    follow_model();
    if (!restored() && !plays_.empty()) {
        animation::begin_first(plays_, *library_, speed);
        write_pose();
    }
}

Animator::SharedLibrary Animator::library_with(const Clips& clips, const Blends& blends) const {
    static const auto nothing = std::make_shared<const ModelData>();
    const auto load = [this](const AssetPath& file) {
        return file.path.empty() ? nullptr : world().subsystem<Assets>().model(file);
    };
    const std::shared_ptr<const ModelData> model = load(actor().get<Model>()->file());
    animation::ClipSet::Key key{model ? model : nothing, clips, {}};
    for (const auto& [name, settings] : clips) {
        key.files.push_back(load(settings.file));
    }
    return animation::Library::of(std::move(key), blends);
}

// Only the property that is being set can be refused, since a reload sets the other one next.
void Animator::change_library(SharedLibrary library, std::string_view property) {
    for (const animation::LibraryFault& fault : library->faults) {
        if (fault.is_error && fault.property == property) {
            if (!running_) {
                add_names(refused_, library->key.clips->key.clips);
                add_names(refused_, library->key.blends);
            }
            throw Error{fault.text};
        }
    }
    if (!running_) {
        library_ = std::move(library);
    } else if (actor().get<Model>()->file() != bound_ || !library->has_model_of(*library_)) {
        is_bound_ = false;
    } else if (library != library_) {
        rebind(std::move(library));
    }
}

/// Changes to another library of the same model, and keeps what is playing.
void Animator::rebind(SharedLibrary library) {
    const std::optional<animation::RootBone> no_root;
    animation::Mixer rest{*library_, parameters_, no_root};
    for (const animation::Play& play : plays_) {
        if (const animation::Motion* motion = library_->find(play.clip)) {
            std::ranges::for_each(motion->channels, [&](auto channel) { rest.include(channel); });
        }
    }
    std::ranges::for_each(std::exchange(overlaid_, {}),
                          [&](auto channel) { rest.include(channel); });
    rest.write(nodes_);

    const std::vector<std::string>& before = library_->rig().nodes;
    std::vector<Actor> nodes;
    for (const std::string& path : library->rig().nodes) {
        const auto known = std::ranges::find(before, path);
        nodes.push_back(known != before.end() ? nodes_[known - before.begin()]
                                              : actor().find(path));
    }
    nodes_ = std::move(nodes);
    library_ = std::move(library);
    if (!clip().empty() && library_->find(clip()) == nullptr) {
        // A blend that has lost a clip waits for the blends to be set too.
        if (library_->key.blends.contains(clip())) {
            return;
        }
        plays_.clear();
    }
    write_pose();
}

void Animator::follow_model() {
    const AssetPath& file = actor().get<Model>()->file();
    if (!is_bound_ || file != bound_) {
        library_ = library_with(clips_, blends_);
        is_bound_ = true;
        if (file != bound_ || nodes_.size() != library_->rig().nodes.size()) {
            bound_ = file;
            nodes_.assign(library_->rig().nodes.size(), {});
            find_nodes();
        }
        for (const animation::LibraryFault& fault : library_->faults) {
            if (fault.is_error) {
                animation::log_error(*this, fault.text);
            }
        }
    }
    if (!plays_.empty() && !plays_.back().clip.empty() &&
        library_->find(plays_.back().clip) == nullptr) {
        if (library_->has_model()) {
            animation::log_error(*this, library_->no_such_clip(clip()));
        }
        plays_.clear();
    }
}

// A node that was renamed or moved stays bound, so only missing nodes are looked up.
void Animator::find_nodes() {
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        if (!nodes_[i]) {
            nodes_[i] = actor().find(library_->rig().nodes[i]);
        }
    }
}

void Animator::play(const PlayClip& play) {
    follow_model();
    try {
        push(animation::play_for(play, plays_, *library_, fade));
    } catch (const Error& error) {
        animation::log_error(*this, error.what());
    }
}

void Animator::halt(const StopClip& stop) {
    follow_model();
    if (!plays_.empty()) {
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

void Animator::push(animation::Play play) {
    find_nodes();
    if (plays_.size() >= animation::max_plays) {
        plays_[1].share = 1;
        write_pose();
    }
    animation::begin(plays_, std::move(play), *library_, speed);
    animation::note_start(world(), starts_, plays_);
}

animation::Cue Animator::cue() const {
    return {starts_.count.total(), starts_.from, speed, plays_};
}

void Animator::set_cue(const animation::Cue& cue) {
    std::optional<animation::Plays> taken = cue.follow(world(), starts_, plays_);
    if (taken && running_) {
        follow_model();
        // The next pose puts back what the replaced clips had moved.
        for (const animation::Play& play : std::exchange(plays_, *std::move(taken))) {
            if (const animation::Motion* motion = library_->find(play.clip)) {
                overlaid_.insert(overlaid_.end(), motion->channels.begin(), motion->channels.end());
            }
        }
        write_pose();
    } else if (taken) {
        plays_ = *std::move(taken);
    }
}

std::vector<AnimationLayer*> Animator::busy_layers() const {
    std::vector<AnimationLayer*> layers;
    for (const Actor child : actor().children()) {
        if (auto* layer = child.get<AnimationLayer>();
            layer != nullptr && layer->enabled && layer->running_ && !layer->plays_.empty()) {
            layers.push_back(layer);
        }
    }
    return layers;
}

std::optional<animation::RootBone> Animator::root_bone() {
    auto* motion = actor().get<RootMotion>();
    return motion != nullptr ? motion->root_bone(*this) : std::nullopt;
}

void Animator::update(float /*dt*/) {
    follow_model();
    const std::vector<AnimationLayer*> layers = busy_layers();
    // A blend that has finished still follows its parameters.
    const bool is_still = plays_.empty() || (plays_.size() == 1 && plays_.front().finished &&
                                             plays_.front().share == 1 && !plays_.front().point);
    if (is_still && layers.empty() && overlaid_.empty()) {
        return;
    }
    // `dt` is rounded, and the error would accumulate over a long run.
    const double seconds = 1 / world().steps_per_second();
    animation::Playback{*library_, parameters_, loop, speed, actor(), actor()}.advance(plays_,
                                                                                       seconds);
    for (AnimationLayer* layer : layers) {
        layer->advance(*this, seconds);
    }
    const std::optional<animation::RootBone> root = root_bone();
    if (root) {
        const auto [shift, yaw] = root->travel_of(plays_, parameters_);
        actor().get<RootMotion>()->move(shift, yaw);
    }
    write_pose(layers, root);
}

// The editor's world never steps, so a change before the first step is shown at once.
void Animator::preview() {
    if (running_ && is_bound_ && world().steps() == 0 &&
        (clip().empty() || library_->find(clip()) != nullptr)) {
        write_pose();
    }
}

void Animator::write_pose() {
    write_pose(busy_layers(), root_bone());
}

void Animator::write_pose(const std::vector<AnimationLayer*>& layers,
                          const std::optional<animation::RootBone>& root) {
    animation::Mixer mixer{*library_, parameters_, root};
    mixer.play(plays_);
    animation::drop_covered(plays_, *library_);
    for (const std::uint32_t channel : overlaid_) {
        mixer.include(channel);
    }
    overlaid_.clear();
    for (AnimationLayer* layer : layers) {
        if (layer->weight_ > 0) {
            mixer.overlay(layer->plays_, layer->mode, layer->weight_,
                          layer->channel_weights(library_), overlaid_);
        }
        animation::drop_covered(layer->plays_, *library_);
    }
    mixer.write(nodes_);
}

}  // namespace troupe
