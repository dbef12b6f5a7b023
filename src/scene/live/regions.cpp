#include "live/regions.hpp"

#include "core/values.hpp"
#include "stream/region_archive.hpp"

#include <troupe/ext/streaming.hpp>

#include <algorithm>

namespace troupe::scene {
namespace {

/// Finds the behaviour that streams a region under an actor, by inspecting descriptions.
struct Streamer {
    explicit Streamer(Actor actor) {
        for (std::size_t place = 0; actor && place < core::table_of(actor).types.size(); ++place) {
            const std::vector<const meta::Field*>& fields =
                core::table_of(actor).types[place]->fields;
            const auto named = std::ranges::find(fields, true, &meta::Field::holds_scene);
            const auto kept = std::ranges::find_if(fields, [](const meta::Field* field) {
                return field->type->kind == meta::Kind::structure &&
                       field->type->structure().name == "StreamState";
            });
            if (named != fields.end() && kept != fields.end()) {
                owner = &ext::behaviour_at(actor, place);
                contents = *kept;
                file = ext::read_field(**named, owner).as<AssetPath>().path;
            }
        }
    }

    [[nodiscard]] ext::StreamState state() const {
        ext::StreamState state;
        if (contents->address != nullptr) {
            state = *static_cast<ext::StreamState*>(contents->address(*contents, owner));
        } else {
            contents->get(*contents, owner, &state);
        }
        return state;
    }

    Behaviour* owner = nullptr;
    const meta::Field* contents = nullptr;
    std::string file;
};

/// Finds the actors that a save has restored by name. Unnamed actors are found by their order,
/// unless some of them have been added or removed.
ActorList find_actors(const FlatScene& flat, Actor region, const std::set<Actor>& others) {
    ActorList actor_list(flat.size());
    actor_list[0] = region;
    for (std::uint32_t parent = 0; parent < flat.size(); ++parent) {
        std::vector<std::uint32_t> unnamed;
        std::set<Actor> named;
        for (const std::uint32_t child : flat.children(parent)) {
            const std::string& name = flat.name(child);
            actor_list[child] = name.empty() ? Actor{} : actor_list[parent].find(name);
            if (name.empty() || !named.insert(actor_list[child]).second) {
                unnamed.push_back(child);
            }
        }
        std::vector<Actor> rest = unnamed.empty() ? ActorList{} : actor_list[parent].children();
        std::erase_if(rest,
                      [&](Actor each) { return named.contains(each) || others.contains(each); });
        for (std::size_t at = 0; rest.size() == unnamed.size() && at < rest.size(); ++at) {
            actor_list[unnamed[at]] = rest[at];
        }
    }
    return actor_list;
}

void empty_out(Actor region, const Streamer& streamer, const std::set<Actor>& others) {
    destroy_stowed(streamer.state());
    for (const Actor child : region.children()) {
        if (!others.contains(child)) {
            child.destroy();
        }
    }
    ext::write_field(*streamer.contents, streamer.owner, ext::StreamState{}, region);
}

}  // namespace

void revise_regions(World& world, core::ActorBatch& batch, LiveTracker& tracker,
                    const ActorList& scene, const std::function<Sandbox&()>& sandbox,
                    Faults& faults) {
    // Returns whether the region is still built from the tracked file.
    const auto revise_one = [&](Actor region, LiveTracker::FollowedRegion& followed) {
        const Streamer streamer{region};
        const bool same_file = streamer.file == followed.built.file;
        if (streamer.owner == nullptr || (same_file && !followed.next)) {
            return streamer.owner != nullptr || region.away();
        }
        const ext::StreamState state = streamer.state();
        const bool out = state.stage == ext::StreamState::Stage::out;
        const std::vector<Actor> kept = out ? region.children() : state.kept;
        std::set<Actor> others{kept.begin(), kept.end()};
        std::ranges::copy_if(scene, std::inserter(others, others.end()),
                             [region](Actor each) { return each.parent() == region; });
        if (!same_file) {
            empty_out(region, streamer, others);
        } else if (followed.next && state.stage == ext::StreamState::Stage::in) {
            Faults refusals;
            const Revision revision{
                std::make_shared<FlatScene>(followed.built.plan, FlatScene::Kind::region),
                std::make_shared<FlatScene>(followed.next->plan, FlatScene::Kind::region),
                sandbox(), refusals};
            if (followed.actor_list.empty()) {
                followed.actor_list = find_actors(*revision.before, region, others);
            }
            followed.actor_list.resize(revision.before->size());
            followed.actor_list = revise(world, batch, revision, followed.actor_list, faults);
            followed.built = std::move(*followed.next);
            followed.next.reset();
        }
        return same_file;
    };
    for (auto at = tracker.regions.begin(); at != tracker.regions.end();) {
        at = revise_one(at->first, at->second) ? std::next(at) : tracker.regions.erase(at);
    }
}

void find_regions_again(World& world, LiveTracker& tracker) {
    for (auto& [old, followed] : std::exchange(tracker.regions, {})) {
        if (ext::exists(old)) {
            tracker.regions.insert_or_assign(old, std::move(followed));
        } else if (const Actor region = core::actor_with_id(world, old.id());
                   core::world_of(old) == nullptr &&
                   (region.away() || Streamer{region}.file == followed.built.file)) {
            followed.actor_list.clear();
            tracker.regions.try_emplace(region, std::move(followed));
        }
    }
}

}  // namespace troupe::scene
