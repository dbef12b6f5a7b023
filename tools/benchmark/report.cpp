#include "report.hpp"

#include <fmt/format.h>

namespace troupe::benchmark {
namespace {

std::string_view verdict(bool met) {
    return met ? "met" : "MISSED";
}

std::string line_of(const Figure& figure, const Figure& first) {
    if (!figure.value) {
        return fmt::format("  {:<12}{:>14}", figure.subject, "absent");
    }
    std::string line = fmt::format("  {:<12}{:14.2f}", figure.subject, *figure.value);
    if (figure.ceiling > 0) {
        line += fmt::format("{:11}   at most {:g}: {}", "", figure.ceiling,
                            verdict(*figure.value <= figure.ceiling));
    }
    if (&figure != &first && first.subject == "troupe" && first.value > 0) {
        const double ratio = *figure.value / *first.value;
        line += fmt::format("{:10.2f}x", ratio);
        if (figure.target > 0) {
            line += fmt::format("   target {:.2g}x: {}", figure.target,
                                verdict(ratio >= figure.target));
        }
    }
    return line;
}

}  // namespace

std::string table_of(const Result& result) {
    std::string text = fmt::format("\n{}, {}\n", result.name, result.unit);
    for (const Figure& figure : result.figures) {
        text += line_of(figure, result.figures.front()) + '\n';
    }
    return text;
}

std::string growth_of(const Result& small, const Result& large) {
    std::string text = fmt::format("\n{}, {}\n", large.name, large.unit);
    for (std::size_t i = 0; i < large.figures.size(); ++i) {
        const std::optional<double> before = small.figures[i].value;
        const std::optional<double> after = large.figures[i].value;
        text += fmt::format("  {:<12}", large.figures[i].subject);
        text += before && after ? fmt::format("{:14.2f} ->{:14.2f}   grew {:.2f}x\n", *before,
                                              *after, *after == *before ? 1 : *after / *before)
                                : fmt::format("{:>14}\n", "absent");
    }
    return text;
}

std::string json_of(std::span<const Result> results) {
    std::vector<std::string> lines;
    for (const Result& result : results) {
        std::vector<std::string> entries;
        for (const Figure& figure : result.figures) {
            if (figure.value) {
                entries.push_back(fmt::format(R"("{}": {:.6g})", figure.subject, *figure.value));
            }
        }
        lines.push_back(fmt::format(R"(  "{}": {{{}}})", result.name, fmt::join(entries, ", ")));
    }
    return fmt::format("{{\n{}\n}}\n", fmt::join(lines, ",\n"));
}

}  // namespace troupe::benchmark
