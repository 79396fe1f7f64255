#include <map>
#include <set>

#include <fmt/format.h>

#include "checks/changes/column_changes.h"
#include "checks/rule.h"
#include "model/change.h"
#include "model/hdi.h"
#include "model/hdi_migration.h"
#include "model/products.h"
#include "semantic/containers/containers.h"
#include "semantic/symbol_index.h"
#include "source/paths.h"
#include "source/text.h"

namespace loadlint::checks::data_losing_change {
namespace {

std::string_view path_of(const Symbol& table, const Project& project) {
    return project.file(table.where.file).path;
}

bool has_suffix(const Symbol& table, const Project& project, std::initializer_list<std::string_view> suffixes) {
    const std::string path = lower(path_of(table, project));
    return std::ranges::any_of(suffixes, [&](std::string_view suffix) { return path.ends_with(suffix); });
}

/// A deployment brings the stored table into line with its definition. It does not for a script's CREATE TABLE.
bool holds_deployed_data(const Symbol& table, const Project& project) {
    if (table.kind != SymbolKind::table || table.traits.is_temporary || table.is_remote || table.target ||
        !table.is_complete)
        return false;
    return traits_of(table.name.product).deploys_every_table ||
           has_suffix(table, project,
                      {".hdbtable", ".hdbdropcreatetable", ".hdbmigrationtable", ".hdbcds", ".hdbdd", ".cds"});
}

std::string_view container_folder_of(const Symbol& table, const Project& project) {
    const Container* container = project.symbols().containers().container_of(table.where.file);
    return container != nullptr ? std::string_view(container->folder) : "";
}

/// A step's statements, without comments, blanks and letter case.
std::string statements_of(const MigrationStep& step, std::string_view text) {
    const std::string_view rest = text.substr(std::min<std::size_t>(step.span.end, text.size()));
    std::string statements;
    for (const std::string_view line : split(rest.substr(0, rest.find("\n==")), '\n')) {
        for (const std::string_view word : words_of(line.substr(0, line.find("--")))) statements += upper(word);
    }
    return statements;
}

class Judge {
public:
    Judge(const Change& change, Report& report) : change_(change), report_(report) {
        for (const Symbol& symbol : change.before.symbols().all()) before_[symbol.name].push_back(&symbol);
        for (const Symbol& symbol : change.after.symbols().all()) after_[symbol.name].push_back(&symbol);
        for (const UnreadDefinitions& unread : change.after.all<UnreadDefinitions>()) unread_.insert(unread.where.file);
        for (const MigrationTable& table : change.before.all<MigrationTable>())
            old_migrations_[table.where.file] = &table;
        for (const MigrationTable& table : change.after.all<MigrationTable>()) migrations_[table.where.file] = &table;
    }

    void check(const Symbol& old) {
        if (!holds_deployed_data(old, change_.before)) return;
        const Symbol* now = successor_of(old);
        if (now == nullptr) return check_removal(old);
        if (!now->is_complete || !judged_.insert(now).second) return;
        if (migrations_.contains(now->where.file) && old_migrations_.contains(old.where.file))
            return check_migration(old, *now, *old_migrations_[old.where.file], *migrations_[now->where.file]);
        if (has_suffix(*now, change_.after, {".hdbdropcreatetable"})) {
            if (!have_same_columns(old, *now))
                add(*now,
                    {"", now->where, "is dropped and made anew when it changes, so the deployment fails if it has rows",
                     "empty it first, or make it an .hdbtable"});
            return;
        }
        for (const HarmfulChange& harm : harmful_changes(old, *now)) add(*now, harm);
    }

private:
    void add(const Symbol& table, const HarmfulChange& harm) {
        report_.add({.where = harm.where,
                     .object = table.name.name,
                     .message = fmt::format("{} {}", table.name.name, harm.what),
                     .help = harm.help,
                     .construct = harm.what,
                     .level = change_.is_hook ? Level::note : Level::warning});
    }

    /// How well a table of the same name fits as the old one's successor. The best comes last.
    enum class Kinship : std::uint8_t { none, other_container, same_container, same_columns, same_file };

    Kinship kinship_of(const Symbol& old, const Symbol& now) const {
        if (now.kind != SymbolKind::table || now.is_remote) return Kinship::none;
        if (path_of(now, change_.after) == path_of(old, change_.before)) return Kinship::same_file;
        if (container_folder_of(now, change_.after) != container_folder_of(old, change_.before))
            return Kinship::other_container;
        return have_same_columns(old, now) ? Kinship::same_columns : Kinship::same_container;
    }

    /// The table of that name in the same file, else in the same container, else in a file that is new.
    const Symbol* successor_of(const Symbol& old) {
        const Symbol* best = nullptr;
        Kinship closest = Kinship::none;
        for (const Symbol* now : after_[old.name]) {
            const Kinship kinship = kinship_of(old, *now);
            if (kinship <= closest) continue;
            closest = kinship;
            best = now;
        }
        if (closest != Kinship::other_container) return best;
        // Another container that always had a table of this name is no new home.
        const auto was_there = [&](const Symbol* other) {
            return path_of(*other, change_.before) == path_of(*best, change_.after);
        };
        return std::ranges::any_of(before_[old.name], was_there) ? nullptr : best;
    }

    void check_removal(const Symbol& old) {
        const std::optional<FileId> file = change_.successor_of(old.where.file);
        if (!file || unread_.contains(*file)) return;
        // A model that was not read in full may still generate it.
        const Container* container =
            change_.is_stand_in(*file) ? nullptr : change_.after.symbols().containers().container_of(*file);
        if (old.traits.is_implied && container != nullptr && unread_.contains(container->doubt_at.file)) return;
        // A copy in the export of a flow goes when the flow stops using the table.
        const ProductTraits product = traits_of(old.name.product);
        const std::string name = upper(base_name(path_of(old, change_.before)));
        if (product.exports_used_tables && !contains(name, upper(old.name.name))) return;

        const bool is_deleted = change_.is_stand_in(*file);
        const bool is_undeployed = is_deleted && product.needs_undeploy;
        add(old, {"",
                  {*file, is_deleted ? old.where.span : Span{}},
                  is_undeployed ? "is removed, and its data goes once the file is undeployed"
                                : "is removed, and its data with it",
                  "copy the data out first; a table under a new name starts empty"});
    }

    void check_migration(const Symbol& old, const Symbol& now, const MigrationTable& before,
                         const MigrationTable& after) {
        if (!before.steps.empty()) {
            const std::string old_text = change_.text_before(old.where.file);
            const std::string text = change_.text_after(now.where.file);
            for (const MigrationStep& step : after.steps) {
                const auto released = std::ranges::find(before.steps, step.number, &MigrationStep::number);
                if (released != before.steps.end() && statements_of(*released, old_text) != statements_of(step, text)) {
                    return add(now, {"",
                                     {now.where.file, step.span},
                                     fmt::format("has its migration {} edited, which no container that is past it runs "
                                                 "again, so the deployment fails there",
                                                 step.number),
                                     "restore the step, and put the change into a new one"});
                }
            }
        }
        // A new step says what becomes of the data, and so it is meant.
        const bool has_new_step = !after.steps.empty() && after.steps.back().number > before.version;
        if (!has_new_step && !have_same_columns(old, now)) {
            add(now,
                {"", after.where, "changes with no new migration step, so the deployment fails where the table exists",
                 fmt::format("raise the version to {0}, and add `== migration={0}` with the ALTER TABLE statements",
                             before.version + 1)});
        }
    }

    const Change& change_;
    Report& report_;
    std::map<ObjectName, std::vector<const Symbol*>> before_;
    std::map<ObjectName, std::vector<const Symbol*>> after_;
    std::set<FileId> unread_;
    std::map<FileId, const MigrationTable*> old_migrations_;
    std::map<FileId, const MigrationTable*> migrations_;
    std::set<const Symbol*> judged_;
};

void check(const Change& change, Report& report) {
    Judge judge(change, report);
    for (const Symbol& old : change.before.symbols().all()) judge.check(old);
}

}  // namespace

extern const Rule rule{.check_change = check};

}  // namespace loadlint::checks::data_losing_change
