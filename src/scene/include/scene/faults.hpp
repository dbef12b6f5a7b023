#pragma once

#include "scene/source_text.hpp"

#include <cstddef>
#include <exception>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace troupe::scene {

TROUPE_API void log_faults(World& world, const std::vector<Fault>& faults);

/// Collects what is wrong in some files. A fault in a prefab counts once, however often it is used.
class TROUPE_API Faults {
public:
    void error(const Place& place, std::string message);
    void warn(const Place& place, std::string message);

    /// Takes those of another's faults at whose places it has none.
    void add_elsewhere(const Faults& other);
    void add_all(const Faults& other);

    /// Runs `action`, and says whether it got through. What it throws becomes an error.
    bool attempt(const Place& place, const auto& action) {
        try {
            action();
            return true;
        } catch (const json::PlacedError& refusal) {
            error(refusal.place(), refusal.what());
            return false;
        } catch (const std::exception& refusal) {
            error(place, refusal.what());
            return false;
        }
    }

    [[nodiscard]] bool failed() const { return errors_ > 0; }
    [[nodiscard]] std::size_t errors() const { return errors_; }
    /// File by file, from the top.
    [[nodiscard]] std::vector<Fault> list() const;

    /// These throw `SceneError`: after one last error, if there is any, or if there are so many
    /// that looking for more would help nobody.
    [[noreturn]] void give_up(const Place& place, std::string message);
    void throw_if_failed() const;
    void throw_if_full() const {
        if (errors_ >= most_faults) {
            throw_if_failed();
        }
    }

private:
    static constexpr std::size_t most_faults = 1000;

    void add(Severity severity, const Place& place, std::string message);

    std::vector<Fault> faults_;
    std::set<std::tuple<Source, std::uint32_t, std::string>> seen_;
    std::size_t errors_ = 0;
};

}  // namespace troupe::scene
