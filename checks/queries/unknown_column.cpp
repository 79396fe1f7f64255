#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/catalogue/catalogue.h"
#include "analysis/catalogue/column_uses.h"
#include "analysis/loads_of_all_products.h"
#include "checks/rule.h"
#include "source/text.h"

namespace loadlint::checks::unknown_column {
namespace {

using Answer = CatalogueEntry::Answer;

/// A column's name where an object mentions it.
struct Mention {
    std::string_view column;
    Location where;
    std::string_view object;
    /// "names", "maps to"...
    std::string_view verb = "names";
};

std::string help_for(std::string_view column, std::span<const std::string_view> known) {
    const auto same =
        std::ranges::find_if(known, [&](std::string_view name) { return equals_ignoring_case(name, column); });
    if (same != known.end()) return fmt::format("did you mean \"{}\"? A name in quotes keeps its letter case", *same);
    if (const auto nearest = nearest_name(column, known)) return fmt::format("did you mean {}?", *nearest);
    const std::vector<std::string> names(known.begin(), known.end());
    return fmt::format("correct the name or add the column; the definition has {}", listed(names));
}

Finding finding_for(const Mention& mention, std::span<const std::string> sources,
                    std::span<const std::string_view> known) {
    return {
        .where = mention.where,
        .object = std::string(mention.object),
        .message = fmt::format("{} {} the column {}, which {} {} not have", mention.object, mention.verb,
                               mention.column, listed(sources), sources.size() == 1 ? "does" : "do"),
        .help = help_for(mention.column, known),
        .construct = fmt::format("{} {}", mention.column, sources.front()),
    };
}

void report_lacking(const Mention& mention, std::span<const Table* const> tables, Report& report) {
    std::vector<std::string> sources;
    std::vector<std::string_view> known;
    std::vector<Related> related;
    for (const Table* table : tables) {
        const std::string name = table->name.name.empty() ? "its source" : table->name.name;
        if (std::ranges::find(sources, name) != sources.end()) continue;
        sources.push_back(name);
        const std::set<std::string_view> earlier(known.begin(), known.end());
        for (const Column& column : table->columns) {
            if (!earlier.contains(column.name)) known.push_back(column.name);
        }
        if (!table->where.span.empty()) related.push_back({table->where, fmt::format("the definition of {}", name)});
    }
    Finding finding = finding_for(mention, sources, known);
    finding.related = std::move(related);
    report.add(std::move(finding));
}

/// The column may come from any of `entries`.
void judge(const Mention& mention, std::span<const CatalogueEntry> entries, bool ignores_case, Report& report) {
    const auto answer_of = [&](const CatalogueEntry& entry) { return entry.has(mention.column, ignores_case); };
    if (std::ranges::find(entries, Answer::possible, answer_of) != entries.end()) return;
    std::vector<const Table*> tables;
    for (const CatalogueEntry& entry : entries) {
        const Answer answer = answer_of(entry);
        tables.push_back(&entry.definition());
        if (answer == Answer::lacking) continue;
        return report.not_checked(
            mention.where, std::string(mention.object),
            answer == Answer::altered
                ? fmt::format("{} is changed by ALTER TABLE; add its present definition in place of those statements",
                              entry.definition().name.name)
                : fmt::format("the definitions of {} differ in their columns; give each system a `[[scope]]`",
                              entry.definition().name.name));
    }
    report_lacking(mention, tables, report);
}

void check_statements(const PackedColumnUses& packed, const Project& project, Report& report) {
    const ColumnUses file = packed.unpack();
    std::vector<CatalogueEntry> entries;
    entries.reserve(file.tables.size());
    ObjectName name{file.product};
    for (const ColumnUses::Table& table : file.tables) {
        name.owner = file.names[table.owner];
        name.name = file.names[table.name];
        entries.emplace_back(project, name, packed.file, table.may_be_type);
    }

    auto owner = file.owners.begin();
    for (std::size_t i = 0; i < file.uses.size(); ++i) {
        const ColumnUses::Use& use = file.uses[i];
        while (owner + 1 != file.owners.end() && owner[1].first_use <= i) ++owner;
        if (!entries[use.table].is_known()) continue;
        std::size_t count = 1;
        while (file.tables[use.table + count - 1].has_alternative) ++count;
        const std::string_view column = file.names[use.name];
        const bool ignores_case = file.product == Product::datasphere && use.size == column.size();
        judge({column, {packed.file, {use.begin, use.begin + use.size}}, file.names[owner->title]},
              std::span(entries).subspan(use.table, count), ignores_case, report);
    }
}

void check_against(const Mention& mention, const Table& table, Report& report) {
    if (mention.column.empty() || !table.is_complete || table.column(mention.column) != nullptr) return;
    const Table* const tables[] = {&table};
    report_lacking(mention, tables, report);
}

void check_target(const LoadTarget& target, const Load& load, const Project& project, Report& report) {
    const auto mention = [&](const ColumnName& column, std::string_view verb) {
        return Mention{column.name, {load.where.file, column.span}, load.name.name, verb};
    };
    const CatalogueEntry defined(project, target.table.name, load.where.file);
    for (const Mapping& mapping : target.mappings) {
        if (target.definition) {
            check_against(mention(mapping.target, "maps to"), *target.definition, report);
        } else {
            judge(mention(mapping.target, "maps to"), {&defined, 1}, false, report);
        }
    }
    if (!target.source) return;
    for (const Mapping& mapping : target.mappings) {
        for (const ColumnName& source : mapping.sources)
            check_against(mention(source, "maps from"), *target.source, report);
    }
    for (const ColumnName& column : target.filtered_columns)
        check_against(mention(column, "filters on"), *target.source, report);
}

void check(const Project& project, Report& report) {
    for (const PackedColumnUses& packed : project.all<PackedColumnUses>()) check_statements(packed, project, report);
    for (const UnselectedColumn& column : project.all<UnselectedColumn>()) {
        const std::vector<std::string_view> known(column.columns.begin(), column.columns.end());
        report.add(finding_for({column.name, column.where, column.object}, {&column.source, 1}, known));
    }
    for (const Load& load : project.analysis<LoadsOfAllProducts>().all) {
        for (const LoadTarget& target : load.targets) check_target(target, load, project, report);
    }
}

}  // namespace

extern const Rule rule{.level = Level::error, .collectors = {collect_column_uses}, .check_project = check};

}  // namespace loadlint::checks::unknown_column
