#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "checks/rule.h"
#include "model/hdi_faults.h"
#include "semantic/containers/artefacts.h"
#include "semantic/containers/containers.h"
#include "semantic/symbol_index.h"
#include "source/paths.h"
#include "source/text.h"

namespace loadlint::checks::invalid_hdi_config {
namespace {

/// The suffix that must be bound for a file to be deployed. Empty if the deployer handles the file itself.
std::string_view suffix_to_bind(std::string_view path) {
    const std::string_view suffix = written_suffix(path);
    if (suffix.starts_with("hdi") || is_one_of(suffix, {"gitignore", "hdbgrants", "hdbrevokes", "hdbsynonymgrantor"}))
        return {};
    return suffix == "hdbsynonymtemplate" ? "hdbsynonymconfig" : suffix;
}

bool may_bind(const PluginBindings* bindings, std::string_view suffix) {
    return bindings->is_damaged || std::ranges::any_of(bindings->suffixes, [&](const std::string& each) {
               return each == suffix || each == "*";
           });
}

struct Unbound {
    FileId first{};
    std::size_t count = 0;
    const PluginBindings* nearest = nullptr;
};

Finding unbound_suffix(const Container& module, std::string_view suffix, const Unbound& files, const Project& project) {
    const std::string_view path = project.file(files.first).path;
    // Editors keep their own files in hidden folders, under names that are made from the artefacts'.
    const bool is_needed = is_artefact(path) && !contains(folder_part(path).substr(module.folder.size()), "/.");
    return {
        .where = {files.first, {}},
        .object = module.title(),
        .message = fmt::format("no .hdiconfig binds the suffix `{}` to a plug-in, so {}{} cannot be deployed", suffix,
                               base_name(path), files.count > 1 ? fmt::format(" and {} more", files.count - 1) : ""),
        .help = is_needed ? fmt::format("add `{}` to `file_suffixes`, with its `plugin_name`", suffix)
                          : "move such files out of src/ and cfg/, or list them in .hdiignore",
        .construct = std::string(suffix),
        .level = is_needed ? Level::error : Level::note,
        .related = {{files.nearest->where, "the nearest .hdiconfig"}},
    };
}

void check_name(FileId file, std::string_view path, Report& report) {
    const std::string_view suffix = written_suffix(path);
    if (!is_one_of(suffix, {"hdiconfig", "hdinamespace"}) || base_name(path).size() == suffix.size() + 1) return;
    report.add({{file, {}},
                std::string(path),
                fmt::format("{} has a name before `.{}`, which HDI refuses", base_name(path), suffix),
                fmt::format("delete it, or call it `.{}`", suffix),
                "name"});
}

void check_project(const Project& project, Report& report) {
    const Containers& containers = project.symbols().containers();
    if (containers.all().empty()) return;
    for (const ConfigurationFault& fault : project.all<ConfigurationFault>()) {
        if (!containers.is_deployed(fault.where.file)) continue;
        const std::string_view path = project.file(fault.where.file).path;
        report.add({fault.where, std::string(path), fmt::format("{} {}", base_name(path), fault.problem), fault.help,
                    fault.help});
    }
    std::map<std::pair<FileId, std::string_view>, Unbound> unbound;
    for (std::uint32_t number = 0; number < project.files().size(); ++number) {
        const FileId file{number};
        if (!containers.is_deployed(file)) continue;
        check_name(file, project.file(file).path, report);
        const std::string_view suffix = suffix_to_bind(project.file(file).path);
        const std::vector<const PluginBindings*> bindings = containers.bindings_of(file);
        const auto binds = [&](const PluginBindings* each) { return may_bind(each, suffix); };
        if (suffix.empty() || bindings.empty() || std::ranges::any_of(bindings, binds)) continue;
        const auto key = std::pair(containers.module_of(file)->configuration, suffix);
        ++unbound.try_emplace(key, Unbound{file, 0, bindings.front()}).first->second.count;
    }
    for (const auto& [key, files] : unbound)
        report.add(unbound_suffix(*containers.module_of(files.first), key.second, files, project));
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_project = check_project};

}  // namespace loadlint::checks::invalid_hdi_config
