#include "base/text.hpp"
#include "json/blanks.hpp"
#include "json/writer.hpp"
#include "os/interrupt.hpp"
#include "scene/asset_store.hpp"
#include "scene/derived_files.hpp"
#include "scene/file_graph.hpp"
#include "scene/file_paths.hpp"
#include "scene/run_files.hpp"
#include "verbs/baked_folder.hpp"
#include "verbs/baked_fonts.hpp"
#include "verbs/verbs.hpp"

#include <troupe/ext/files.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace troupe::app {
namespace {

namespace fs = std::filesystem;

bool is_within(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

/// The folder that the baked folder stands for. It is the scene's folder, unless scripts spell out
/// relative paths that leave it, since a script cannot be rewritten.
fs::path root_of(const fs::path& scene, const scene::FileGraph& graph) {
    // Keeping the way to these would show the author's own folders.
    std::set<std::string> named_in_full;
    for (const auto& [file, node] : graph) {
        for (const auto& [offset, reference] : node.file_references) {
            if (fs::path{reference.written}.is_absolute()) {
                named_in_full.insert(reference.file);
            }
        }
    }
    fs::path root = scene.parent_path();
    const auto include = [&root](const fs::path& path) {
        while (!path.empty() && !is_within(path, root)) {
            root = root.parent_path();
        }
    };
    for (const auto& [file, node] : graph) {
        include(node.way_through);
        if (!node.required.empty() && !named_in_full.contains(file)) {
            include(file);
        }
    }
    return root;
}

/// Maps each source file to its path in the baked folder. A file under the root keeps its
/// relative path, and each other folder becomes outside/N/NAME. NAME is kept because a world's hash
/// covers the names of a file and of its folder.
class Layout {
public:
    Layout(const fs::path& scene, const scene::FileGraph& graph)
        : scene_folder_{scene.parent_path()}, root_{root_of(scene, graph)} {}

    fs::path baked_path_of(const fs::path& file) {
        if (is_within(file, root_)) {
            return file.lexically_relative(root_);
        }
        fs::path& folder = outside_[file.parent_path()];
        while (folder.empty() || fs::exists(root_ / folder)) {
            folder = fmt::format("outside/{}", ++last_);
        }
        return folder / file.parent_path().filename() / file.filename();
    }

    /// Returns the path that the reference must use in the baked folder, or nothing if unchanged.
    std::optional<std::string> rewritten_path(const scene::FileReference& reference) {
        const fs::path written = reference.written;
        if (reference.use == scene::FileReference::Use::origin) {
            return ".";
        }
        if (reference.written.starts_with(core::user_scheme)) {
            return std::nullopt;
        }
        const fs::path from = "/" / baked_path_of(reference.beside).parent_path();
        const fs::path way = ("/" / baked_path_of(reference.file)).lexically_relative(from);
        // A path with no dot or slash could be mistaken for the name of a prefab.
        return way == written ? std::nullopt : std::optional{ext::name_of("." / way)};
    }

    /// Records a file that is outside the scene's folder, directly or through a symbolic link, so
    /// that the author can be told.
    void note_source(const fs::path& file) {
        if (fs::is_regular_file(file) && !is_within(fs::canonical(file), scene_folder_)) {
            taken_from_outside.insert(fs::canonical(file));
        }
    }
    std::set<fs::path> taken_from_outside;

private:
    fs::path scene_folder_;
    fs::path root_;
    std::map<fs::path, fs::path> outside_;
    unsigned last_ = 0;
};

/// Returns the file's text with its references rewritten, or nothing if no reference changes.
std::optional<std::string> rewrite_references(const scene::FileNode& file, Layout& layout) {
    std::string_view text;
    std::string result;
    std::size_t copied = 0;
    for (const auto& [offset, reference] : file.file_references) {
        if (const std::optional<std::string> name = layout.rewritten_path(reference)) {
            text = reference.place.source->text();
            result += text.substr(copied, offset - copied);
            json::append_json_text(result, *name);
            copied = offset + json::first_scalar(text.substr(offset)).size();
        }
    }
    return copied == 0 ? std::nullopt : std::optional{result.append(text.substr(copied))};
}

/// An asset or a script finds the other files that it reads by relative path.
void require_same_way(const fs::path& reader, const fs::path& input, Layout& layout) {
    if (layout.baked_path_of(input).lexically_relative(layout.baked_path_of(reader)) !=
        input.lexically_relative(reader)) {
        throw Error{
            fmt::format("cannot bake {}: it reads {}, which must lie in the game's folder with it, "
                        "or beside it",
                        ext::name_of(reader), ext::name_of(input))};
    }
}

void add_inputs(const fs::path& asset, const std::vector<std::string>& inputs, Layout& layout,
                BakedFolder& folder) {
    for (const fs::path input : inputs) {
        if (input == asset || !fs::is_regular_file(input)) {
            continue;
        }
        require_same_way(asset, input, layout);
        folder.add_file(layout.baked_path_of(input), ext::read_file(input));
    }
}

void add(const std::string& file, const scene::FileNode& reached, Layout& layout,
         scene::AssetStore* models, BakedFolder& folder) {
    const fs::path place = layout.baked_path_of(file);
    if (reached.is_slot || !fs::is_regular_file(file)) {
        // The world may write this file at run time, so create its folder.
        if (fs::is_directory(fs::path{file}.parent_path())) {
            folder.add_folder(place.parent_path());
        }
        return;
    }
    for (const std::string& script : reached.required) {
        require_same_way(file, script, layout);
    }
    const std::optional<std::string> text = rewrite_references(reached, layout);
    if (text && reached.is_model) {
        throw Error{fmt::format("cannot bake {}: a driver has it name a file elsewhere", file)};
    }
    const auto baked = models != nullptr && !scene::is_json_file(file)
                           ? models->bake(file, reached.is_model)
                           : std::nullopt;
    layout.note_source(file);
    if (baked) {
        std::ranges::for_each(baked->inputs, [&](const auto& input) { layout.note_source(input); });
    }
    if (baked && baked->bytes) {
        folder.add_file(ext::name_of(place) + baked->ending, *baked->bytes);
    } else if (baked) {
        add_inputs(file, baked->inputs, layout, folder);
    }
    if (!baked || !baked->bytes || !baked->ending.empty()) {
        folder.add_file(place, text ? *text : ext::read_file(file));
    }
}

/// Adds the fonts that the game needs, and what modules work out from the first scene, and from
/// each scene that a file loads.
void add_derived_files(const Registry& registry, const std::string& first,
                       const scene::FileGraph& graph, Layout& layout, BakedFolder& folder) {
    std::set<std::string> scenes{first};
    for (const auto& [file, node] : graph) {
        for (const auto& [offset, reference] : node.file_references) {
            if (reference.use == scene::FileReference::Use::scene &&
                !graph.at(reference.file).is_slot) {
                scenes.insert(reference.file);
            }
        }
    }
    const text::Subsets fonts = fonts_needed_by(graph);
    for (int number = 0; const auto& [source, bytes] : fonts.subsets) {
        layout.note_source(source);
        folder.add_file(text::baked_font_name(++number), bytes);
    }
    if (!fonts.missing.empty()) {
        base::print_log(fmt::format(
            R"(warning: no font has the characters {}; add one to the "fonts" of @text)",
            fonts.missing));
    }
    for (const std::string& scene : scenes) {
        for (const auto& [ending, bytes] : scene::derived_files_of(registry, scene)) {
            folder.add_file(ext::name_of(layout.baked_path_of(scene)) + ending, bytes);
        }
    }
}

/// Prints each message only once, because checking and baking read the same files.
class MessagePrinter {
public:
    void print(std::string_view text) {
        if (printed_.emplace(text).second) {
            base::print_log(text);
        }
    }

    /// Returns whether the scene has no errors. A warning with no line number came from the log,
    /// and is skipped because baking logs it too.
    bool check(const Registry& registry, const std::string& scene) {
        bool sound = true;
        for (const Fault& fault : check_scene(registry, scene)) {
            sound = sound && fault.severity != Severity::error;
            if (fault.severity == Severity::error || fault.line > 0) {
                print(fault.text());
            }
        }
        return sound;
    }

private:
    std::set<std::string> printed_;
};

Status refuse(const BakeOptions& options, std::string_view reason) {
    base::print_log(fmt::format("error: will not bake into {}: {}; give it a folder of its own",
                                options.folder, reason));
    return Status::wrong_usage;
}

}  // namespace

Status perform(const Registry& registry, const BakeOptions& options) {
    const fs::path destination =
        fs::weakly_canonical(fs::absolute(options.folder) / "_").parent_path();
    if (is_within(fs::current_path(), destination)) {
        return refuse(options, "it would replace the working folder");
    }
    if (const auto objection = reason_not_to_replace(destination)) {
        return refuse(options, *objection);
    }
    MessagePrinter report;
    if (!report.check(registry, options.file)) {
        return Status::failure;
    }

    World world{registry, {.threads = 1, .log = [&](Severity, std::string_view text) {
                               report.print(text);
                           }}};
    const std::string scene = scene::full_path(options.file);
    const scene::FileGraph reach = scene::file_graph_of(world, scene);
    for (const auto& [file, reached] : reach) {
        if (!reached.is_slot && fs::exists(file) && is_within(fs::canonical(file), destination)) {
            return refuse(options, fmt::format("it holds {}, which is a source", file));
        }
    }

    Layout layout{scene, reach};
    // Declared before `folder`, so that an unfinished folder is deleted before a signal ends the
    // process.
    const os::Interrupt interrupt{os::Interrupt::PassOn::all};
    BakedFolder folder{destination};
    for (const auto& [file, reached] : reach) {
        if (!scene::is_users_file(world, file) || !reached.is_slot) {
            add(file, reached, layout, ext::find<scene::AssetStore>(world), folder);
        }
        if (os::Interrupt::happened()) {
            return Status::failure;
        }
    }
    add_derived_files(registry, scene, reach, layout, folder);
    folder.finish(layout.baked_path_of(scene));
    for (const fs::path& file : layout.taken_from_outside) {
        fmt::print("from outside the scene's folder: {}\n", base::printable(ext::name_of(file)));
    }
    return Status::success;
}

}  // namespace troupe::app
