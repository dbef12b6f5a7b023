#include "references.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/ext/scenes.hpp>

#include <algorithm>
#include <charconv>
#include <map>
#include <ranges>

namespace troupe::net {
namespace {

std::string segment_for(Actor child, std::size_t place) {
    return ext::is_numbered(child.name()) ? '#' + std::to_string(place) : child.name();
}

/// The largest number if it has too many digits.
std::uint64_t number_in(std::string_view numbered) {
    std::uint64_t number = UINT64_MAX;
    std::from_chars(numbered.data() + numbered.rfind('#') + 1, numbered.data() + numbered.size(),
                    number);
    return number;
}

}  // namespace

std::string plain_name(const std::string& name) {
    return ext::is_numbered(name) ? name.substr(0, name.rfind('#')) : name;
}

std::string path_segment(Actor child, bool (*counts)(Actor)) {
    std::vector<Actor> siblings =
        ext::is_numbered(child.name()) ? child.parent().children() : std::vector<Actor>{};
    std::erase_if(siblings, [counts](Actor each) { return counts != nullptr && !counts(each); });
    return segment_for(child, std::ranges::find(siblings, child) - siblings.begin());
}

void each_below(Actor top, const std::function<bool(Actor, const std::string&)>& visit) {
    std::vector<std::pair<Actor, std::string>> waiting{{top, "."}};
    while (!waiting.empty()) {
        const auto [actor, path] = std::move(waiting.back());
        waiting.pop_back();
        if (visit(actor, path)) {
            const std::vector<Actor> children = actor.children();
            for (std::size_t place = 0; place < children.size(); ++place) {
                std::string below = path == "." ? "" : path + '/';
                waiting.emplace_back(children[place],
                                     below.append(segment_for(children[place], place)));
            }
        }
    }
}

Actor find_below(World& world, Actor top, std::string_view path) {
    if (path.find('@') != std::string_view::npos) {
        return {};
    }
    if (!top) {
        return world.find(path);
    }
    for (const auto part : std::views::split(path, '/')) {
        const std::string step{part.begin(), part.end()};
        if (ext::is_numbered(step)) {
            const std::vector<Actor> children = top.children();
            top = number_in(step) < children.size() ? children[number_in(step)] : Actor{};
        } else {
            top = top.find(step);
        }
    }
    return top;
}

// The first actor that a scene makes in a lane is a root.
void SceneIds::note_scene() {
    if (const std::uint64_t load = ext::load_count(world_); std::exchange(load_, load) == load) {
        return;
    }
    offsets_.clear();
    std::map<unsigned, std::uint64_t> firsts;
    for (const Actor root : load_ > 0 ? world_.roots() : std::vector<Actor>{}) {
        std::uint64_t& first = firsts.try_emplace(root.lane(), UINT64_MAX).first->second;
        first = std::min(first, root.id() % ext::ids_per_lane);
    }
    for (const auto& [lane, first] : firsts) {
        offsets_.resize(lane + 1);
        offsets_[lane] = first - 1;
    }
}

void SceneIds::restore(std::vector<std::uint64_t> offsets) {
    offsets_ = std::move(offsets);
    load_ = ext::load_count(world_);
}

std::string SceneIds::shift(std::string_view path, bool adds) const {
    std::string shifted;
    for (const auto part : std::views::split(path, '/')) {
        std::string step{part.begin(), part.end()};
        const std::uint64_t id = ext::is_numbered(step) ? number_in(step) : UINT64_MAX;
        if (const std::uint64_t lane = id / ext::ids_per_lane; lane < offsets_.size()) {
            step = plain_name(step) + '#' +
                   std::to_string(adds ? id + offsets_[lane] : id - offsets_[lane]);
        }
        shifted += step + '/';
    }
    return shifted.substr(0, shifted.size() - 1);
}

}  // namespace troupe::net
