#include "semantic/cdl/cap_projects.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>
#include <string>
#include <utility>

#include "source/paths.h"
#include "source/text.h"

namespace loadlint::cdl {
namespace {

/// The part of `path` before the last folder of that name.
std::optional<std::string_view> above(std::string_view path, std::string_view folder) {
    const std::size_t found = fmt::format("/{}", path).rfind(fmt::format("/{}/", folder));
    return found == std::string::npos ? std::nullopt : std::optional(path.substr(0, found));
}

/// Without a `/` at its end.
std::string path_from(std::string_view folder, std::string_view relative) {
    std::string path = std::filesystem::path(fmt::format("{}{}", folder, relative)).lexically_normal().generic_string();
    if (path == "." || path.ends_with('/')) path.pop_back();
    return path;
}

std::string as_folder(const std::string& path) {
    return path.empty() ? path : path + "/";
}

Source extended_by(const std::vector<const Source*>& strays) {
    Source summary;
    for (const Source* stray : strays) {
        for (const Definition& each : stray->definitions) {
            const bool adds = !each.type.elements.empty() || !each.includes.empty() || !each.query.empty();
            if (each.kind == Definition::Kind::extension && adds) summary.may_extend.push_back(each.name.back().text);
        }
    }
    return summary;
}

class CapProjects {
public:
    CapProjects(std::span<const Source> sources, const Project& project) : project_(project) {
        for (const Source& source : sources) {
            if (source.dialect != Dialect::cap) continue;
            if (!source.package.empty()) {
                built_in_[source.where.file] = &source;
                continue;
            }
            by_path_[path_of(source)] = &source;
            if (const auto home = home_by_layer(path_of(source))) homes_.insert(*home);
        }
        for (const BuildSetting& setting : project.all<BuildSetting>()) follow(setting);
        for (const Source& source : sources) {
            if (source.dialect == Dialect::cap && source.package.empty())
                by_home_[home_of(path_of(source))].push_back(&source);
        }
    }

    std::vector<CapModel> models(const Containers& containers) const {
        std::vector<CapModel> all;
        for (const auto& [home, members] : by_home_) {
            std::vector<const Source*> roots;
            for (const Source* source : members) {
                if (is_root(path_of(*source), home)) roots.push_back(source);
            }
            const Build build = builds_.contains(home) ? builds_.at(home) : Build{};
            std::ranges::copy(build.roots, std::back_inserter(roots));
            if (roots.empty()) roots = members;
            CapModel model = load(roots, members);
            model.anchor = anchor_among(roots, build.module, containers);
            const absl::flat_hash_set<const Source*> reached(model.sources.begin(), model.sources.end());
            std::vector<const Source*> strays = members;
            std::erase_if(strays, [&](const Source* source) { return reached.contains(source); });
            model.unreached = extended_by(strays);
            apply_settings(home, all.emplace_back(std::move(model)));
            // A further build task may make the model in another module's folder.
            std::map<std::string_view, std::vector<const Source*>> by_module;
            for (const Source* stray : strays) {
                const Container* module = containers.module_of(stray->where.file);
                by_module[module != nullptr ? std::string_view(module->folder) : ""].push_back(stray);
            }
            for (const auto& [module, files] : by_module) {
                all.emplace_back(load(files, files)).is_stray = true;
                all.back().anchor = files.front()->where.file;
                apply_settings(home, all.back());
            }
        }
        // Settings may gather the models of other projects into one build. Those are checked where they lie.
        for (const auto& [home, build] : builds_) {
            if (by_home_.contains(home) || build.roots.empty()) continue;
            all.emplace_back(load(build.roots, {})).is_stray = true;
            all.back().anchor = anchor_among(build.roots, build.module, containers);
        }
        return all;
    }

private:
    /// What a project's settings add to the defaults.
    struct Build {
        std::vector<const Source*> roots;
        /// The module's folder.
        std::optional<std::string> module;
    };

    void follow(const BuildSetting& setting) {
        const std::string_view home = folder_part(project_.file(setting.where.file).path);
        Build& build = builds_[home];
        if (!setting.module.empty()) build.module = as_folder(path_from(home, setting.module));
        for (const std::string& model : setting.models) {
            const std::string path = path_from(home, model);
            if (const Source* named = source_at(path)) {
                build.roots.push_back(named);
                continue;
            }
            for (const auto& [each, source] : by_path_) {
                if (folder_part(each) == as_folder(path)) build.roots.push_back(source);
            }
        }
        std::ranges::sort(build.roots, {}, [&](const Source* source) { return path_of(*source); });
        if (!build.roots.empty()) homes_.insert(home);
    }

    /// The files that a model imports may lie in any folder, even in another module's.
    static FileId anchor_among(const std::vector<const Source*>& roots, const std::optional<std::string>& module,
                               const Containers& containers) {
        for (const Container& container : containers.all()) {
            if (container.folder == module) return container.configuration;
        }
        const auto lies_in_module = [&](const Source* root) {
            return containers.module_of(root->where.file) != nullptr;
        };
        const auto found = std::ranges::find_if(roots, lies_in_module);
        return (found != roots.end() ? *found : roots.front())->where.file;
    }

    std::string_view path_of(const Source& source) const { return project_.file(source.where.file).path; }

    std::string_view home_of(std::string_view path) const {
        if (const auto home = home_by_layer(path)) return *home;
        for (std::string_view folder = folder_part(path);; folder = parent_folder(folder)) {
            if (homes_.contains(folder)) return folder;
            if (folder.empty()) return above(path, "app").value_or(folder_part(path));
        }
    }

    bool is_root(std::string_view path, std::string_view home) const {
        const std::string_view folder = folder_part(path).substr(home.size());
        if (folder.empty()) return is_one_of(base_name(path), {"schema.cds", "services.cds"});
        // Each app and each feature toggle has a folder of its own.
        const bool is_part =
            (folder.starts_with("app/") || folder.starts_with("fts/")) && std::ranges::count(folder, '/') <= 2;
        if (!is_part && folder != "db/" && folder != "srv/") return false;
        return base_name(path) == "index.cds" || !by_path_.contains(fmt::format("{}index.cds", folder_part(path)));
    }

    const Source* imported_by(const Source& importer, const std::string& written) const {
        if (!written.starts_with('.')) {
            const auto found = built_in_.find(importer.where.file);
            return found != built_in_.end() && written.starts_with(found->second->package) ? found->second : nullptr;
        }
        return source_at(path_from(folder_part(path_of(importer)), written));
    }

    const Source* source_at(const std::string& path) const {
        for (const std::string& candidate : {path, path + ".cds", path + ".csn", as_folder(path) + "index.cds"}) {
            if (const auto found = by_path_.find(candidate); found != by_path_.end()) return found->second;
        }
        return nullptr;
    }

    /// Depth first, with a stack of its own, since a chain of imports can be deeper than the call stack.
    CapModel load(const std::vector<const Source*>& roots, const std::vector<const Source*>& members) const {
        CapModel model;
        absl::flat_hash_set<std::string_view> seen;
        std::vector<std::pair<const Source*, std::size_t>> stack;
        const auto visit = [&](const Source* source) {
            if (seen.insert(source->package.empty() ? path_of(*source) : source->package).second)
                stack.emplace_back(source, 0);
        };
        for (const Source* root : roots) {
            for (visit(root); !stack.empty();) {
                const Source& source = *stack.back().first;
                const std::size_t next = stack.back().second++;
                if (next == source.imports.size()) {
                    if (source.is_damaged && !model.gap) model.gap = {source.where, "does not parse"};
                    model.sources.push_back(&source);
                    stack.pop_back();
                } else if (const Source* imported = imported_by(source, source.imports[next].text)) {
                    visit(imported);
                } else if (!model.gap) {
                    model.gap = {{source.where.file, source.imports[next].span},
                                 fmt::format("imports {}, which was not read", source.imports[next].text)};
                }
            }
        }
        for (const Source* member : members) {
            if (seen.contains(path_of(*member))) model.own_files.push_back(member->where.file);
        }
        return model;
    }

    void apply_settings(std::string_view home, CapModel& model) const {
        for (const UnfollowedSetting& setting : project_.all<UnfollowedSetting>()) {
            if (folder_part(project_.file(setting.where.file).path) != home) continue;
            model.gap = {setting.where, setting.reason};
            model.has_other_names |= setting.changes_names;
        }
    }

    const Project& project_;
    absl::flat_hash_map<std::string_view, const Source*> by_path_;
    /// By the file that imports it.
    absl::flat_hash_map<FileId, const Source*> built_in_;
    absl::flat_hash_set<std::string_view> homes_;
    /// By home.
    std::map<std::string_view, Build> builds_;
    std::map<std::string_view, std::vector<const Source*>> by_home_;
};

}  // namespace

std::optional<std::string_view> home_by_layer(std::string_view path) {
    // Both are prefixes of `path`, so the greater is the deeper folder.
    return std::max(above(path, "db"), above(path, "srv"));
}

std::vector<CapModel> cap_models(std::span<const Source> sources, const Project& project,
                                 const Containers& containers) {
    return CapProjects(sources, project).models(containers);
}

}  // namespace loadlint::cdl
