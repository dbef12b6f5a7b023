#include "scene/live/regions.hpp"

#include "core/values.hpp"

#include <troupe/scene/detail/stream.hpp>

#include <algorithm>

namespace troupe::detail {
namespace {

/// The behaviour that streams under an actor, by its description.
struct Streamer {
    explicit Streamer(Actor actor) {
        for (std::size_t place = 0; actor && place < table_of(actor).types.size(); ++place) {
            const std::vector<const meta::Field*>& fields = table_of(actor).types[place]->fields;
            const auto named = std::ranges::find(fields, true, &meta::Field::holds_scene);
            const auto kept = std::ranges::find_if(fields, [](const meta::Field* field) {
                return field->type->kind == meta::Kind::structure &&
                       field->type->structure().name == "StreamState";
            });
            if (named != fields.end() && kept != fields.end()) {
                owner = &behaviour_at(actor, place);
                contents = *kept;
                file = read_field(**named, owner).as<AssetPath>().path;
            }
        }
    }

    [[nodiscard]] StreamState state() const {
        StreamState state;
        if (contents->address != nullptr) {
            state = *static_cast<StreamState*>(contents->address(*contents, owner));
        } else {
            contents->get(*contents, owner, &state);
        }
        return state;
    }

    Behaviour* owner = nullptr;
    const meta::Field* contents = nullptr;
    std::string file;
};

/// Its actors get new handles whenever they come back, so they are found by name, and the unnamed
/// by their order. Nothing if that leaves a doubt.
std::optional<Cast> find_cast(const Outline& outline, Actor region, const std::set<Actor>& others) {
    Cast cast(outline.size());
    cast[0] = region;
    for (std::uint32_t parent = 0; parent < outline.size(); ++parent) {
        std::vector<std::uint32_t> unnamed;
        std::set<Actor> named;
        for (const std::uint32_t child : outline.children(parent)) {
            const std::string& name = outline.name(child);
            cast[child] = name.empty() ? Actor{} : cast[parent].find(name);
            if (name.empty() || !named.insert(cast[child]).second) {
                unnamed.push_back(child);
            }
        }
        std::vector<Actor> rest = unnamed.empty() ? Cast{} : cast[parent].children();
        std::erase_if(rest,
                      [&](Actor each) { return named.contains(each) || others.contains(each); });
        if (cast[parent] && rest.size() != unnamed.size()) {
            return std::nullopt;
        }
        for (std::size_t at = 0; at < rest.size(); ++at) {
            cast[unnamed[at]] = rest[at];
        }
    }
    return cast;
}

void empty_out(Actor region, const Streamer& streamer, const std::set<Actor>& others) {
    for (const Actor child : region.children()) {
        if (!others.contains(child)) {
            child.destroy();
        }
    }
    write_field(*streamer.contents, streamer.owner, StreamState{}, region);
}

}  // namespace

void revise_regions(World& world, Assembly& assembly, Following& following, const Draft& draft,
                    const Cast& scene, const std::function<Workshop&()>& workshop, Faults& faults) {
    // Says whether it is still built from a file.
    const auto revise_one = [&](Actor region, Following::Streamed& built) {
        const Streamer streamer{region};
        const auto fresh = draft.regions.find(built.file);
        const bool same_file = streamer.file == built.file;
        if (streamer.owner == nullptr || (same_file && fresh == draft.regions.end())) {
            return streamer.owner != nullptr;
        }
        Faults refusals;
        std::optional<Revision> revision;
        if (same_file) {
            revision.emplace(std::make_shared<Outline>(built.plan, Outline::Kind::region),
                             std::make_shared<Outline>(fresh->second.plan, Outline::Kind::region),
                             workshop(), refusals);
            built = fresh->second;
            if (revision->empty()) {
                return true;
            }
        }
        const StreamState state = streamer.state();
        const bool out = state.stage == StreamState::Stage::out;
        const std::vector<Actor> kept = out ? region.children() : state.kept;
        std::set<Actor> others{kept.begin(), kept.end()};
        std::ranges::copy_if(scene, std::inserter(others, others.end()),
                             [region](Actor each) { return each.parent() == region; });
        const std::optional<Cast> cast = revision && state.stage == StreamState::Stage::in
                                             ? find_cast(*revision->before, region, others)
                                             : std::nullopt;
        if (cast) {
            revise(world, assembly, *revision, *cast, faults);
        } else {
            empty_out(region, streamer, others);
        }
        return cast.has_value();
    };
    for (auto at = following.regions.begin(); at != following.regions.end();) {
        at = revise_one(at->first, at->second) ? std::next(at) : following.regions.erase(at);
    }
}

}  // namespace troupe::detail
