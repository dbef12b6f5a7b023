#include "load_model.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/files.hpp>

#include "assets/files.hpp"
#include "assets/fingerprint.hpp"
#include "assets/importer_protocol.hpp"
#include "bake_cache.hpp"
#include "baked_file.hpp"
#include "os/child_process.hpp"
#include "os/interrupt.hpp"
#include "os/library.hpp"
#include "progress_line.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace troupe::assets {
namespace {

namespace fs = std::filesystem;

std::string find_importer(const std::vector<fs::path>& module_folders) {
    for (const fs::path& folder : module_folders) {
        if (std::error_code ignored; fs::is_regular_file(folder / importer_name, ignored)) {
            return ext::name_of(fs::canonical(folder / importer_name));
        }
    }
    throw std::runtime_error{fmt::format("no module folder holds the importer, {}", importer_name)};
}

/// A driver overrides drivers of the same name in later folders.
std::vector<std::string> find_drivers(const std::vector<fs::path>& module_folders) {
    std::vector<std::string> drivers;
    std::set<fs::path> names;
    for (const fs::path& folder : module_folders) {
        for (const fs::path& file : list_folder(folder / "drivers")) {
            if (os::has_library_ending(file) && names.insert(file.filename()).second) {
                drivers.push_back(ext::name_of(fs::weakly_canonical(file)));
            }
        }
    }
    if (drivers.empty()) {
        throw std::runtime_error{"no module folder holds an import driver in drivers/"};
    }
    return drivers;
}

std::string last_line(std::string text) {
    text.erase(text.find_last_not_of("\r\n ") + 1);
    return text.substr(text.rfind('\n') + 1);
}

std::string explain_failure(const os::ChildResult& result, const ImportSettings& settings) {
    if (result.end == os::ChildResult::End::timed_out) {
        return fmt::format("it passed the limit of {} s for one import",
                           settings.limits.import_seconds);
    }
    std::string said = last_line(result.errors);
    const std::string detail = said.empty() ? "" : ": " + said;
    if (result.end == os::ChildResult::End::signalled) {
        return fmt::format("the importer crashed ({}){}", os::signal_name(result.code), detail);
    }
    switch (static_cast<ImporterStatus>(result.code)) {
    case ImporterStatus::refused:
        return said;
    case ImporterStatus::out_of_memory:
        return fmt::format("it passed the limit of {} MiB for one import",
                           settings.limits.import_bytes >> 20);
    default:
        return fmt::format("the importer ended with status {}{}", result.code, detail);
    }
}

std::string run_importer(const std::string& importer, const std::string& model,
                         const std::vector<std::string>& drivers, const ImportSettings& settings) {
    std::vector<std::string> command{
        importer, fmt::format("{:.0f}", std::ceil(settings.limits.import_seconds)),
        fmt::to_string(settings.limits.import_bytes), model};
    command.insert(command.end(), drivers.begin(), drivers.end());
    using Seconds = std::chrono::duration<double>;
    ProgressLine line{settings.progress, ext::name_of(ext::path_of(model).filename())};
    const auto watch = [&](Seconds elapsed, std::string_view report) {
        if (os::Interrupt::work_is_abandoned()) {
            throw std::runtime_error{"the run has ended"};
        }
        line.show(elapsed.count(), report);
    };
    os::ChildResult result = os::run_child(command, Seconds{settings.limits.import_seconds}, watch);
    if (result.end != os::ChildResult::End::exited || result.code != 0) {
        throw std::runtime_error{explain_failure(result, settings)};
    }
    return std::move(result.output);
}

BakedModel load(const fs::path& file, const ImportSettings& settings, AssetKind kind) {
    if (!fs::is_regular_file(file)) {
        throw std::runtime_error{fs::exists(file) ? "it is not a file" : "there is no such file"};
    }
    if (fs::is_empty(file)) {
        throw std::runtime_error{"the file is empty"};
    }
    if (std::optional<BakedModel> baked = read_baked_file(file, kind)) {
        return std::move(*baked);
    }
    const std::string model = ext::name_of(model_path(file));
    const std::string importer = find_importer(settings.module_folders);
    const std::vector<std::string> drivers = kind == AssetKind::model
                                                 ? find_drivers(settings.module_folders)
                                                 : std::vector<std::string>{};

    // The entry's name is a hash of the paths involved. The entry's inputs cover their contents.
    const std::string names = fmt::format("{}\n{}\n{}", model, importer, fmt::join(drivers, "\n"));
    const fs::path entry =
        settings.cache_folder / fmt::format("{:016x}.baked", fingerprint_of_bytes(names));
    const bool caching = !settings.cache_folder.empty();
    if (std::optional<BakedModel> cached = caching ? read_cache_entry(entry) : std::nullopt) {
        return std::move(*cached);
    }

    const std::string bytes = run_importer(importer, model, drivers, settings);
    BakedModel baked = decode(bytes);
    try {
        if (caching) {
            write_cache_entry(entry, bytes);
            trim_cache(settings.cache_folder, settings.cache_bytes);
        }
    } catch (const std::runtime_error& error) {
        baked.warnings.push_back(fmt::format(
            "it will be imported again, as the cache cannot be written ({})", error.what()));
    }
    return baked;
}

}  // namespace

fs::path model_path(const fs::path& file) {
    std::error_code error;
    const fs::path folder = fs::canonical(fs::absolute(file, error).parent_path(), error);
    return error ? file : folder / file.filename();
}

BakedModel load_model(const fs::path& file, const ImportSettings& settings, AssetKind kind) {
    try {
        return load(file, settings, kind);
    } catch (const BadBakedModel& error) {
        throw Error{fmt::format("cannot import {}: the importer's answer is unusable, as {}",
                                ext::name_of(file), error.what())};
    } catch (const std::runtime_error& error) {
        throw Error{fmt::format("cannot import {}: {}", ext::name_of(file), error.what())};
    }
}

}  // namespace troupe::assets
