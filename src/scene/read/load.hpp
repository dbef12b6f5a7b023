#pragma once

// The state of one load: a file, and all the prefabs and models that it uses. The world's library
// gains nothing until `keep`, so a failed load can be retried once the file is mended.

#include "core/exclusive_lock.hpp"
#include "read/declared_types.hpp"
#include "read/document.hpp"
#include "read/load_options.hpp"
#include "scene/game.hpp"

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace troupe::scene {

class Load {
    /// Declared first, so that the lock is released last.
    std::optional<core::ExclusiveLock> lock_;

public:
    explicit Load(World& into);
    /// Loads on any thread, into the caller's own library. Finish with `add_to_library`, not
    /// `keep`.
    Load(World& into, PrefabLibrary& own, std::string id)
        : world{into}, library{own}, game_id{std::move(id)} {}
    Load(const Load&) = delete;
    Load& operator=(const Load&) = delete;
    ~Load();

    World& world;
    PrefabLibrary& library;
    /// The game id behind "user://". It is the world's id, until a scene gives its own.
    std::string game_id;
    Faults faults;
    LoadOptions reading;
    /// The load runs on the world's own thread, so it may add types.
    bool has_world = false;
    /// Scripts that the world already has are compared with their files.
    bool is_reload = false;
    /// The load is of a save, which replaces the subsystems too.
    bool is_restoring = false;
    /// The load has given up, since it may not add the types that a file declares.
    bool lacks_types = false;
    /// See `PrefabLibrary`.
    std::set<std::string> included;
    std::vector<std::string> declaring;
    /// The types that this load's scripts and its "messages" declare. No script may declare one
    /// that another file of the load declares.
    TypeOrigins scripted;
    TypeOrigins written_messages;
    /// The unknown types that have been left out.
    std::set<std::string, std::less<>> skipped;
    /// Some actors are missing because of a fault, so paths to them would only add noise.
    bool incomplete = false;
    /// The prefabs that some field names.
    std::set<const StoredPrefab*> spawnable;
    /// If set, this collects every file reference that is read.
    std::vector<FileReference>* file_references = nullptr;

    /// The text that overrides that file, or null.
    [[nodiscard]] Source text_override(const std::string& file) const;

    struct Opened {
        Document& document;
        Json root;
    };
    /// Parses a JSON file, or the text that describes a model. A model's faults go to `wanted_at`.
    std::optional<Opened> open(const std::string& file, const Place& wanted_at);
    Document& add_document(Source source);

    /// These two only declare prefabs. `blueprint_of` or `read_promised` reads them later.
    std::shared_ptr<StoredPrefab> prefab_file(const std::string& file, const Place& wanted_at);
    /// `groups` are the "prefabs" of the document and of the files that it includes. The last wins.
    void prefab_group(Document& document, const std::vector<Layer>& groups);
    /// Returns null after a fault, such as a prefab that contains itself.
    std::shared_ptr<const Blueprint> blueprint_of(StoredPrefab& prefab, const Place& wanted_at);
    void read_promised();
    [[nodiscard]] bool reads_prefab() const { return !reading_.empty(); }
    /// Every prefab that the load has encountered.
    [[nodiscard]] const auto& promised() const { return promised_; }

    /// The value that a field has when its behaviour is made alone.
    const Value& default_of(const core::Property& property);

    /// Counts copied actors, and gives up on a file that copies more than any within the limits
    /// could.
    void count_copies(std::uint64_t actors, const Place& place);
    void check_limits(const Blueprint& blueprint, bool scene);
    [[noreturn]] void too_many_actors(const Place& place);

    /// Frees the parsed files, ahead of making actors.
    void close_documents() { documents_.clear(); }
    /// Throws `SceneError` if the load has failed. Otherwise logs the warnings and gives the world
    /// the prefabs.
    void keep();
    /// Adds the prefabs to the library, without checking or logging faults.
    void add_to_library();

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
    std::map<const meta::Field*, Value> defaults_;
    std::uint64_t copies_ = 0;
    bool kept_ = false;
};

/// The game that a world runs, and the prefabs and types that it has loaded.
Game& game_of(World& world);
PrefabLibrary& library_of(World& world);
DeclaredTypes& declared_types(World& world);

}  // namespace troupe::scene
