#include "stream/region_file.hpp"

#include "create/scene_state.hpp"
#include "live/live_tracker.hpp"

#include <algorithm>
#include <map>

namespace troupe::scene {
namespace {

using Piece = RegionFile::Piece;
constexpr std::uint32_t none = RegionFile::no_piece;

}  // namespace

/// Splits a scene's trees into pieces, parents first, and finds the references between pieces.
class RegionFile::Splitter {
public:
    std::vector<Piece> cut(const ScenePlan& plan, std::uint32_t piece_size) {
        std::vector<std::pair<const Blueprint*, std::uint32_t>> waiting;
        for (std::size_t left = plan.roots.size(); left-- > 0;) {
            waiting.emplace_back(plan.roots[left].get(), none);
        }
        while (!waiting.empty()) {
            const auto [blueprint, parent] = waiting.back();
            waiting.pop_back();
            add_node(*blueprint, parent, piece_size);
            for (std::size_t left = blueprint->children.size(); left-- > 0;) {
                waiting.emplace_back(blueprint->children[left].blueprint.get(), nodes_.size() - 1);
            }
        }
        for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
            add_needs(node);
        }
        return std::move(pieces_);
    }

    /// The node that a path leads to, or `none`. It visits each node that the path names on the
    /// way.
    std::uint32_t follow(std::uint32_t node, std::string_view path, const auto& visit) {
        std::uint32_t at = path.starts_with('/') ? none : node;
        while (!path.empty()) {
            const std::string_view name = path.substr(0, path.find('/'));
            path.remove_prefix(std::min(name.size() + 1, path.size()));
            if (name == ".." && at != none) {
                at = nodes_[at].parent;
            } else if (!name.empty() && name != ".") {
                at = child(at, name);
                if (at == none) {
                    break;
                }
                visit(at);
            }
        }
        return at;
    }

    /// A node's piece, and its path from that piece's top.
    [[nodiscard]] std::pair<std::uint32_t, std::string> locate(std::uint32_t node) const {
        const std::uint32_t piece = nodes_[node].piece;
        std::string path;
        for (; nodes_[node].parent != none && nodes_[nodes_[node].parent].piece == piece;
             node = nodes_[node].parent) {
            path.insert(0, '/' + nodes_[node].blueprint->name);
        }
        return {piece, '.' + path};
    }

private:
    struct Node {
        const Blueprint* blueprint;
        std::uint32_t parent;
        std::uint32_t piece;
    };

    void add_node(const Blueprint& blueprint, std::uint32_t parent, std::uint32_t piece_size) {
        const std::uint32_t above = parent == none ? none : nodes_[parent].piece;
        if (above == none || pieces_[above].size == 1) {
            // A model looks for its nodes as it starts, so it is never split.
            const bool whole =
                blueprint.actors <= piece_size ||
                std::ranges::any_of(blueprint.children, [](auto& of) { return of.unfolded_by; });
            pieces_.push_back({&blueprint, whole ? static_cast<std::uint32_t>(blueprint.actors) : 1,
                               above, static_cast<std::uint32_t>(nodes_.size())});
        }
        nodes_.push_back({&blueprint, parent, static_cast<std::uint32_t>(pieces_.size() - 1)});
    }

    void add_needs(std::uint32_t node) {
        const Blueprint& blueprint = *nodes_[node].blueprint;
        for (const Assignment& assignment : blueprint.assignments) {
            const meta::FieldType& type = *assignment.field->type;
            // A list of structs may hold addresses, as a StateMachine's transitions do.
            if (assignment.references ||
                (type.kind == meta::Kind::list && type.element->kind == meta::Kind::structure)) {
                need_all_in(node, assignment.value);
            }
        }
        for (const auto& wire : blueprint.wires) {
            need(node, wire->to);
            need_all(node, wire->paths);
            for (const auto* values : {&wire->plan.when, &wire->plan.with}) {
                for (const auto& [field, value] : *values) {
                    need_all_in(node, value);
                }
            }
        }
        for (const auto& binding : blueprint.bindings) {
            need_all(node, binding->paths);
        }
    }

    void need_all(std::uint32_t node, const std::vector<WrittenPath>& paths) {
        for (const WrittenPath& path : paths) {
            need(node, path.text);
        }
    }

    /// Text that only looks like a path does no harm.
    void need_all_in(std::uint32_t node, const Value& value) {
        if (const auto* text = std::get_if<std::string>(&value.data())) {
            need(node, *text);
            if (const std::size_t colon = text->find(':'); colon != text->npos) {
                need(node, text->substr(0, colon));
            }
        } else if (const auto* items = std::get_if<Value::List>(&value.data())) {
            for (const Value& item : *items) {
                need_all_in(node, item);
            }
        } else if (const auto* entries = std::get_if<Value::Map>(&value.data())) {
            for (const auto& entry : *entries) {
                need_all_in(node, entry.second);
            }
        }
    }

    /// The piece needs every actor along the path, since ".." may follow.
    void need(std::uint32_t node, std::string_view path) {
        follow(node, path, [&](std::uint32_t passed) {
            pieces_[nodes_[node].piece].needs.push_back(nodes_[passed].piece);
        });
    }

    std::uint32_t child(std::uint32_t parent, std::string_view name) {
        for (; indexed_ < nodes_.size(); ++indexed_) {
            if (const Node& node = nodes_[indexed_]; !node.blueprint->name.empty()) {
                named_.try_emplace({node.parent, node.blueprint->name}, indexed_);
            }
        }
        const auto found = named_.find({parent, name});
        return found == named_.end() ? none : found->second;
    }

    std::vector<Node> nodes_;
    std::vector<Piece> pieces_;
    /// Filled on first use.
    std::map<std::pair<std::uint32_t, std::string_view>, std::uint32_t> named_;
    std::uint32_t indexed_ = 0;
};

RegionFile::RegionFile(World& world, std::string file, std::uint32_t piece_size)
    : world_{world},
      file_{std::move(file)},
      piece_size_{piece_size},
      game_id_{scene_state(world).game.id()},
      // Found now, since another thread could not start the subsystem.
      models_{ext::find<AssetStore>(world)} {
    if (const LiveTracker* tracker = scene_state(world).tracker) {
        // A reload changes the world's prefabs, so another thread cannot share them.
        options_ = {.skip_unknown = tracker->reading.skip_unknown,
                    .on_file = [this](const std::string& full) { files.insert(full); }};
    } else {
        library.files = scene_state(world).library.files;
    }
}

RegionFile::~RegionFile() = default;

std::optional<Actor> RegionFile::find(std::uint32_t node, std::string_view path,
                                      const std::vector<Actor>& tops) {
    const std::uint32_t found = splitter_->follow(node, path, [](std::uint32_t) {});
    if (found == none) {
        return std::nullopt;
    }
    const auto [piece, below] = splitter_->locate(found);
    return piece < tops.size() ? tops[piece].find(below) : Actor{};
}

void RegionFile::read() {
    const std::scoped_lock lock{reading_};
    if (is_read_) {
        return;
    }
    try {
        read_now();
    } catch (const SceneError& error) {
        faults = error.faults();
    } catch (const std::exception& error) {
        faults = {{.file = file_, .message = error.what()}};
    }
    is_read_ = true;
}

void RegionFile::read_now() {
    Load load{world_, library, game_id_};
    load.reading = options_;
    plan = read_scene(load, file_);
    const Place whole = place_of_file(file_);
    if (plan.is_save) {
        load.faults.error(whole, "this is a save, and a Region needs a scene");
    }
    const bool has_lanes =
        std::ranges::any_of(plan.roots, [](auto& of) { return !of->lane.empty(); });
    if (plan.sets_world || has_lanes) {
        load.faults.warn(whole,
                         R"(in a Region, a scene's "game", "settings", "subsystems" and "lane" )"
                         "have no effect");
    }
    load.faults.throw_if_failed();
    load.add_to_library();
    for (const std::string& named :
         models_ != nullptr ? library.named_files : std::set<std::string>{}) {
        try {
            models_->load_if_claimed(named);
        } catch (const Error&) {
            // The behaviour that names the file gets the error, at its place in the scene.
            continue;
        }
    }
    for (const auto& loaded : models_ != nullptr ? models_->loaded() : AssetStore::LoadedList{}) {
        if (library.named_files.contains(loaded->file)) {
            kept_models_.push_back(loaded->data);
        }
    }
    splitter_ = std::make_unique<Splitter>();
    pieces = splitter_->cut(plan, piece_size_);
    faults = load.faults.list();
}

}  // namespace troupe::scene
