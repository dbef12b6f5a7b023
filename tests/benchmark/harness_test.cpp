#include "measure.hpp"
#include "memory.hpp"
#include "report.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <limits>

using namespace troupe::benchmark;

namespace {

class Fixed : public Subject {
public:
    Fixed(std::size_t /*actors*/, int checksum) : checksum_{checksum} {}

    void run(unsigned /*pass*/) override {}
    double checksum() override {
        return checksum_ < 0 ? std::numeric_limits<double>::quiet_NaN() : checksum_;
    }

private:
    int checksum_;
};

class Hoarder : public Subject {
public:
    explicit Hoarder(std::size_t actors) : actors_{actors} {}

    void run(unsigned /*pass*/) override { hoard_.assign(actors_ * 1000, 1); }
    double checksum() override { return 0; }

private:
    std::size_t actors_;
    std::vector<char> hoard_;
};

Workload against(SubjectFactory rival, double tolerance = 0) {
    return {.name = "sum",
            .item = "item",
            .entrants = {{"troupe", make<Fixed, 1000>}, {"rival", rival}},
            .tolerance = tolerance};
}

}  // namespace

TEST_CASE("a checksum that disagrees fails the workload, and names both subjects") {
    CHECK_NOTHROW(measure(against(make<Fixed, 1000>), 10, 1));
    CHECK_THROWS_WITH(measure(against(make<Fixed, 1001>), 10, 1),
                      "sum: rival has the checksum 1001, but troupe has 1000");
}

TEST_CASE("a tolerance forgives rounding, but not a wrong result or NaN") {
    CHECK_NOTHROW(measure(against(make<Fixed, 1001>, 0.002), 10, 1));
    CHECK_THROWS(measure(against(make<Fixed, 1003>, 0.002), 10, 1));
    CHECK_THROWS(measure(against(make<Fixed, -1>, 0.002), 10, 1));
}

TEST_CASE("a subject whose process ends fails the workload") {
    const SubjectFactory ending = [](std::size_t) -> std::unique_ptr<Subject> { std::_Exit(1); };
    CHECK_THROWS_WITH(measure(against(ending), 10, 1), "the process of rival in sum failed");
}

TEST_CASE("an absent peer is called absent in the table, and left out of the JSON") {
    const Result result = measure(against(nullptr), 10, 1);
    CHECK(table_of(result).ends_with("absent\n"));
    CHECK(json_of({&result, 1}).find("rival") == std::string::npos);
}

TEST_CASE("a target is the least ratio of a peer's figure to Troupe's") {
    const auto table = [](double rival) {
        return table_of({"sum", "ns", {{"troupe", 2.0}, {"rival", rival, 4}}});
    };
    CHECK(table(8).ends_with("4.00x   target 4x: met\n"));
    CHECK(table(7).ends_with("3.50x   target 4x: MISSED\n"));
}

TEST_CASE("memory is what a pass leaves resident, for each actor") {
    const Workload workload{.name = "hoard",
                            .item = "",
                            .entrants = {{"troupe", make<Hoarder>}},
                            .memory = Memory::kept};
    const double bytes = *measure_memory(workload, 100'000).figures.front().value;
    CHECK(bytes > 900);
    CHECK(bytes < 1300);
}
