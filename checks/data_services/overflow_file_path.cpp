#include <fmt/format.h>

#include <map>
#include <set>

#include "analysis/reruns/job_runs.h"
#include "checks/rule.h"
#include "source/text.h"

namespace loadlint::checks::overflow_file_path {
namespace {

std::string_view file_of(const ds::TargetOptions& target) {
    const std::string_view name = target.overflow_file;
    return name.size() >= 2 && contains("'\"", name.substr(0, 1)) && name.back() == name[0]
               ? name.substr(1, name.size() - 2)
               : name;
}

bool is_on_windows(std::string_view path) {
    return path.starts_with("\\\\") ||
           (path.size() > 2 && is_letter(path[0]) && path[1] == ':' && contains("/\\", path.substr(2, 1)));
}

/// A name that starts with a variable or a substitution parameter may well be a full path.
bool is_relative(std::string_view path) {
    return path.empty() || !(is_on_windows(path) || contains("/\\$[{%", path.substr(0, 1)));
}

/// Equal for two names of one file. Empty if a variable, which can change between two loads, is part of the name.
std::string identity_of(std::string_view path) {
    for (std::size_t at = path.find('$'); at != std::string_view::npos; at = path.find('$', at + 2)) {
        const bool starts_word = at == 0 || !is_alphanumeric(path[at - 1]);
        if (starts_word && !path.substr(at).starts_with("$$")) return {};
    }
    std::string identity = is_on_windows(path) ? upper(path) : std::string(path);
    std::ranges::replace(identity, '\\', '/');
    return identity;
}

Finding finding_for(const reruns::FlowRun& run, const ds::TargetOptions& target, const std::string& fault) {
    return {
        .where = {run.flow->where.file, target.overflow_span},
        .object = run.flow->name.name,
        .message = fmt::format("{} writes the rows that {} rejects to {}", run.path, target.table.name.name, fault),
        .help = "give each target an overflow file of its own, with a full path",
        .construct = target.table.name.qualified(),
    };
}

void check(const Project& project, Report& report) {
    std::set<const ds::TargetOptions*> told;
    // The first target that uses a file, by its job (or its data flow if it has none) and the file's identity.
    std::map<std::pair<const void*, std::string>, std::pair<const ds::DataFlow*, const ds::TargetOptions*>> users;
    for (const reruns::FlowRun& run : project.analysis<reruns::JobRuns>().all) {
        for (const ds::TargetOptions& target : run.flow->targets) {
            if (!target.is_known && told.insert(&target).second) {
                report.not_checked(target.table.where, run.flow->name.name, std::string(ds::unknown_configuration));
            }
            if (!target.is_known || !target.uses_overflow_file) continue;
            const std::string_view path = file_of(target);
            if (is_relative(path)) {
                if (!told.insert(&target).second) continue;
                report.add(finding_for(run, target,
                                       path.empty()
                                           ? "an overflow file without a name"
                                           : fmt::format("the overflow file {}, which is no full path", path)));
            } else if (const std::string identity = identity_of(path); !identity.empty()) {
                const void* job = run.root != nullptr ? static_cast<const void*>(run.root) : run.flow;
                const auto [flow, first] = users.try_emplace({job, identity}, run.flow, &target).first->second;
                if (first == &target || !told.insert(&target).second) continue;
                Finding finding = finding_for(run, target,
                                              fmt::format("{}, which overwrites those of {} in {}", path,
                                                          first->table.name.name, flow->spelling));
                finding.related.push_back({{flow->where.file, first->overflow_span}, "the same file"});
                report.add(std::move(finding));
            }
        }
    }
}

}  // namespace

extern const Rule rule{
    .collectors = {reruns::collect_job_code}, .check_project = check, .needs = {Input::loader_options}};

}  // namespace loadlint::checks::overflow_file_path
