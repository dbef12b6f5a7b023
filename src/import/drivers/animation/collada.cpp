// A COLLADA channel animates some numbers of one element in a node's stack of transforms. So the
// whole stack is evaluated over time, and tracks are fitted to the result.

#include <troupe/core/error.hpp>

#include "drivers/animation/collada_controllers.hpp"
#include "drivers/animation/collada_curve.hpp"
#include "drivers/animation/readers.hpp"

#include <fmt/core.h>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cstdlib>
#include <set>

namespace troupe::import {
namespace collada {
namespace {

/// How many numbers a transform has; 0 for any other element.
std::size_t width_of(pugi::xml_node element) {
    static const std::map<std::string_view, std::size_t> widths{
        {"lookat", 9}, {"matrix", 16}, {"rotate", 4}, {"scale", 3}, {"translate", 3}};
    const auto found = widths.find(element.name());
    return found == widths.end() ? 0 : found->second;
}

glm::dmat4 transform_of(std::string_view kind, const std::vector<double>& numbers) {
    const auto vector = [&](std::size_t at) {
        return glm::dvec3{numbers[at], numbers[at + 1], numbers[at + 2]};
    };
    const glm::dmat4 identity{1};
    if (kind == "translate") {
        return glm::translate(identity, vector(0));
    }
    if (kind == "scale") {
        return glm::scale(identity, vector(0));
    }
    if (kind == "rotate") {
        return vector(0) == glm::dvec3{0}
                   ? identity
                   : glm::rotate(identity, glm::radians(numbers[3]), vector(0));
    }
    if (kind == "lookat") {
        return glm::inverse(glm::lookAt(vector(0), vector(3), vector(6)));
    }
    return matrix_in(numbers);
}

/// A curve, and the index of the first number that it animates in an element.
struct Channel {
    Curve curve;
    std::size_t first = 0;
};

/// An element's numbers over time.
struct Animated {
    std::string_view kind;
    std::vector<double> rest;
    std::span<const Channel> channels;

    [[nodiscard]] std::vector<double> at(double time) const {
        std::vector<double> numbers = rest;
        for (const auto& [curve, first] : channels) {
            if (first > numbers.size() || curve.width() > numbers.size() - first) {
                throw Error{fmt::format("a channel has more numbers than its <{}>", kind)};
            }
            std::ranges::copy(curve.at(time), &numbers[first]);
        }
        return numbers;
    }

    void add_keys(std::vector<double>& keys) const {
        for (const Channel& channel : channels) {
            keys.insert(keys.end(), channel.curve.times().begin(), channel.curve.times().end());
        }
    }
};

/// Removes ".X", "(2)" or "(3)(0)" from the end of a target, and returns the index that it selects.
std::size_t take_member(std::string& target) {
    static const std::map<std::string, std::size_t> members{
        {".X", 0}, {".Y", 1}, {".Z", 2}, {".ANGLE", 3}};
    for (const auto& [member, index] : members) {
        if (target.ends_with(member)) {
            target.resize(target.size() - member.size());
            return index;
        }
    }
    std::size_t index = 0;
    while (target.ends_with(')') && target.find('(') != std::string::npos) {
        const std::size_t open = target.rfind('(');
        index = (4 * index) + std::strtoul(&target[open + 1], nullptr, 10);
        target.resize(open);
    }
    return index;
}

class ClipReader {
public:
    ClipReader(Rig& rig, const Document& document, const MorphHolders& holders)
        : rig_{rig}, document_{document}, holders_{holders} {}

    void read(pugi::xml_node animation) {
        for (const pugi::xpath_node& found : animation.select_nodes(".//channel")) {
            std::string target = found.node().attribute("target").value();
            const std::size_t first = take_member(target);
            const pugi::xml_node element = element_at(target);
            if (width_of(element) == 0 && !holders_.contains(element)) {
                rig_.job().warnings.emplace_back(
                    "its animation of other things than poses and morph weights is left out");
                continue;
            }
            Curve curve{document_,
                        document_.at({"sampler"}, found.node().attribute("source").value())};
            if (curve.has_other_kinds()) {
                rig_.job().warnings.emplace_back("its CARDINAL and BSPLINE curves are made linear");
            }
            if (!curve.times().empty()) {
                last_key_ = std::max(last_key_, curve.times().back());
                channels_[element].push_back({std::move(curve), first});
            }
        }
    }

    /// `clip` is null for the default clip, which holds all of a file's animation.
    void finish(pugi::xml_node clip) {
        Period period{clip.attribute("start").as_double(), clip.attribute("end").as_double()};
        period.end = period.end > period.start ? period.end : std::max(last_key_, period.start);
        std::set<pugi::xml_node> moved;
        for (const auto& [element, channels] : channels_) {
            if (holders_.contains(element)) {
                add_weights(element, period);
            } else if (moved.insert(element.parent()).second) {
                add_motion(element.parent(), period);
            }
        }
        if (clip || !channels_.empty()) {
            rig_.add_clip(name_of(clip), period.end - period.start, std::move(tracks_));
        }
    }

    static std::string name_of(pugi::xml_node clip) {
        return clip.attribute("name").as_string(clip.attribute("id").as_string("clip"));
    }

private:
    /// Follows "id/sid/sid". Null if nothing is there.
    [[nodiscard]] pugi::xml_node element_at(const std::string& target) const {
        std::size_t slash = target.find('/');
        pugi::xml_node element = document_.find({"node", "source", "float_array"},
                                                std::string_view{target}.substr(0, slash));
        while (slash != std::string::npos && element) {
            const std::size_t start = slash + 1;
            slash = target.find('/', start);
            element = find_sid(element, target.substr(start, slash - start));
        }
        return element.name() == std::string_view{"float_array"} ? element.parent() : element;
    }

    void add_motion(pugi::xml_node element, Period period) {
        std::vector<Animated> stack;
        std::vector<double> keys;
        for (const pugi::xml_node child : element.children()) {
            if (width_of(child) == 0) {
                continue;
            }
            Animated& step = stack.emplace_back(Animated{child.name(), numbers_in(child), {}});
            if (step.rest.size() != width_of(child)) {
                throw Error{fmt::format("a <{}> has not {} numbers", step.kind, width_of(child))};
            }
            if (const auto found = channels_.find(child); found != channels_.end()) {
                step.channels = found->second;
            }
            step.add_keys(keys);
        }
        const auto matrix = [&](double time) {
            glm::dmat4 product{1};
            for (const Animated& step : stack) {
                product *= transform_of(step.kind, step.at(time));
            }
            return product;
        };
        for (const Node* node : rig_.named(element.attribute("name").value())) {
            rig_.add_motion(tracks_, *node, matrix, keys, period);
        }
    }

    void add_weights(pugi::xml_node source, Period period) {
        Animated weights{"source", document_.table(source).numbers, channels_.at(source)};
        weights.rest.resize(rig_.weight_count(*holders_.at(source).front()));
        Signal signal{[&](double time) {
            const std::vector<double> exact = weights.at(time);
            return std::vector<float>{exact.begin(), exact.end()};
        }};
        weights.add_keys(signal.keys);
        const AnimationTrack track = fit(signal, period);
        for (const Node* node : holders_.at(source)) {
            tracks_[{node, Rig::Property::weights}] = track;
        }
    }

    Rig& rig_;
    const Document& document_;
    const MorphHolders& holders_;
    std::map<pugi::xml_node, std::vector<Channel>> channels_;
    double last_key_ = 0;
    Rig::Tracks tracks_;
};

}  // namespace
}  // namespace collada

void animate_collada(Rig& rig) {
    using collada::ClipReader;
    const collada::Document document{*rig.job().collada};
    const collada::MorphHolders holders = add_controllers(rig, document);
    const pugi::xpath_node_set clips =
        document.root().select_nodes("library_animation_clips/animation_clip");
    for (const pugi::xpath_node& clip : clips) {
        rig.attempt(fmt::format("the clip '{}'", ClipReader::name_of(clip.node())), [&] {
            ClipReader reader{rig, document, holders};
            for (const pugi::xml_node instance : clip.node().children("instance_animation")) {
                reader.read(document.at({"animation"}, instance.attribute("url").value()));
            }
            reader.finish(clip.node());
        });
    }
    if (clips.empty()) {
        ClipReader reader{rig, document, holders};
        for (const pugi::xml_node library : document.root().children("library_animations")) {
            reader.read(library);
        }
        reader.finish({});
    }
}

}  // namespace troupe::import
