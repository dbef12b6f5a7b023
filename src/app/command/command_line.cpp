#include "command/command_line.hpp"

#include "base/text.hpp"
#include "command/installation.hpp"
#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/worlds.hpp"
#include "outputs/outputs.hpp"
#include "scene/game.hpp"
#include "verbs/baked_folder.hpp"

#include <troupe/core/version.hpp>
#include <troupe/ext/files.hpp>

#include <fmt/core.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>

namespace troupe::app {
namespace {

constexpr int largest_side = 16384;

constexpr const char* footer = R"(Examples:
  {0} new my_game
  {0} run world.json
  {0} run duck.dae --headless --steps 0 --screenshot duck.png
  {0} run world.json --headless --steps 600 --input keys.jsonl --dump -
  {0} edit world.json
  {0} check scenes/*.json
  {0} explain world.json /player/gun
  {0} bake world.json -o release
  {0} schema > troupe.schema.json

Exit status: 0; 1 for a faulty input or a run that logged an error; 2 for wrong usage.)";

/// Accepts decimal digits only, because CLI11's own conversion reads 010 as octal.
std::optional<std::uint64_t> whole_number(const std::string& text) {
    std::uint64_t value = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    return error == std::errc{} && stop == end ? std::optional{value} : std::nullopt;
}

glm::ivec2 picture_size(const std::string& text) {
    const std::size_t cross = text.find_first_of("xX");
    const std::uint64_t width = whole_number(text.substr(0, cross)).value_or(0);
    const std::uint64_t height =
        cross == std::string::npos ? 0 : whole_number(text.substr(cross + 1)).value_or(0);
    if (std::min(width, height) < 1 || std::max(width, height) > largest_side) {
        throw CLI::ValidationError{
            "--size", fmt::format("\"{}\" is not a size such as 1280x720, with sides from 1 to {}",
                                  text, largest_side)};
    }
    return {width, height};
}

XrChoice xr_choice(const std::string& text) {
    constexpr std::array<std::string_view, 4> names{"off", "sim", "openxr", "auto"};
    const auto* const found = std::ranges::find(names, text);
    if (found == names.end()) {
        throw CLI::ValidationError{
            "--xr", fmt::format("\"{}\" is not one of off, sim, openxr and auto", text)};
    }
    return static_cast<XrChoice>(found - names.begin());
}

void add_sharing(CLI::App& run, RunOptions& options) {
    const auto read = [](const std::string& text, bool hosts) {
        const std::size_t colon = text.rfind(':');
        const std::optional<std::uint64_t> port = whole_number(text.substr(colon + 1));
        const bool has_address = colon != std::string::npos;
        if (!port || *port > UINT16_MAX || colon == 0 || (!hosts && (!has_address || *port == 0))) {
            throw CLI::ValidationError{
                hosts ? "--host" : "--join",
                fmt::format("\"{}\" is not {}127.0.0.1:7777", text,
                            hosts ? "a port such as 7777, or an address and one such as "
                                  : "an address and a port such as ")};
        }
        NetOptions where{.port = static_cast<std::uint16_t>(*port)};
        where.address = has_address ? text.substr(0, colon) : where.address;
        return where;
    };
    CLI::Option* host = run.add_option_function<std::string>(
        "--host", [&options, read](const std::string& text) { options.host = read(text, true); },
        "Let others join: from this machine alone, unless an address is given");
    host->type_name("[ADDR:]PORT");
    CLI::Option* join = run.add_option_function<std::string>(
        "--join", [&options, read](const std::string& text) { options.join = read(text, false); },
        "Join a host that runs the same scene; TROUPE_JOIN_SECRET gives its join code");
    join->type_name("ADDR:PORT")->excludes(host);
    run.add_flag("--open", options.open, "As a host, admit anyone, with no join code")
        ->excludes(join);
    run.add_flag("--spectate", options.spectate, "Join with no player, only to watch")->needs(join);
    run.add_flag("--allow-network", options.allow_network,
                 "Let the scene's own menu host and join");
    run.add_flag("--voice", options.voice, "Let the other peers hear your microphone");
}

void add_number(CLI::App& verb, const std::string& name, std::optional<std::uint64_t>& number,
                const std::string& help) {
    const auto read = [name, &number](const std::string& text) {
        number = whole_number(text);
        if (!number) {
            throw CLI::ValidationError{
                name, fmt::format("\"{}\" is not a whole number from 0 to 2^64 - 1", text)};
        }
    };
    verb.add_option_function<std::string>(name, read, help)->type_name("N");
}

void add_file(CLI::App& verb, const std::string& name, std::string& file, const std::string& help) {
    verb.add_option(name, file, help)->type_name("FILE")->check([](const std::string& text) {
        return text.empty() ? "the file's name is empty" : "";
    });
}

void expand_user_files(RunOptions& options) {
    std::optional<scene::Game> game;
    for (std::string* file :
         {&options.input, &options.record, &options.trace, &options.profile, &options.dump,
          &options.screenshot, &options.save, &options.audio_out}) {
        if (!file->starts_with(core::user_scheme)) {
            continue;
        }
        if (!game) {
            game.emplace().set_id(scene::game_id_in(options.file));
        }
        *file = game->prepare(*file);
    }
}

void add_run(CLI::App& app, RunOptions& options) {
    CLI::App& run = *app.add_subcommand("run", "Run a scene or a save, or look at a model");
    CLI::Option& file =
        *run.add_option("FILE", options.file, "A scene (.json), a save, a model or a baked folder");
    file.type_name("");
    // A user's own program has no use for Troupe's samples.
    if (const auto samples = samples_folder(); !samples.empty() && app.get_name() == "troupe") {
        options.file = samples / "showcase.json";
        run.footer("With no FILE it runs the showcase. More samples are in " +
                   ext::name_of(samples));
    } else {
        file.required();
    }
    run.add_flag("--headless", options.headless, "Open no window, and step as fast as possible");
    run.add_flag("--watch", options.watch,
                 "Apply changes to the files while it runs, in real time");
    add_number(run, "--steps", options.steps, "Stop after N more steps; 0 only loads and starts");
    add_number(run, "--threads", options.threads, "Use up to N threads; one per core by default");
    add_number(run, "--seed", options.seed, "Use this random seed in place of the scene's");
    add_file(run, "--input", options.input,
             "Deliver the messages in this file, or replay a recording");
    run.add_flag("--no-compare", options.no_compare,
                 "Play a recording's inputs, and do not compare its hashes");
    add_file(run, "--record", options.record,
             "Write every input, for a replay; - is standard output");
    add_file(run, "--trace", options.trace,
             "Write a line for each message delivered; - is standard output");
    add_file(run, "--profile", options.profile,
             "Write the time that each part of each step takes, as a Chrome trace");
    add_file(run, "--dump", options.dump,
             "At the end, write the world as JSON; - is standard output");
    add_file(run, "--save", options.save, "At the end, write a save; - is standard output");
    add_file(run, "--screenshot", options.screenshot,
             "At the end, write a PNG; - is standard output");
    add_file(run, "--audio-out", options.audio_out,
             "Write the sound of every step as a WAV; - is standard output");
    run.add_flag("--force", options.force,
                 "Let an output replace any file but one that the run reads");
    run.add_option_function<std::string>(
           "--size", [&options](const std::string& text) { options.size = picture_size(text); },
           "The size of the window or screenshot, 1280x720 by default")
        ->type_name("WxH");
    run.add_option_function<std::string>(
           "--xr", [&options](const std::string& text) { options.xr = xr_choice(text); },
           "off, sim, openxr, or auto: a headset if there is one, and else the simulator")
        ->type_name("WHICH");
    add_sharing(run, options);
    run.callback([&options] {
        if (options.threads == 0U) {
            throw CLI::ValidationError{"--threads", "give 1 or more"};
        }
        if (options.watch && !options.record.empty()) {
            throw CLI::ValidationError{"--watch",
                                       "a recording cannot hold a reload; drop --record"};
        }
        if (options.watch && options.is_shared()) {
            throw CLI::ValidationError{"--watch", "all who share a world must keep the same scene"};
        }
        if ((options.open || options.voice) && !options.is_shared()) {
            throw CLI::ValidationError{
                options.open ? "--open" : "--voice",
                "it needs a shared world, as from --host or --allow-network"};
        }
        options.file = scene_at(options.file);
        expand_user_files(options);
        if (const auto conflict = find_output_conflict(options)) {
            throw CLI::ValidationError{*conflict};
        }
    });
}

void add_edit(CLI::App& app, EditOptions& options) {
    CLI::App* verb = app.add_subcommand("edit", "Open a scene in the editor");
    verb->add_option("--input", options.input, "Watch this recording of the scene, as a debrief")
        ->type_name("RECORDING");
    verb->add_option("SCENE", options.file, "A scene (.json), which need not exist yet")
        ->type_name("")
        ->check([](const std::string& text) {
            return std::filesystem::path{text}.extension() == ".json"
                       ? ""
                       : "a scene's name ends in .json; a model is placed in one, or viewed by run";
        })
        ->required();
}

void add_check(CLI::App& app, CheckOptions& options) {
    app.add_subcommand("check", "Report every fault in scenes or models, without running them")
        ->add_option("FILE", options.files, "Scenes, prefabs or models")
        ->type_name("")
        ->required();
}

void add_explain(CLI::App& app, ExplainOptions& options) {
    CLI::App& explain =
        *app.add_subcommand("explain", "Say where an actor's behaviours and values come from");
    explain.add_option("SCENE", options.file, "A scene, prefab or model")
        ->type_name("")
        ->required();
    explain.add_option("PATH", options.path, "An actor, such as /player/gun")
        ->type_name("")
        ->required();
}

void add_bake(CLI::App& app, BakeOptions& options) {
    CLI::App& bake = *app.add_subcommand(
        "bake", "Write a folder that holds all that a scene uses, and needs no importer");
    bake.add_option("SCENE", options.file, "A scene, a save or a model")->type_name("")->required();
    bake.add_option("-o,--output", options.folder, "A new or empty folder, or an earlier bake")
        ->type_name("DIR")
        ->check([](const std::string& text) { return text.empty() ? "the name is empty" : ""; })
        ->required();
}

void add_schema(CLI::App& app, SchemaOptions& options) {
    CLI::App* verb =
        app.add_subcommand("schema", "Print the JSON Schema of scene files, for editors");
    verb->add_option("FILE", options.file, "A scene, whose own types are then included")
        ->type_name("");
    verb->add_flag("--lua", options.lua, "Print annotations for the Lua language server instead");
}

void add_new(CLI::App& app, NewOptions& options) {
    CLI::App* verb = app.add_subcommand("new", "Write a starter project");
    verb->add_flag("--lua", options.lua,
                   "With scripts in place of C++, so that it needs no compiler");
    verb->add_option("DIR", options.folder, "A new or empty folder")
        ->type_name("")
        ->check([](const std::string& text) { return text.empty() ? "the name is empty" : ""; })
        ->required();
}

/// Returns the arguments in reverse order, as CLI11 expects. `game world.json` is treated as
/// `game run world.json`.
std::vector<std::string> arguments_of(int argc, const char* const* argv) {
    std::vector<std::string> arguments{argv + std::min(argc, 1), argv + argc};
    if (!arguments.empty() && std::filesystem::path{arguments.front()}.has_extension()) {
        arguments.insert(arguments.begin(), "run");
    }
    std::ranges::reverse(arguments);
    return arguments;
}

std::string usage_error(const CLI::App* app, const CLI::Error& error) {
    const std::vector<CLI::App*> verbs = app->get_subcommands();
    if (verbs.empty()) {
        return fmt::format("error: the first argument must be a verb\n\n{}", app->help());
    }
    return fmt::format("error: {}\nSee \"{} {} --help\".\n", base::printable(error.what()),
                       app->get_name(), verbs.front()->get_name());
}

}  // namespace

std::variant<Command, Status> parse_command_line(int argc, const char* const* argv) {
    const std::string name = argc > 0 ? std::filesystem::path{argv[0]}.filename() : "troupe";
    CLI::App app{"Runs 3D worlds of actors and behaviours, described in JSON.", name};
    app.set_version_flag("--version", "Troupe " TROUPE_VERSION);
    app.footer(fmt::format(footer, name));
    app.failure_message(usage_error);
    app.require_subcommand(1);
    app.get_formatter()->label("SUBCOMMAND", "VERB");
    app.get_formatter()->column_width(24);
    app.group("Verbs");

    Command command;
    RunOptions run;
    EditOptions edit;
    CheckOptions check;
    ExplainOptions explain;
    BakeOptions bake;
    NewOptions project;
    add_run(app, run);
    add_edit(app, edit);
    add_check(app, check);
    add_explain(app, explain);
    add_bake(app, bake);
    SchemaOptions schema;
    add_schema(app, schema);
    add_new(app, project);
    for (CLI::App* verb : app.get_subcommands({})) {
        verb->add_option("--modules", command.module_folders, "Load the modules in this folder too")
            ->type_name("DIR")
            ->allow_extra_args(false);
    }

    try {
        app.parse(arguments_of(argc, argv));
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Status::success : Status::wrong_usage;
    }
    if (app.got_subcommand("run")) {
        command.verb = run;
    } else if (app.got_subcommand("edit")) {
        edit.module_folders = command.module_folders;
        command.verb = edit;
    } else if (app.got_subcommand("check")) {
        command.verb = check;
    } else if (app.got_subcommand("explain")) {
        command.verb = explain;
    } else if (app.got_subcommand("bake")) {
        command.verb = bake;
    } else if (app.got_subcommand("new")) {
        command.verb = project;
    } else {
        command.verb = schema;
    }
    return command;
}

}  // namespace troupe::app
