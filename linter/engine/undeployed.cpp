#include "engine/undeployed.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

#include "analysis/name_words.h"
#include "semantic/cdl/models.h"
#include "semantic/containers/artefacts.h"
#include "semantic/containers/containers.h"
#include "source/paths.h"
#include "source/text.h"

namespace loadlint {
namespace {

bool is_build_output(std::string_view path) {
    constexpr std::string_view folders[] = {"bin/Debug/", "bin/Release/", "obj/Debug/", "obj/Release/",
                                            "target/classes/"};
    return std::ranges::any_of(folders, [&](std::string_view folder) { return passes_through(path, folder); });
}

/// As file managers, editors and people name a duplicate or a scratch file: `orders - Kopie (2).sql`, `Script-1.sql`.
bool is_spare_script(std::string_view path) {
    if (suffix_of(path) != "sql") return false;
    const std::string_view stem = stem_of(path);
    const std::string words = upper(stem.substr(0, stem.find_last_not_of(" ()-_0123456789") + 1));
    const auto after_last = [&](const char* separators) {
        const std::size_t at = words.find_last_of(separators);
        return at == std::string::npos ? std::string_view{} : std::string_view(words).substr(at + 1);
    };
    const bool is_numbered = words.size() < stem.size();
    return is_one_of(after_last(" "), {"COPY", "COPIA", "COPIE", "KOPIE"}) || after_last(" -_.") == "BAK" ||
           stem.ends_with(" Session") || stem.ends_with(".session") ||
           (is_numbered && (stem.starts_with("Script-") ? words == "SCRIPT" : is_one_of(words, {"NEW", "SQLQUERY"}))) ||
           is_one_of(words, {"SCRATCH", "UNTITLED", "CONSOLE", "SQL CONSOLE", "TEMP", "TMP", "PRUEBA", "PRUEBAS",
                             "RASCUNHO", "TESTE", "TESTES"});
}

/// `orders_old.sql` beside `orders.sql`.
bool is_superseded(std::string_view path, const Project& project) {
    const std::size_t end = path.find('.', folder_part(path).size());
    const std::size_t start = path.find_last_of("_- ", end);
    if (end == std::string_view::npos || start == std::string_view::npos || written_suffix(path).starts_with("hdb") ||
        !is_one_of(upper(path.substr(start + 1, end - start - 1)), {"OLD", "BAK", "BKP", "BACKUP"}))
        return false;
    const std::string successor = std::string(path.substr(0, start)).append(path.substr(end));
    return std::ranges::count(project.files(), successor, &ProjectFile::path) > 0;
}

bool is_in_discarded_folder(std::string_view path) {
    return name_has_part(folder_part(path), {"OBSOLET", "DEPRECATED", "DISCARDED", "DESCARTAD", "VERALTET"});
}

/// Empty if the file may be deployed.
std::string_view why_undeployed(FileId file, const SymbolIndex& symbols) {
    const Project& project = symbols.definitions();
    // An editor's new buffer is not in the index yet.
    if (index_of(file) >= project.files().size()) return {};
    const std::string_view path = project.file(file).path;
    if (is_build_output(path)) return "a build has put this file here; mend its source";
    const Container* module = symbols.containers().module_of(file);
    if (passes_through(path, "__MACOSX/") || (module == nullptr && base_name(path).starts_with("._")))
        return "macOS keeps another file's attributes in this one; delete it";
    if (module == nullptr && is_in_discarded_folder(path)) return "by its folder, this file is no longer in use";
    if (module == nullptr && passes_through(path, "templates/")) return "by its folder, this file is a template";
    if (is_spare_script(path) || is_superseded(path, project))
        return "by its name, this is a spare copy or a scratch file";
    if (is_model_source(path))
        return project.analysis<cdl::Models>().is_unbuilt(file) ? "no file of the CAP model imports this one" : "";
    if (!written_suffix(path).starts_with("hdb")) return {};
    if (symbols.containers().is_ignored(file)) return ".hdiignore keeps this file from being deployed";
    return symbols.containers().lies_beside_sources(file) ? "only the files below src/ and cfg/ are deployed" : "";
}

bool is_written_by_cap(std::string_view path) {
    return is_compiled_from_model(path) || passes_through(path, "gen/db/");
}

/// A `src/` may get its `.hdiconfig` from a build, and XS classic, which needs no module, puts `::` in every name.
bool lies_outside_modules(const Finding& finding, const Workspace& workspace) {
    const std::string_view path = workspace.file(finding.where.file).path;
    return !workspace.symbols().containers().all().empty() && written_suffix(path).starts_with("hdb") &&
           !passes_through(path, "src/") && !passes_through(path, "cfg/") && !contains(finding.object, "::");
}

/// The rule and construct of each error in a file that CAP's build did not write.
using SourceErrors = std::set<std::pair<std::string_view, std::string_view>>;

SourceErrors source_errors_in(const Results& results, const Workspace& workspace) {
    SourceErrors errors;
    for (const Finding& finding : results.findings) {
        if (finding.level == Level::error && !is_written_by_cap(workspace.file(finding.where.file).path))
            errors.emplace(finding.rule, finding.construct);
    }
    return errors;
}

/// Empty if the finding keeps its level.
std::string_view excuse_for(const Finding& finding, const Workspace& workspace, const SourceErrors& source_errors) {
    const std::string_view path = workspace.file(finding.where.file).path;
    // An error in generated code still stops the deployment, so it must be reported somewhere.
    const bool is_warning = finding.level == Level::warning;
    if (is_warning && passes_through(path, ".dwfgenerated/")) return "the Data Warehousing Foundation writes this file";
    if (is_warning && lies_outside_modules(finding, workspace)) return "this artefact lies in no module of the project";
    if (is_written_by_cap(path) && (is_warning || source_errors.contains({finding.rule, finding.construct})))
        return "CAP's build writes this file; mend its source";
    return why_undeployed(finding.where.file, workspace.symbols());
}

/// What such a rule reports may be the very fact that a file is no longer deployed.
bool judges_changes(std::string_view rule, const RuleSet& rules) {
    return std::ranges::any_of(rules.active(), [&](const RuleSet::Active& each) {
        return each.entry->name == rule && each.entry->rule->check_change != nullptr;
    });
}

}  // namespace

void excuse_undeployed(const Workspace& workspace, Results& results) {
    const SourceErrors source_errors = source_errors_in(results, workspace);
    for (Finding& finding : results.findings) {
        if (finding.level == Level::note) continue;
        // One fresh build mends them all.
        if (is_written_by_cap(workspace.file(finding.where.file).path))
            finding.cause = cause_of({"generated", finding.rule});
        const std::string_view reason = excuse_for(finding, workspace, source_errors);
        if (reason.empty() || judges_changes(finding.rule, workspace.rules())) continue;
        finding.level = Level::note;
        finding.help = reason;
    }
}

}  // namespace loadlint
