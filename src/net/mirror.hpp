#pragma once

#include "roster.hpp"

namespace troupe::net {

/// Makes a client's replicated actors like the host's: their parents, names, tags, behaviours and
/// fields. Each function reads a whole op before it does anything that may throw `Error`.
class Mirror {
public:
    Mirror(Session& session, Roster& roster)
        : session_{session}, replicas_{session.replicas}, roster_{roster} {}

    /// Returns false for an op that is not about an actor's state.
    bool receive(Op op, std::uint32_t id, std::uint64_t stamp, ByteReader& in);

    /// The changes that wait for the end of an update are made in two parts. Call `Roster::tidy`
    /// between them, since an actor's children die with it, and a dead actor's name is free.
    void reparent();
    void finish_update();

    /// Every value counts as old from now until the update is finished.
    void begin_snapshot();
    [[nodiscard]] bool is_in_snapshot() const { return is_in_snapshot_; }

private:
    struct Assignment {
        Actor actor;
        std::uint32_t number = 0;
        Value value;
        ext::Arrival arrival = ext::Arrival::news;
    };

    void place(std::uint32_t id, std::uint64_t stamp, bool wakes, ByteReader& in);
    void take_labels(const Entry* entry, ByteReader& in);
    void take_behaviours(Entry* entry, ByteReader& in);
    void take_field(const Entry* entry, ByteReader& in);
    void assign(const Assignment& assignment);
    static void rename(Actor actor, const std::string& hosts_name);
    void attempt(const std::function<void()>& change, const std::string& subject = {});

    Session& session_;
    ReplicaTable& replicas_;
    Roster& roster_;
    bool is_in_snapshot_ = true;
    /// The ids of the actors whose values are old in this update.
    std::set<std::uint32_t> catching_up_;

    std::vector<std::pair<Actor, Actor>> new_parents_;
    std::vector<Actor> to_destroy_;
    std::vector<std::pair<Actor, std::string>> new_names_;
    /// A setter may refuse a value until a later field has been set too.
    std::vector<Assignment> refused_;
};

}  // namespace troupe::net
