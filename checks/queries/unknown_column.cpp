#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/catalogue/catalogue.h"
#include "analysis/catalogue/column_uses.h"
#include "analysis/loads_of_all_products.h"
#include "analysis/packing.h"
#include "checks/rule.h"
#include "source/text.h"

namespace loadlint::checks::unknown_column {
namespace {

using Answer = Catalogue::Answer;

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

void report_lacking(const Mention& mention, std::span<const Symbol* const> tables, Report& report) {
    std::vector<std::string> sources;
    std::vector<std::string_view> known;
    std::vector<Related> related;
    for (const Symbol* table : tables) {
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

class ColumnJudge {
public:
    ColumnJudge(const Project& project, Report& report) : catalogue_(project), report_(report) {}

    void check_statements(const PackedColumnUses& packed) {
        serialise::Reader rest = packing::unpack(packed.bytes, file_.names, file_.tables);
        // Where one table is outside the project, the column may be that one's.
        std::vector<CatalogueEntry> entries(file_.tables.size());
        bool knows_any = false;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const ColumnUses::Table& table = file_.tables[i];
            if (!catalogue_.may_define(file_.names[table.name])) continue;
            if (table.alternative != ColumnUses::no_table && entries[table.alternative].definitions.empty()) continue;
            const ObjectName name{packed.product, std::string(file_.names[table.owner]),
                                  std::string(file_.names[table.name])};
            entries[i] = catalogue_.entry(name, packed.file, table.may_be_type != 0);
            knows_any |= !entries[i].definitions.empty();
        }
        if (!knows_any) return;

        packing::take(rest, file_.uses);
        std::vector<const CatalogueEntry*> meant;
        for (const ColumnUses::Use& use : file_.uses) {
            if (entries[use.table].definitions.empty()) continue;
            meant.clear();
            for (ColumnUses::Index i = use.table; i != ColumnUses::no_table; i = file_.tables[i].alternative)
                meant.push_back(&entries[i]);
            const std::string_view column = file_.names[use.name];
            const Span span{use.begin, use.begin + use.quoting + static_cast<std::uint32_t>(column.size())};
            judge({column, {packed.file, span}, file_.names[use.title]}, meant,
                  packed.product == Product::datasphere && use.quoting == 0);
        }
    }

    void check_target(const LoadTarget& target, const Load& load) {
        const auto mention = [&](const ColumnName& column, std::string_view verb) {
            return Mention{column.name, {load.where.file, column.span}, load.name.name, verb};
        };
        if (target.definition) {
            for (const Mapping& mapping : target.mappings)
                judge(mention(mapping.target, "maps to"), *target.definition);
        } else if (!target.mappings.empty()) {
            const CatalogueEntry defined = catalogue_.entry(target.table.name, load.where.file);
            const CatalogueEntry* const meant[] = {&defined};
            for (const Mapping& mapping : target.mappings) judge(mention(mapping.target, "maps to"), meant, false);
        }
        if (!target.source) return;
        for (const Mapping& mapping : target.mappings) {
            for (const ColumnName& source : mapping.sources) judge(mention(source, "maps from"), *target.source);
        }
        for (const ColumnName& column : target.filtered_columns) judge(mention(column, "filters on"), *target.source);
    }

private:
    /// The column may come from any of `entries`.
    void judge(const Mention& mention, List<const CatalogueEntry*> entries, bool ignores_case) {
        const auto answer_of = [&](const CatalogueEntry* entry) {
            return catalogue_.has(*entry, mention.column, ignores_case);
        };
        if (std::ranges::find(entries, Answer::possible, answer_of) != entries.end()) return;
        std::vector<const Symbol*> tables;
        for (const CatalogueEntry* entry : entries) {
            const Answer answer = answer_of(entry);
            tables.push_back(entry->definitions.front());
            if (answer == Answer::lacking) continue;
            const std::string& name = tables.back()->name.name;
            return report_.not_checked(
                mention.where, std::string(mention.object),
                answer == Answer::altered
                    ? fmt::format(
                          "{} is changed by ALTER TABLE; add its present definition in place of those statements", name)
                    : fmt::format("the definitions of {} differ in their columns; give each system a `[[scope]]`",
                                  name));
        }
        report_lacking(mention, tables, report_);
    }

    void judge(const Mention& mention, const Symbol& table) {
        if (mention.column.empty() || !table.is_complete || catalogue_.has(table, mention.column)) return;
        const Symbol* const tables[] = {&table};
        report_lacking(mention, tables, report_);
    }

    const Catalogue catalogue_;
    Report& report_;
    /// The file at hand.
    ColumnUses file_;
};

void check(const Project& project, Report& report) {
    ColumnJudge judge(project, report);
    for (const PackedColumnUses& packed : project.all<PackedColumnUses>()) judge.check_statements(packed);
    for (const UnselectedColumn& column : project.all<UnselectedColumn>()) {
        const std::vector<std::string_view> known(column.columns.begin(), column.columns.end());
        report.add(finding_for({column.name, column.where, column.object}, {&column.source, 1}, known));
    }
    for (const Load& load : project.analysis<LoadsOfAllProducts>().all) {
        for (const LoadTarget& target : load.targets) judge.check_target(target, load);
    }
}

}  // namespace

extern const Rule rule{.level = Level::error, .collectors = {collect_column_uses}, .check_project = check};

}  // namespace loadlint::checks::unknown_column
