#include "readers/hdi/module_files.h"

#include <fmt/format.h>

#include <optional>
#include <string>

#include "model/hdi.h"
#include "model/hdi_faults.h"
#include "source/documents/json.h"
#include "source/errors.h"
#include "source/paths.h"
#include "source/text.h"

namespace loadlint::hdi {
namespace {

/// False if a name stands before the suffix, which HDI refuses.
bool has_own_name(FileModel& file, std::string_view name) {
    if (base_name(file.path) == name) return true;
    file.facts.add(ConfigurationFault{
        file.at({}), fmt::format("must be called `{}`, with nothing before the dot", name), "rename or delete it"});
    return false;
}

std::optional<JsonDocument> parse_settings(FileModel& file) {
    try {
        return std::optional<JsonDocument>(std::in_place, file.text, JsonDocument::Comments::allowed);
    } catch (const ReadError& error) {
        file.facts.add(ConfigurationFault{file.at(error.span), fmt::format("cannot be read: {}", error.what()),
                                          "mend it; nothing in its folder can be deployed until then"});
        return std::nullopt;
    }
}

/// Where to report that an object lacks a member.
Span opening_of(const Json& object) {
    return Span::between(object.span.begin, object.span.begin + 1);
}

}  // namespace

void read_hdiconfig(FileModel& file) {
    file.kind = "hdi-config";
    if (!has_own_name(file, ".hdiconfig")) return;
    PluginBindings bindings{.where = file.at({}), .is_damaged = true};
    if (const std::optional<JsonDocument> json = parse_settings(file)) {
        const Json& suffixes = json->root()["file_suffixes"];
        bindings.is_damaged = !suffixes.is_object();
        if (bindings.is_damaged) {
            file.facts.add(ConfigurationFault{file.at(suffixes ? suffixes.span : opening_of(json->root())),
                                              "has no `file_suffixes` object",
                                              "add one that gives each suffix its `plugin_name`"});
        }
        bindings.suffixes.reserve(suffixes.items.size());
        for (const Json& entry : suffixes) {
            bindings.suffixes.emplace_back(entry.key);
            if (bindings.is_damaged || !entry["plugin_name"].string().empty()) continue;
            file.facts.add(ConfigurationFault{file.at(entry.key_span),
                                              fmt::format("gives `{}` no `plugin_name`", entry.key),
                                              "name the plug-in that builds these files"});
        }
    }
    file.definitions.add(bindings);
}

void read_hdinamespace(FileModel& file) {
    file.kind = "hdi-namespace";
    if (!has_own_name(file, ".hdinamespace")) return;
    NamespaceRule rule{.where = file.at({}), .is_damaged = true};
    if (const std::optional<JsonDocument> json = parse_settings(file)) {
        const Json& name = json->root()["name"];
        const Json& subfolder = json->root()["subfolder"];
        const bool has_mode = is_one_of(subfolder.string(), {"append", "ignore"});
        rule = {file.at(name.span), std::string(name.string()), subfolder.string() == "append",
                !name.is_string() || !has_mode};
        if (subfolder && !has_mode) {
            file.facts.add(ConfigurationFault{file.at(subfolder.span),
                                              fmt::format("sets `subfolder` to {}", subfolder.span.in(file.text)),
                                              R"(write "append" or "ignore")"});
        }
    }
    file.definitions.add(rule);
}

void read_hdiignore(FileModel& file) {
    if (base_name(file.path) != ".hdiignore") return;
    file.kind = "hdi-ignore";
    UndeployedPaths list{file.at({})};
    for (std::string_view line : split(file.text, '\n')) {
        line = trim(line);
        if (line.starts_with('/')) line.remove_prefix(1);
        if (line.ends_with('/')) line.remove_suffix(1);
        if (!line.empty() && !line.starts_with('#') && !line.starts_with('!')) list.patterns.emplace_back(line);
    }
    file.definitions.add(list);
}

}  // namespace loadlint::hdi
