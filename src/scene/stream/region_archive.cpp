#include "stream/region_archive.hpp"

#include "read/load.hpp"
#include "stream/piece_choice.hpp"

#include <algorithm>

namespace troupe::scene {
namespace {

bool holds_stream(const meta::Field& field) {
    return field.type->kind == meta::Kind::structure && field.get != nullptr &&
           field.type->structure().origin == typeid(ext::StreamState).name();
}

/// The living actors of a subtree, parents first. It stops once it has more than `most`.
std::vector<Actor> subtree_of(Actor top, std::size_t most) {
    std::vector<Actor> members{top};
    for (std::size_t index = 0; index < members.size() && members.size() <= most; ++index) {
        std::ranges::copy(members[index].children(), std::back_inserter(members));
    }
    return members;
}

}  // namespace

struct RegionArchive::Pieces {
    const std::vector<ext::StowedPiece>& all;
    const std::vector<std::uint32_t>& piece_of;

    [[nodiscard]] std::size_t count() const { return all.size(); }
    [[nodiscard]] bool done(std::uint32_t piece) const { return all[piece].text.empty(); }
    [[nodiscard]] std::size_t size(std::uint32_t piece) const { return all[piece].members.size(); }
    void each_need(std::uint32_t piece, const auto& visit) const {
        for (const std::uint32_t place : all[piece].needs) {
            if (place < piece_of.size() && piece_of[place] != outside) {
                visit(piece_of[place]);
            }
        }
    }
};

std::vector<Actor> RegionArchive::tops() const {
    std::vector<Actor> children = region_.children();
    std::erase_if(children,
                  [this](Actor child) { return std::ranges::binary_search(state_.kept, child); });
    return children;
}

bool RegionArchive::is_inside(Actor actor) const {
    while (actor && actor.parent() != region_) {
        actor = actor.parent();
    }
    return actor && !std::ranges::binary_search(state_.kept, actor);
}

void RegionArchive::suspend_all(bool suspended) const {
    if (region_) {
        core::suspend_children(region_, state_.kept, suspended);
    }
}

bool RegionArchive::stow(std::uint32_t count) {
    Attachments attachments{std::move(state_.prefabs), std::move(state_.files)};
    PieceWriter writer{world_, attachments, index_ ? *index_ : index_.emplace(state_)};
    std::vector<Actor>& pending = state_.pending;
    for (std::size_t actors = 0; region_;) {
        if (pending.empty()) {
            // An actor may have been put under the region since unloading began.
            suspend_all(true);
            pending = tops();
            // Growing the list later would stall a step.
            state_.pieces.reserve(state_.pieces.size() + pending.size());
        }
        if (pending.empty()) {
            break;
        }
        if (!is_inside(pending.back())) {
            pending.pop_back();
            continue;
        }
        const std::vector<Actor> members = subtree_of(pending.back(), count);
        if (members.size() > count) {
            std::ranges::copy(members.front().children(), std::back_inserter(pending));
            continue;
        }
        if (actors + members.size() > count) {
            break;
        }
        pending.pop_back();
        state_.pieces.push_back(writer.write(members));
        core::put_away(members.front());
        actors += members.size();
    }
    state_.prefabs = std::move(attachments.prefabs);
    state_.files = std::move(attachments.files);
    if (pending.empty()) {
        std::ranges::reverse(state_.pieces);
        index_.reset();
    }
    return pending.empty();
}

bool RegionArchive::bring_back(std::uint32_t count) {
    read_pieces(count);
    return state_.cursor >= state_.pieces.size();
}

std::vector<Actor> RegionArchive::read_pieces(std::uint32_t count) {
    if (piece_of_.empty()) {
        piece_of_.assign(state_.cast.size(), outside);
        for (std::uint32_t piece = 0; piece < state_.pieces.size(); ++piece) {
            for (const std::uint32_t place : state_.pieces[piece].members) {
                numbered(piece_of_, place) = piece;
            }
        }
    }
    std::string text = "[";
    std::vector<std::uint32_t> dead;
    for (const std::uint32_t piece :
         choose_pieces(Pieces{state_.pieces, piece_of_}, state_.cursor, count)) {
        std::ranges::copy_if(state_.pieces[piece].spared, std::back_inserter(dead),
                             [this](std::uint32_t place) { return !numbered(state_.cast, place); });
        text.append(text.size() > 1 ? ",\n" : "")
            .append(std::exchange(state_.pieces[piece], {}).text);
    }
    Load load{world_};
    Document& document =
        load.add_document(std::make_shared<SourceText>(region_.path(), text + "]"));
    const auto pieces = parse_json(document.tape, document.tape.source->text(),
                                   4ULL * world_.limits().json_nesting, load.faults);
    load.faults.throw_if_failed();
    const Attachments attachments{state_.prefabs, state_.files};
    std::vector<Actor> back =
        PieceReader{document, attachments, region_, state_}.read(pieces.value());
    // These actors never start, and their wires and listeners learn of the death that they missed.
    for (const std::uint32_t place : dead) {
        state_.cast[place].destroy();
    }
    load.keep();
    return back;
}

void RegionArchive::try_out(World& world, Actor holder) {
    for (std::size_t place = 0; holder && place < core::table_of(holder).types.size(); ++place) {
        for (const meta::Field* field : core::table_of(holder).types[place]->fields) {
            if (!holds_stream(*field)) {
                continue;
            }
            ext::StreamState state;
            field->get(*field, &ext::behaviour_at(holder, place), &state);
            if (state.stage == ext::StreamState::Stage::unloading) {
                std::ranges::reverse(state.pieces);
            }
            state.cursor = 0;
            const std::vector<Actor> back = RegionArchive{world, holder, state}.read_pieces(~0U);
            for (const Actor actor : back) {
                try_out(world, actor);
            }
            // All regions at once might not fit in memory.
            for (const Actor actor : back) {
                if (actor) {
                    core::discard(actor);
                }
            }
        }
    }
}

void destroy_stowed(const ext::StreamState& state) {
    for (const ext::StowedPiece& piece : state.pieces) {
        for (const std::uint32_t place : piece.members) {
            if (place < state.cast.size() && state.cast[place].away()) {
                state.cast[place].destroy();
            }
        }
    }
}

}  // namespace troupe::scene
