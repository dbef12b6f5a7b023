#include <troupe/ext/streaming.hpp>

#include "create/builder.hpp"
#include "create/scene_state.hpp"
#include "live/live_tracker.hpp"
#include "scene/asset_store.hpp"
#include "stream/piece_choice.hpp"
#include "stream/region_archive.hpp"
#include "stream/region_file.hpp"

#include <troupe/ext/roles.hpp>

namespace troupe::ext {

using namespace scene;

namespace {

using Step = StreamState::Stage;

struct FilePieces {
    const std::vector<RegionFile::Piece>& all;
    const std::vector<Actor>& tops;

    [[nodiscard]] std::size_t count() const { return all.size(); }
    [[nodiscard]] bool done(std::uint32_t piece) const {
        return piece < tops.size() && tops[piece] != Actor{};
    }
    [[nodiscard]] std::size_t size(std::uint32_t piece) const { return all[piece].size; }
    void each_need(std::uint32_t piece, const auto& visit) const {
        if (all[piece].parent != RegionFile::no_piece) {
            visit(all[piece].parent);
        }
        std::ranges::for_each(all[piece].needs, visit);
    }
};

}  // namespace

void StowedPiece::describe(StructType<StowedPiece>& type) {
    type.name("StowedPiece")
        .field("text", &StowedPiece::text)
        .field("members", &StowedPiece::members)
        .field("needs", &StowedPiece::needs)
        .field("spared", &StowedPiece::spared);
}

void StreamState::describe(StructType<StreamState>& type) {
    type.name("StreamState")
        .field("stage", &StreamState::stage)
        .field("built", &StreamState::built)
        .field("cursor", &StreamState::cursor)
        .field("piece_size", &StreamState::piece_size)
        .field("kept", &StreamState::kept)
        .field("cast", &StreamState::cast)
        .field("pending", &StreamState::pending)
        .field("tickets", &StreamState::tickets)
        .field("prefabs", &StreamState::prefabs)
        .field("files", &StreamState::files)
        .field("pieces", &StreamState::pieces);
    ext::mark_opaque(type, {"cast", "tickets", "prefabs", "files", "pieces"});
}

/// Working data that is derived from the state. It is not saved, so it is rebuilt after a load.
struct Stream::Work {
    World& world;
    Actor region;
    StreamState& state;
    const meta::MessageDescription& file_is_read;
    std::shared_ptr<RegionFile> file{};
    bool adopted = false;
    std::unique_ptr<RegionArchive> archive{};

    void request_file(const AssetPath& path) {
        if (!file) {
            const core::ExclusiveLock lock{world};
            file = std::make_shared<RegionFile>(world, path.path, state.piece_size);
            core::run_task(world, [read = file] { read->read(); });
        }
    }

    /// A replay takes no posts, and a changed world may want a region that the recording has
    /// already loaded, or never loads. The `file_is_read` message is then added to the replay's
    /// inputs.
    void add_missing_input() {
        // A recorded read that ends more steps ahead than this belongs to another visit.
        constexpr std::uint64_t longest_reading = 600;
        const core::ExclusiveLock lock{world};
        auto& inputs = scene_state(world).inputs;
        Input news;
        news.to = region.path();
        news.type = &file_is_read;
        if (std::none_of(inputs.begin(), inputs.upper_bound(world.steps() + longest_reading),
                         [&news](const auto& due) {
                             return due.second.type == news.type && due.second.to == news.to;
                         })) {
            inputs.emplace(world.steps() + 1, news);
        }
    }

    /// Returns whether the file has been read.
    bool poll_file() {
        if (scene_state(world).replays_loosely && world.replaying()) {
            add_missing_input();
            return false;
        }
        if (scene_state(world).waits_for_files) {
            file->read();
        }
        return file->is_read();
    }

    /// Returns null if the piece's parent has died meanwhile.
    Actor make(Builder& builder, const RegionFile::Piece& piece) const {
        const Actor parent = piece.parent == RegionFile::no_piece ? region
                             : piece.parent < state.cast.size()   ? state.cast[piece.parent]
                                                                  : Actor{};
        const Blueprint& top = *piece.top;
        const std::string& name = parent == region ? file->plan.name_of(top) : top.name;
        const Actor made = !parent           ? Actor{}
                           : piece.size == 1 ? builder.create_one(top, parent, name, top.tags)
                                             : builder.create(top, parent, name, top.tags);
        if (made && parent == region) {
            core::suspend(made, true);
        }
        return made;
    }

    /// Builds the next pieces, and returns whether the whole file has been built.
    bool build(std::uint32_t count) {
        file->read();
        LiveTracker* tracker = scene_state(world).tracker;
        if (!std::exchange(adopted, true)) {
            scene_state(world).library.absorb(file->library);
            log_faults(world, file->faults);
            if (tracker != nullptr) {
                tracker->note_region(region,
                                     {state.files.front().path, file->files,
                                      file->pieces.empty() ? ScenePlan{} : file->plan},
                                     state.cast.empty());
            }
            state.cast.reserve(file->pieces.size());
        }
        Faults faults;
        core::ActorBatch batch{world};
        try {
            const core::SceneRoot under{world, region};
            Builder builder{world, batch, faults};
            // The node of each actor that the builder has made.
            std::vector<std::uint32_t> nodes;
            builder.set_fallback([&](std::size_t made, std::string_view path) {
                return file->find(nodes[made], path, state.cast);
            });
            for (const std::uint32_t piece :
                 choose_pieces(FilePieces{file->pieces, state.cast}, state.cursor, count)) {
                state.cast.resize(std::max<std::size_t>(state.cast.size(), piece + 1));
                state.cast[piece] = make(builder, file->pieces[piece]);
                for (std::uint32_t node = file->pieces[piece].node;
                     nodes.size() < builder.made();) {
                    nodes.push_back(node++);
                }
            }
            builder.fill();
            if (tracker != nullptr) {
                tracker->note_members(region, nodes, builder.actors());
            }
        } catch (const SceneError&) {
            // There are too many faults for it to be useful to continue.
            state.cursor = file->pieces.size();
        }
        batch.finish();
        log_faults(world, faults.list());
        return state.cursor >= file->pieces.size();
    }

    RegionArchive& stowed() {
        if (!archive) {
            archive = std::make_unique<RegionArchive>(world, region, state);
        }
        return *archive;
    }

    /// The last actors to arrive would miss this step's updates, so all wake in the next step.
    void finish_loading() {
        // Freeing these takes as long as many steps, so a task does it.
        core::run_task(
            world, [read = std::move(file), index = std::shared_ptr{std::move(archive)},
                    old = std::make_shared<StreamState>(std::exchange(
                        state, {.stage = Step::waking, .built = true, .kept = state.kept}))] {});
    }

    News wake() {
        state.stage = Step::in;
        stowed().suspend_all(false);
        if (const LiveTracker* tracker = scene_state(world).tracker) {
            tracker->on_arrival();
        }
        return News::loaded;
    }

    News unload(std::uint32_t count) {
        if (!stowed().stow(count)) {
            return News::none;
        }
        state.stage = Step::out;
        if (AssetStore* models = ext::find<AssetStore>(world, ext::Start::no)) {
            models->free_unused();
        }
        return News::unloaded;
    }

    News run_stage(std::uint32_t count) {
        const core::ExclusiveLock lock{world};
        switch (state.stage) {
        case Step::waking:
            return wake();
        case Step::unloading:
            return unload(count);
        case Step::in:
            stowed().suspend_all(true);
            state.stage = Step::unloading;
            break;
        case Step::stowing:
        case Step::leaving:
            // Format 1 had frozen some of the region's actors and destroyed others, so unloading
            // starts again.
            state.cursor = 0;
            stowed().bring_back(~0U);
            finish_loading();
            stowed().suspend_all(true);
            state.stage = Step::unloading;
            break;
        default:
            if (state.built ? stowed().bring_back(count) : build(count)) {
                finish_loading();
            }
        }
        return News::none;
    }
};

Stream::Stream(const meta::MessageDescription& file_is_read) : file_is_read_{file_is_read} {}
Stream::~Stream() = default;

Stream::News Stream::advance(const Behaviour& owner, const AssetPath& file, bool wanted,
                             std::uint32_t count) {
    if (state.stage == (wanted ? Step::in : Step::out)) {
        return News::none;
    }
    // A reload may have emptied the state.
    if (!work_ || (state.stage == Step::out && !state.built)) {
        work_ = std::make_unique<Work>(Work{owner.world(), owner.actor(), state, file_is_read_});
    }
    count = std::max(count, 1U);
    if (state.stage == Step::out) {
        state.kept = owner.actor().children();
        std::sort(state.kept.begin(), state.kept.end());
        state.stage = state.built ? Step::returning : Step::reading;
        state.piece_size = count;
        state.cursor = 0;
    }
    if (!state.built) {
        // A loaded save must continue with the requested file, whatever the owner names by then.
        if (state.files.empty()) {
            state.files = {file};
        }
        work_->request_file(state.files.front());
    }
    if (state.stage == Step::reading) {
        return work_->poll_file() ? News::file_is_read : News::none;
    }
    return work_->run_stage(count);
}

void Stream::abandon(Actor region) const {
    destroy_stowed(state);
    core::suspend_children(region, {}, false);
}

void Stream::begin_building() {
    if (state.stage == Step::reading) {
        state.stage = Step::building;
    }
}

}  // namespace troupe::ext
