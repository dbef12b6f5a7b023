#include "base/text.hpp"
#include "world/engine.hpp"

#include <fmt/core.h>

namespace troupe::core {

void Log::write(Severity severity, std::string_view text) {
    if (running_slice != nullptr) {
        running_slice->tasks.emplace_back(
            [this, severity, kept = std::string{text}] { write(severity, kept); });
        return;
    }
    if (Lane* lane = engine_.exchange().current_lane()) {
        lane->round().deferred.emplace_back(
            [this, severity, kept = std::string{text}] { write(severity, kept); });
        return;
    }
    warnings_ += severity == Severity::warning ? 1 : 0;
    errors_ += severity == Severity::error ? 1 : 0;
    if (engine_.options().log) {
        engine_.options().log(severity, text);
        return;
    }
    using enum LogFilter::Verdict;
    const LogFilter::Verdict verdict = severity == Severity::info ? show : filter_.judge(text);
    if (verdict == hide) {
        return;
    }
    const char* label = severity == Severity::error     ? "error: "
                        : severity == Severity::warning ? "warning: "
                                                        : "";
    // A fault in a file already has its label, after its location.
    const std::size_t place_end = text.find(": ");
    const bool labelled =
        place_end != std::string_view::npos && text.substr(place_end + 2).starts_with(label);
    base::print_log(fmt::format("{}{}", labelled ? "" : label, text));
    if (verdict == show_as_last) {
        base::print_log("more entries like that one are counted, and not shown");
    }
}

void Log::keep(std::exception_ptr exception) {
    if (engine_.options().on_error != OnError::rethrow) {
        return;
    }
    const auto later = [this, exception] { keep(exception); };
    if (running_slice != nullptr) {
        running_slice->tasks.emplace_back(later);
    } else if (Lane* lane = engine_.exchange().current_lane()) {
        lane->round().deferred.emplace_back(later);
    } else if (!kept_) {
        kept_ = std::move(exception);
    }
}

void Log::report_exception(const std::string& context) {
    keep(std::current_exception());
    try {
        throw;
    } catch (const std::bad_alloc&) {
        // Whatever comes next would fail too.
        engine_.lanes().run_exclusively([this] {
            engine_.stepper().quit();
            if (!std::exchange(out_of_memory_, true)) {
                write(Severity::error, base::out_of_memory_text);
            }
        });
    } catch (const std::exception& exception) {
        write(Severity::error, fmt::format("{}: {}", context, exception.what()));
    } catch (...) {
        write(Severity::error, context + ": an exception that is not a std::exception");
    }
}

void Log::refuse(const std::string& text) {
    keep(std::make_exception_ptr(Error{text}));
    write(Severity::error, text);
}

void Log::report_hidden() const {
    if (filter_.hidden() > 0) {
        base::print_log(
            fmt::format("{} more errors and warnings were not shown", filter_.hidden()));
    }
}

}  // namespace troupe::core
