#include "engine/neighbours.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/doubtful_script.h"
#include "readers/sqlscript/other_database.h"
#include "source/errors.h"
#include "source/paths.h"

namespace loadlint {
namespace {

std::optional<DoubtfulScript> doubt_about(const WorkspaceFile& file) {
    return file.result.facts.only<DoubtfulScript>();
}

bool is_script_without_target(FileId id, const Workspace& workspace) {
    const WorkspaceFile& file = workspace.file(id);
    return file.result.kind == "hana-sql" && suffix_of(file.path) == "sql" &&
           workspace.settings_of(file.scope).hana_target == HanaTarget::unset;
}

/// The files of SQL in some part of the project.
struct Scripts {
    std::size_t foreign = 0;
    std::vector<FileId> others;
};

/// Lets the scripts that show their database speak for those that do not.
class Neighbours {
public:
    explicit Neighbours(const Workspace& workspace) : workspace_(workspace) {
        const std::vector<WorkspaceFile>& files = workspace.files();
        // A slip that so many scripts share, with nothing of HANA's in them, is their dialect.
        constexpr std::ptrdiff_t many = 3;
        const bool is_dialect = std::ranges::count_if(files, has_foreign_form) >= many;
        for (std::size_t i = 0; i < files.size(); ++i) {
            const WorkspaceFile& file = files[i];
            const DoubtfulScript doubt = doubt_about(file).value_or(DoubtfulScript{});
            const bool is_foreign = file.result.unread.ends_with(other_database_reason) || doubt.repeats_foreign_form ||
                                    (is_dialect && doubt.has_foreign_form);
            if (file.is_deleted) continue;
            if (is_foreign || file.result.kind == "hana-sql") {
                add(FileId{static_cast<std::uint32_t>(i)}, is_foreign);
            } else if (!file.result.kind.empty() && !file.result.kind.starts_with("catalogue")) {
                has_other_sap_files_ = true;
                has_cap_model_ = has_cap_model_ || file.result.kind == "cap-cds";
            }
        }
    }

    /// Whether the script may be another database's.
    bool cast_doubt_on(FileId id) {
        if (const std::optional<DoubtfulScript> doubt = doubt_about(workspace_.file(id)))
            return !speak_for_hana(id, *doubt);
        return !workspace_.file(id).result.facts.has<PortedScript>() && !speak_for_hana(id, {}) && !has_sign(id);
    }

private:
    bool speak_for_hana(FileId file, const DoubtfulScript& script) {
        std::string_view folder = folder_part(workspace_.file(file).path);
        if (script.has_foreign_form) {
            // Whoever checks nothing but such scripts means them for HANA.
            const std::size_t own_vote = script.repeats_foreign_form ? 1 : 0;
            if (!has_other_sap_files_ && below_[{}].foreign == own_vote && !have_signs(below_[{}], 1)) return true;
            // Simple scripts pass for any database's, so a small share of foreign ones says much.
            return have_signs(within_[folder], 3 * within_[folder].foreign + 1);
        }
        // CAP also runs on SQLite and PostgreSQL, and deploys no script to HANA.
        if (has_cap_model_ && !have_signs(within_[folder], 1)) return false;
        if (below_[{}].foreign == 0) return true;
        while (below_[folder].foreign == 0 && !have_signs(below_[folder], 1)) folder = parent_folder(folder);
        return have_signs(below_[folder], below_[folder].foreign);
    }

    void add(FileId file, bool is_foreign) {
        const auto add_to = [&](Scripts& scripts) {
            if (is_foreign) ++scripts.foreign;
            if (!is_foreign) scripts.others.push_back(file);
        };
        std::string_view folder = folder_part(workspace_.file(file).path);
        add_to(within_[folder]);
        for (; !folder.empty(); folder = parent_folder(folder)) add_to(below_[folder]);
        add_to(below_[folder]);
    }

    /// Whether `wanted` of them show that they are HANA's. Each must be read again, so the search ends early.
    bool have_signs(const Scripts& scripts, std::size_t wanted) {
        constexpr std::size_t most_without = 100;
        std::size_t with = 0;
        std::size_t without = 0;
        if (scripts.others.size() < wanted) return false;
        for (const FileId file : scripts.others) {
            if (with == wanted || without == most_without) break;
            ++(has_sign(file) ? with : without);
        }
        return with == wanted;
    }

    bool has_sign(FileId id) {
        const WorkspaceFile& file = workspace_.file(id);
        if (suffix_of(file.path) != "sql") return true;
        const auto [known, is_new] = signs_.try_emplace(id);
        try {
            if (is_new) known->second = !doubt_about(file) && sqlscript::shows_hana(file.path, workspace_.text_of(id));
        } catch (const ReadError&) {
            return false;
        }
        return known->second;
    }

    const Workspace& workspace_;
    /// By folder: its own files, and those together with its subfolders'.
    std::unordered_map<std::string_view, Scripts> within_;
    std::unordered_map<std::string_view, Scripts> below_;
    std::unordered_map<FileId, bool> signs_;
    bool has_other_sap_files_ = false;
    bool has_cap_model_ = false;
};

}  // namespace

bool has_foreign_form(const WorkspaceFile& file) {
    return doubt_about(file).value_or(DoubtfulScript{}).has_foreign_form;
}

void heed_neighbours(const Workspace& workspace, Results& results) {
    std::optional<Neighbours> neighbours;
    std::unordered_map<FileId, bool> is_excused;
    for (Finding& finding : results.findings) {
        const FileId file = finding.where.file;
        if (finding.level == Level::note || !is_script_without_target(file, workspace)) continue;
        if (!neighbours) neighbours.emplace(workspace);
        const auto [known, is_new] = is_excused.try_emplace(file);
        if (is_new) known->second = neighbours->cast_doubt_on(file);
        if (!known->second) continue;
        finding.level = Level::note;
        finding.help =
            "this script may be another database's, since neither it nor those beside it show that they are HANA's; if "
            "it is for HANA, set `hana-target` in loadlint.toml";
        finding.fix.reset();
    }
}

}  // namespace loadlint
