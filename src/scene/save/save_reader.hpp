#pragma once

#include "save/actor_decoder.hpp"
#include "save/save_attachments.hpp"

#include <unordered_map>

namespace troupe::scene {

/// Restores a parsed save into an empty world. The caller must hold a `Deferral`.
class SaveReader final : public ActorDecoder {
public:
    SaveReader(Document& document, const Attachments& attachments, const SavedEntry& root,
               const SavedEntry& header, const SavedPaths& paths)
        : ActorDecoder{document, attachments}, root_{root}, header_{header}, paths_{paths} {}

    void read(RestoreMode mode);
    /// Call after `read`, in a trial world, to find the faults in what regions have stowed.
    void try_stowed();

private:
    Actor actor_numbered(const Value& number) override;
    Ticket ticket_numbered(const Value& number) override;
    /// Splits an id into its lane and serial number. Throws `Error` if the id is impossible.
    [[nodiscard]] core::Id split(const Value& number) const;
    [[nodiscard]] Json section(std::string_view key) const { return root_.at(key, JsonKind::list); }
    [[nodiscard]] SavedEntry lane_entry(Json json) const;
    [[nodiscard]] SavedEntry subsystem_entry(Json json) const;

    void read_clock(RestoreMode mode);
    void read_lanes();
    void make_actors();
    void suspend_actors();
    void reserve_tickets();
    void read_subsystems();
    void read_fields();
    void read_orders();
    void read_links(const SavedEntry& entry, Actor holder);
    void read_all_links();
    void read_queued(Json json);
    void read_scene_state();

    const SavedEntry& root_;
    const SavedEntry& header_;
    const SavedPaths& paths_;
    std::vector<core::LaneState> lanes_;
    /// By id.
    std::unordered_map<std::uint64_t, Actor> actors_;
    std::unordered_map<std::uint64_t, Ticket> tickets_;
    /// In the file's order.
    std::vector<std::pair<SavedEntry, Actor>> entries_;
    /// Dead actors whose `Destroyed` has not been read from the queue yet.
    std::set<Actor> ghosts_;
};

}  // namespace troupe::scene
