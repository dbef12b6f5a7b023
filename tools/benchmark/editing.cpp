#include "editing.hpp"

#include "panels/actor_commands.hpp"
#include "panels/tree_rows.hpp"
#include "play/playback.hpp"
#include "prop_scene.hpp"
#include "view/survey.hpp"

#include <troupe/behaviours/input_messages.hpp>
#include <troupe/core/module.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/stock.hpp>
#include <troupe/visuals/visuals.hpp>

#include <algorithm>
#include <chrono>

namespace troupe::benchmark {
namespace {

double nanoseconds_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::nano>{std::chrono::steady_clock::now() - start}
        .count();
}

double median_of(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
}

/// The path of a leaf in the middle of the scene's text.
std::string middle_leaf(editor::Session& session) {
    const std::vector<Actor> roots = session.world().roots();
    Actor actor = roots[roots.size() / 2];
    for (auto children = actor.children(); !children.empty(); children = actor.children()) {
        actor = children[children.size() / 2];
    }
    return actor.path();
}

void time_edits(std::size_t actors, unsigned rounds, PropLayout layout,
                std::vector<Result>& results) {
    using namespace editor;
    const TemporaryFile file = prop_scene(actors, layout);
    std::optional<Session> opened;
    const double opening = nanoseconds_of([&] { opened.emplace(stock_registry(), file.path()); });
    Session& session = *opened;
    TreeRows rows{session};
    const std::string leaf = middle_leaf(session);
    const std::string first = session.world().roots().front().path();
    int height = 0;
    const std::vector<std::pair<std::string, std::function<bool()>>> edits{
        {"set",
         [&] {
             return session.edit([&](Document& it) {
                 it.contents().set(leaf, "position", glm::vec3(0, ++height, 0));
             });
         }},
        {"add", [&] { return add_actor(session, {}); }},
        {"duplicate", [&] { return session.select({leaf}), duplicate_selection(session); }},
        {"rename", [&] { return rename_actor(session, session.selected(), "renamed"); }},
        {"move", [&] { return reparent(session, session.selection(), first); }},
        {"delete", [&] { return delete_selection(session); }},
        {"undo", [&] { return session.edit([](Document& it) { it.undo(); }); }},
        {"redo", [&] { return session.edit([](Document& it) { it.redo(); }); }}};
    std::map<std::string, std::vector<double>> times;
    for (unsigned round = 0; round < rounds; ++round) {
        for (const auto& [name, change] : edits) {
            times[name].push_back(nanoseconds_of([&, &change = change] {
                if (!change()) {
                    throw Error{"an edit was refused: " + session.status().text};
                }
                static_cast<void>(session.world().subsystem<Visuals>().draw_list());
                static_cast<void>(survey(session.world(), session.scene(),
                                         {session.actor_at(session.selected())}));
                static_cast<void>(session.document().actors().writes(rows.path(0)));
            }));
        }
    }
    session.edit([](Document& document) { document.discard_recovery(); });
    for (const auto& entry : edits) {
        constexpr double tenth_of_a_second = 1e8;
        results.push_back({"edit_" + entry.first + (layout == PropLayout::flat ? "_flat" : "_tree"),
                           "ns for one edit",
                           {{"troupe", median_of(times[entry.first]), 0, tenth_of_a_second},
                            {"opening", opening}}});
    }
}

/// The player walks in circles and fires, and starts again when the game is over.
void play_arena(editor::Playback& playback) {
    constexpr std::uint64_t steps_per_turn = 240;
    World& world = playback.world();
    const bool turns = world.steps() % steps_per_turn < steps_per_turn / 2;
    if (world.steps() % (steps_per_turn / 2) == 0) {
        for (const auto& [key, pressed] : {std::pair{Button::space, true},
                                           {Button::w, true},
                                           {Button::left, turns},
                                           {Button::r, world.paused()},
                                           {Button::r, false}}) {
            playback.tell_input(InputButton{key, pressed});
        }
    }
    playback.step();
}

}  // namespace

std::vector<Result> edit(std::size_t actors, unsigned rounds) {
    std::vector<Result> results;
    time_edits(actors, rounds, PropLayout::tree, results);
    time_edits(actors, rounds, PropLayout::flat, results);
    return results;
}

std::vector<Result> seek(std::uint64_t steps, unsigned rounds) {
    constexpr unsigned seeks_per_round = 20;
    Registry registry = stock_registry();
    load_modules(registry, module_path({TROUPE_MODULES}));
    editor::Session session{registry, TROUPE_ARENA};
    editor::Playback* playback = session.start_playback();
    if (playback == nullptr) {
        throw Error{session.status().text};
    }
    Random random{1};
    std::vector<std::uint64_t> targets(std::size_t{rounds} * seeks_per_round);
    std::map<std::uint64_t, std::uint64_t> hashes;
    for (std::uint64_t& target : targets) {
        hashes[target = random.integer(1, static_cast<std::int64_t>(steps))] = 0;
    }
    double playing = 0;
    for (std::uint64_t step = 1; step <= steps; ++step) {
        playing += nanoseconds_of([&] { play_arena(*playback); });
        if (hashes.contains(step)) {
            hashes[step] = playback->world().hash();
        }
    }
    std::vector<double> times;
    for (const std::uint64_t target : targets) {
        times.push_back(nanoseconds_of([&] {
            for (playback->seek(target); playback->busy();) {
                playback->advance(0);
            }
        }));
        if (playback->world().hash() != hashes[target] || !session.problems().empty()) {
            throw Error{"the seek to step " + std::to_string(target) +
                        " differs from the play: " + session.status().text};
        }
    }
    constexpr double quarter_of_a_second = 2.5e8;
    const std::string unit = "ns to go to a step of " + std::to_string(steps);
    return {{"seek_longest",
             unit,
             {{"troupe", std::ranges::max(times), 0, quarter_of_a_second}, {"replaying", playing}}},
            {"seek_median", unit, {{"troupe", median_of(times)}, {"replaying", playing / 2}}},
            {"seek_memory",
             "bytes of snapshots",
             {{"troupe", static_cast<double>(playback->snapshot_bytes()), 0,
               static_cast<double>(TimelineOptions{}.memory)}}}};
}

}  // namespace troupe::benchmark
