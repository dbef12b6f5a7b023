#include "read/type_reader.hpp"

#include "read/load.hpp"
#include "scene/file_paths.hpp"

#include <troupe/ext/dynamic_types.hpp>
#include <troupe/ext/language.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::scene {

namespace {

std::string text_of_script(Load& load, const std::string& file) {
    if (load.reading.on_file) {
        load.reading.on_file(full_path(file));
    }
    return std::string{read_source(file, load.world.limits())->text()};
}

void refuse_rival(const TypeOrigins& others, const TypeName& type, const std::string& file,
                  std::string_view advice = {}) {
    if (const auto other = others.find(type); other != others.end() && other->second != file) {
        throw Error{fmt::format("{} is declared both in {} and in {}{}", type.name,
                                file_from(file, other->second), name_of(path_of(file).filename()),
                                advice)};
    }
}

void claim_for_script(Load& load, const TypeName& type, const std::string& file) {
    refuse_rival(load.scripted, type, file);
    refuse_rival(load.written_messages, type, file);
    load.scripted[type] = file;
}

/// Reads scripts for the language, and keeps a record of them.
class ScriptReader final : public ext::ScriptFiles {
public:
    explicit ScriptReader(Load& load) : load_{load} {}

    /// `lister` is the file that names the script under "scripts".
    ext::ScriptFile open(const FoundFile& file, const std::string& lister) {
        ext::ScriptFile script{file.full, file.shown, text_of_script(load_, file.shown)};
        loaded->texts[file.full] = script.text;
        listers_.emplace(file.full, lister);
        if (!file.warning.empty()) {
            load_.faults.warn(place_of_file(file.shown), file.warning);
        }
        return script;
    }

    std::optional<ext::ScriptFile> read(const ext::ScriptFile& holder,
                                        const std::string& name) override {
        const std::string lister = listers_.at(holder.path);
        for (const std::string& beside : {holder.shown, lister}) {
            if (load_.reading.on_file) {
                load_.reading.on_file(file_beside(beside, name));
            }
            FoundFile found;
            if (Faults{}.attempt(place_of_file(beside), [&] { found = find_file(beside, name); })) {
                loaded->required.emplace(full_path(beside), found.full);
                return open(found, lister);
            }
        }
        return std::nullopt;
    }

    void mention(const std::string& text) override { loaded->mentioned.insert(text); }

    void declare(const ext::ScriptFile& file, const std::string& name,
                 ext::Declared kind) override {
        const TypeName type{name, kind == ext::Declared::message};
        claim_for_script(load_, type, file.path);
        if (kind == ext::Declared::subsystem && !load_.is_restoring) {
            refuse_rival(
                declared_types(load_.world).origins, type, file.path,
                "; a subsystem outlasts a level, so give each its own name, or declare it once");
        }
        loaded->types[type] = file.path;
    }

    void report(Severity severity, const ext::ScriptFile& file, std::uint32_t line,
                std::string text) override {
        std::size_t offset = 0;
        for (std::uint32_t passed = 1; passed < line && file.text.find('\n', offset) != text.npos;
             ++passed) {
            offset = file.text.find('\n', offset) + 1;
        }
        offset = std::min(file.text.find_first_not_of(" \t", offset), file.text.size());
        const Place place{std::make_shared<SourceText>(file.shown, file.text),
                          line == 0 ? Place::whole_file : static_cast<std::uint32_t>(offset)};
        severity == Severity::error ? load_.faults.error(place, std::move(text))
                                    : load_.faults.warn(place, std::move(text));
    }

    std::shared_ptr<LoadedScripts> loaded = std::make_shared<LoadedScripts>();

private:
    Load& load_;
    std::map<std::string, std::string> listers_;
};

class TypeReader {
public:
    explicit TypeReader(Load& load) : load_{load}, declared_{declared_types(load.world)} {}

    /// Collects what the world lacks. A later file's message replaces an earlier file's.
    void collect(Document& document, Json root) {
        const auto messages = root.find("messages");
        if (document.has(messages, JsonKind::object, R"("messages")")) {
            declares_ = true;
            for (const Json name : *messages) {
                messages_.insert_or_assign(std::string{name.text()}, Layer{&document, name});
                const TypeName type{std::string{name.text()}, true};
                const std::string& file = load_.written_messages[type] = full_path(document.file);
                load_.faults.attempt(name.place(),
                                     [&] { refuse_rival(load_.scripted, type, file); });
            }
        }
        if (const auto scripts = root.find("scripts");
            document.has(scripts, JsonKind::list, R"("scripts")")) {
            declares_ = true;
            for (const Json name : *scripts) {
                collect_script(document, name);
            }
        }
    }

    /// Returns whether the files declare anything.
    bool finish() {
        std::erase_if(messages_, [this](const auto& entry) {
            const auto known = declared_.messages.find(entry.first);
            return known != declared_.messages.end() && known->second == json_of(entry.second.json);
        });
        if (!messages_.empty() || !scripts_.empty()) {
            add_types(scripts_.empty() ? messages_.begin()->second.json.place()
                                       : scripts_.front().place);
        }
        return declares_;
    }

private:
    struct Listed {
        FoundFile file;
        std::string lister;
        Place place;
    };

    static std::string json_of(Json name) {
        std::string text;
        append_json(text, name.value().to_value());
        return text;
    }

    [[nodiscard]] bool may_add() const {
        return load_.has_world && core::is_outermost(load_.world);
    }

    void collect_script(Document& document, Json name) {
        std::optional<FoundFile> file = document.source_file(name, R"(an entry of "scripts")");
        if (!file) {
            load_.faults.throw_if_failed();
        }
        if (document.skips_language(name) ||
            std::ranges::any_of(
                scripts_, [&](const Listed& other) { return other.file.full == file->full; })) {
            return;
        }
        const auto known = declared_.scripts.find(file->full);
        if (known == declared_.scripts.end() ||
            ((may_add() || load_.is_reload) &&
             (is_replaced(*known->second) || has_changed(*known->second)))) {
            scripts_.push_back({std::move(*file), document.file, name.place()});
        }
    }

    /// Whether another scene has since declared one of their types in its own way.
    [[nodiscard]] bool is_replaced(const LoadedScripts& scripts) const {
        return std::ranges::any_of(scripts.types, [this](const auto& entry) {
            return declared_.origins.at(entry.first) != entry.second;
        });
    }

    bool has_changed(const LoadedScripts& scripts) {
        return std::ranges::any_of(scripts.texts, [this](const auto& entry) {
            std::string text;
            return !Faults{}.attempt(place_of_file(entry.first), [&] {
                text = text_of_script(load_, entry.first);
            }) || text != entry.second;
        });
    }

    void add_types(const Place& place) {
        if (!may_add()) {
            load_.lacks_types = true;
            load_.faults.give_up(place,
                                 "types cannot be added while the world runs; declare this in the "
                                 "scene too, or in a file that the scene includes");
        }
        Registry types = ext::registry_of(load_.world);
        DeclaredTypes next = declared_;
        const std::size_t errors = load_.faults.errors();
        for (const auto& [name, layer] : messages_) {
            add_message(*layer.document, layer.json, types);
            next.messages[name] = json_of(layer.json);
            next.set_origin({name, true}, full_path(layer.document->file));
        }
        if (!scripts_.empty() && load_.faults.errors() == errors) {
            add_scripts(types, next, place);
        }
        if (load_.faults.errors() > errors ||
            !load_.faults.attempt(place, [&] { core::replace_types(load_.world, types); })) {
            load_.faults.throw_if_failed();
        }
        declared_ = std::move(next);
    }

    static void add_message(Document& document, Json name, Registry& types) {
        if (!document.expect(name.value(), JsonKind::object, "a message's fields")) {
            return;
        }
        ext::MessageBuilder message{std::string{name.text()}};
        for (const auto& field : sorted_members(name.value())) {
            document.faults.attempt(field.second.place(), [&] {
                message.fields().declare(field.first, field.second.to_value());
            });
        }
        document.faults.attempt(name.place(), [&] { ext::add_type(types, message); });
    }

    void add_scripts(Registry& types, DeclaredTypes& next, const Place& place) {
        ScriptReader reader{load_};
        std::vector<ext::ScriptFile> files;
        for (const Listed& script : scripts_) {
            load_.faults.attempt(place_of_file(script.file.shown),
                                 [&] { files.push_back(reader.open(script.file, script.lister)); });
        }
        if (files.size() != scripts_.size() || !load_.faults.attempt(place, [&] {
                ext::language_of(types).load(files, reader, load_.world.limits(), types);
            })) {
            return;
        }
        for (const auto& [type, file] : reader.loaded->types) {
            next.set_origin(type, file);
            if (type.is_message) {
                next.messages.erase(type.name);
            }
        }
        for (const auto& entry : reader.loaded->texts) {
            load_.library.named_files.insert(entry.first);
        }
        for (const Listed& script : scripts_) {
            next.scripts[script.file.full] = reader.loaded;
        }
    }

    Load& load_;
    DeclaredTypes& declared_;
    bool declares_ = false;
    /// Each with its key.
    std::map<std::string, Layer> messages_;
    std::vector<Listed> scripts_;
};

}  // namespace

void read_types(const std::vector<Layer>& files) {
    Load& load = files.back().document->load;
    TypeReader reader{load};
    for (const auto& [document, root] : files) {
        reader.collect(*document, root);
    }
    if (reader.finish()) {
        load.declaring.push_back(full_path(files.back().document->file));
    }
}

}  // namespace troupe::scene
