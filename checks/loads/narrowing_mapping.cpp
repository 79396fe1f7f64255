#include <fmt/format.h>

#include <map>
#include <unordered_set>

#include "analysis/loads/loads.h"
#include "analysis/loads/target_columns.h"
#include "checks/rule.h"
#include "semantic/name_index.h"
#include "semantic/symbol_index.h"

namespace loadlint::checks::narrowing_mapping {
namespace {

using enum TypeFamily;

std::string spelt(const DataType& type) {
    const auto sized = [&](std::string_view name) {
        return type.size ? fmt::format("{}({})", name, *type.size) : fmt::format("{} of any length", name);
    };
    switch (type.family) {
        case text: return sized("string");
        case binary: return sized("binary");
        case integer: return type.size ? fmt::format("integer of {} digits", *type.size) : "integer";
        case decimal: return type.size ? fmt::format("decimal({},{})", *type.size, type.scale.value_or(0)) : "decimal";
        case floating: return "floating point";
        case boolean: return "boolean";
        case date: return "date";
        case TypeFamily::time: return "time";
        default: return "timestamp";
    }
}

bool is_number(const DataType& type) {
    return type.family == integer || type.family == decimal || type.family == floating;
}

bool is_moment(const DataType& type) {
    return type.family == date || type.family == TypeFamily::time || type.family == timestamp;
}

/// The fewest characters that the longest value needs, if the type says.
std::optional<std::uint32_t> characters_of(const DataType& type) {
    // What a column is given when nobody states a length, as in an uploaded file.
    constexpr std::uint32_t unstated_length = 5000;
    if (type.family == date) return 8;
    if (type.family == TypeFamily::time) return 6;
    if (type.family == timestamp) return 14;
    return type.size == unstated_length || type.family == floating ? std::nullopt : type.size;
}

std::string_view loss_between_numbers(const DataType& from, const DataType& to) {
    if (to.family == floating || (to.family == decimal && !to.size)) return {};
    // The values of a floating type do not say how many digits they use.
    if (from.family == floating || !from.size) {
        return to.family == integer && from.family != integer ? "the digits after the point are lost" : "";
    }
    const std::int64_t from_scale = from.scale.value_or(0);
    const std::int64_t to_scale = to.scale.value_or(0);
    if (to.size && *from.size - from_scale > *to.size - to_scale) return "large values do not fit";
    return from_scale > to_scale ? "digits after the point are lost" : "";
}

/// Empty if every value fits, or if the types do not say.
std::string_view loss_between(const DataType& from, const DataType& to) {
    if (from == to) return {};
    if (is_number(from) && is_number(to)) return loss_between_numbers(from, to);
    if (to.family == text || (to.family == binary && from.family == binary)) {
        return to.size && characters_of(from) > to.size ? "long values do not fit" : "";
    }
    if (from.family == timestamp && to.family == date) return "the time of day is lost";
    if (from.family == timestamp && to.family == TypeFamily::time) return "the date is lost";
    // SAP systems keep dates and times as digits, and flows convert them, so a string or a number may become one.
    if (from.family == text && is_number(to) && characters_of(from)) return "a value that is no number fails the run";
    const bool is_other_moment = is_moment(from) && is_moment(to) && !(from.family == date && to.family == timestamp);
    return is_other_moment || (is_moment(from) && (is_number(to) || to.family == boolean)) ? "no value fits" : "";
}

class TargetCheck {
public:
    TargetCheck(const Load& load, const LoadTarget& target, const Project& project, Report& report)
        : load_(load), target_(target), project_(project), report_(report) {}

    void check(const Symbol& source, const Symbol& written) {
        const auto column_of = [&](const Symbol& table, std::string_view name) {
            return names_.find<Column>(table.columns, name, &Column::name);
        };
        std::unordered_set<std::string_view> mapped;
        for (const Mapping& mapping : target_.mappings) {
            if (target_.maps_by_name) mapped.insert(mapping.target.name);
            if (!mapping.is_plain_copy || mapping.sources.size() != 1) continue;
            const Column* from = column_of(source, mapping.sources[0].name);
            const Column* to = column_of(written, mapping.target.name);
            if (from != nullptr && to != nullptr) compare(*from, source, *to, written, mapping.target.span);
        }
        if (!target_.maps_by_name) return;
        const bool is_in_load = written.where.file == load_.where.file;
        for (const Column& from : source.columns) {
            const Column* to = mapped.contains(from.name) ? nullptr : column_of(written, from.name);
            if (to != nullptr) compare(from, source, *to, written, is_in_load ? to->span : target_.table.where.span);
        }
    }

private:
    /// A load's copy of a source column may be older than its table.
    const DataType& current_type(const Column& from, const Symbol& source) {
        const auto position = static_cast<std::uint32_t>(&from - source.columns.data());
        const auto origin = std::ranges::lower_bound(source.borrowed, position, {}, &BorrowedColumns::position);
        if (origin == source.borrowed.end() || origin->position != position) return from.type;
        const auto [table, is_new] = tables_.try_emplace(origin->source);
        if (is_new) table->second = project_.symbols().relation({origin->source, load_.where}).symbol;
        const Column* now = table->second != nullptr
                                ? names_.find<Column>(table->second->columns, origin->column, &Column::name)
                                : nullptr;
        return now != nullptr && now->type.family != unknown ? now->type : from.type;
    }

    void compare(const Column& from, const Symbol& source, const Column& to, const Symbol& written, Span span) {
        const DataType& type = current_type(from, source);
        const std::string_view loss = loss_between(type, to.type);
        if (loss.empty() || !reported_.insert(to.name).second) return;
        const std::string column = fmt::format("{}.{}", target_.table.name.name, to.name);
        Finding finding{
            .where = {load_.where.file, span},
            .object = load_.name.name,
            .message = fmt::format("{} copies {}, {}, into {}, {}, so {}", load_.name.name, from.name, spelt(type),
                                   column, spelt(to.type), loss),
            .help = fmt::format("make {} {}, or convert the value on purpose before it is mapped", column, spelt(type)),
            .construct = column,
            .related = {{{source.where.file, from.span}, "the source column"}},
        };
        const Location declared{written.where.file, to.span};
        if (declared != finding.where) finding.related.push_back({declared, "the target column"});
        report_.add(std::move(finding));
    }

    const Load& load_;
    const LoadTarget& target_;
    const Project& project_;
    Report& report_;
    NameIndex names_;
    std::map<ObjectName, const Symbol*> tables_;
    std::unordered_set<std::string_view> reported_;
};

void check(const Project& project, Report& report) {
    for (const Load& load : project.analysis<Loads>().all) {
        for (const LoadTarget& target : load.targets) {
            if (target.mode == WriteMode::remove || (target.mappings.empty() && !target.maps_by_name)) continue;
            if (target.behaviour.has_untyped_source) continue;
            const std::vector<const Symbol*> definitions = definitions_of(target, project);
            if (!target.source || definitions.empty()) {
                report.not_checked(
                    target.table.where, load.name.name,
                    target.source ? fmt::format("the columns of {} are not known; export it", target.table.name.name)
                                  : "the export does not give the types of the source's columns");
                continue;
            }
            TargetCheck target_check(load, target, project, report);
            for (const Symbol* written : definitions) target_check.check(*target.source, *written);
        }
    }
}

}  // namespace

extern const Rule rule{.level = Level::warning, .check_project = check};

}  // namespace loadlint::checks::narrowing_mapping
