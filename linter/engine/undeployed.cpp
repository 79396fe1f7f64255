#include "engine/undeployed.h"

#include <algorithm>
#include <string_view>

#include "semantic/cdl/models.h"
#include "semantic/containers/artefacts.h"
#include "semantic/containers/containers.h"
#include "source/paths.h"

namespace loadlint {
namespace {

/// Empty if the file may be deployed.
std::string_view why_undeployed(FileId file, const SymbolIndex& symbols) {
    const Project& project = symbols.definitions();
    // An editor's new buffer is not in the index yet.
    if (index_of(file) >= project.files().size()) return {};
    const std::string_view path = project.file(file).path;
    if (is_model_source(path))
        return project.analysis<cdl::Models>().is_unbuilt(file) ? "no file of the CAP model imports this one" : "";
    if (!written_suffix(path).starts_with("hdb")) return {};
    if (symbols.containers().is_ignored(file)) return ".hdiignore keeps this file from being deployed";
    return symbols.containers().lies_beside_sources(file) ? "only the files below src/ and cfg/ are deployed" : "";
}

/// What such a rule reports may be the very fact that a file is no longer deployed.
bool judges_changes(std::string_view rule, const RuleSet& rules) {
    return std::ranges::any_of(rules.active(), [&](const RuleSet::Active& each) {
        return each.entry->name == rule && each.entry->rule->check_change != nullptr;
    });
}

}  // namespace

void excuse_undeployed(const Workspace& workspace, Results& results) {
    for (Finding& finding : results.findings) {
        if (finding.level == Level::note) continue;
        const std::string_view reason = why_undeployed(finding.where.file, workspace.symbols());
        if (reason.empty() || judges_changes(finding.rule, workspace.rules())) continue;
        finding.level = Level::note;
        finding.help = reason;
    }
}

}  // namespace loadlint
