#pragma once

// One call's worth of reading: a file, and all the prefabs and models that it leads to. The world's
// library gains nothing until `keep`, so a load that fails can be tried again once it is mended.

#include "core/exclusive_lock.hpp"
#include "read/document.hpp"
#include "read/game.hpp"
#include "read/load_options.hpp"

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace troupe::scene {

class Load {
    /// First, so that it outlasts the rest.
    std::optional<core::ExclusiveLock> lock_;

public:
    explicit Load(World& into);
    /// From any thread, into a library of the caller's own. It must `shelve`, and not `keep`.
    Load(World& into, PrefabLibrary& own, std::string id)
        : world{into}, library{own}, game_id{std::move(id)} {}
    Load(const Load&) = delete;
    Load& operator=(const Load&) = delete;
    ~Load();

    World& world;
    PrefabLibrary& library;
    /// What "user://" stands for: the world's id, until a scene gives its own.
    std::string game_id;
    Faults faults;
    LoadOptions reading;
    /// The unknown types that have been left out.
    std::set<std::string, std::less<>> skipped;
    /// Some actors are missing because of a fault, so paths to them would only add noise.
    bool incomplete = false;
    /// The prefabs that some field names.
    std::set<const StoredPrefab*> spawnable;
    /// If it is set, it gains each name of a file that is read.
    std::vector<FileReference>* file_references = nullptr;

    /// Null unless a text stands in for that file.
    [[nodiscard]] Source stand_in(const std::string& file) const;

    struct Opened {
        Document& document;
        Json root;
    };
    /// Parses a JSON file, or the text that describes a model. A model's faults go to `wanted_at`.
    std::optional<Opened> open(const std::string& file, const Place& wanted_at);
    Document& add_document(Source source);

    /// These two only promise prefabs. One is read by `blueprint_of` or `read_promised`.
    std::shared_ptr<StoredPrefab> prefab_file(const std::string& file, const Place& wanted_at);
    void prefab_group(Document& document, Json prefabs);
    /// Null after a fault, which a prefab that holds itself is.
    std::shared_ptr<const Blueprint> blueprint_of(StoredPrefab& prefab, const Place& wanted_at);
    void read_promised();
    [[nodiscard]] bool reads_prefab() const { return !reading_.empty(); }
    /// Every prefab that the load has come upon.
    [[nodiscard]] const auto& promised() const { return promised_; }

    /// Gives up on a file once it has asked for more copying than any within the limits could.
    void spend(std::uint64_t actors, const Place& place);
    void check_limits(const Blueprint& blueprint, bool scene);
    [[noreturn]] void too_many_actors(const Place& place);

    /// Frees the parsed files, ahead of making actors.
    void close_documents() { documents_.clear(); }
    /// Throws `SceneError`, or else logs the warnings and gives the world the prefabs.
    void keep();
    /// Only gives the library the prefabs.
    void shelve();

private:
    struct Promise {
        enum class State : std::uint8_t { waiting, reading, done };

        std::string label;
        Place wanted_at;
        /// Null for a file.
        Document* document = nullptr;
        std::optional<Json> json{};
        State state = State::waiting;
    };

    std::shared_ptr<StoredPrefab> promise(std::string name, Promise details);
    std::shared_ptr<const Blueprint> read(Promise& promise);
    Source read_model(const std::string& file);
    void refuse_cycle(const Promise& again, const Place& place);
    [[noreturn]] void nested_too_deeply(const Place& place);

    std::deque<Document> documents_;
    std::vector<std::shared_ptr<StoredPrefab>> promised_;
    std::unordered_map<const StoredPrefab*, Promise> promises_;
    std::vector<const Promise*> reading_;
    Prefabs files_;
    std::uint64_t spent_ = 0;
    bool kept_ = false;
};

/// The game that a world runs, and the prefabs that it has loaded.
Game& game_of(World& world);
PrefabLibrary& library_of(World& world);

}  // namespace troupe::scene
