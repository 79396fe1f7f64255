#include "checks/changes/column_changes.h"

#include <map>

#include <fmt/format.h>

#include "source/text.h"

namespace loadlint::checks {
namespace {

/// Whether every value of `before` is one of `after`, as far as both are known.
bool holds_all_values(const DataType& after, const DataType& before) {
    if (before.family == TypeFamily::unknown || after.family == TypeFamily::unknown) return true;
    const auto is_exact = [](const DataType& type) {
        return type.family == TypeFamily::integer || type.family == TypeFamily::decimal;
    };
    if (is_exact(before) && is_exact(after)) {
        // A DECIMAL without a precision has 34 digits and a floating point.
        if (!after.size) return after.family == TypeFamily::decimal && after.name != SqlType::smalldecimal;
        if (!before.size || (after.family == TypeFamily::integer && before.family == TypeFamily::decimal &&
                             *before.size >= *after.size))
            return false;
        const auto scale = [](const DataType& type) { return static_cast<std::int64_t>(type.scale.value_or(0)); };
        return scale(after) >= scale(before) && *after.size - scale(after) >= *before.size - scale(before);
    }
    if (before.family == TypeFamily::date && after.family == TypeFamily::timestamp) return true;
    if (before.family != after.family) return false;
    if (before.is_large_object()) return after.is_large_object();
    if (before.size && after.size) return *after.size >= *before.size;
    return !(before.name == SqlType::timestamp && after.name == SqlType::seconddate) &&
           !(before.name == SqlType::double_precision && after.name == SqlType::real);
}

std::string outcome_of_retyping(const DataType& before, const DataType& after) {
    const bool loses_places = after.family == TypeFamily::integer ? before.scale > 0U : before.scale > after.scale;
    const bool is_finer = loses_places || before.family == TypeFamily::floating;
    const bool cuts = (after.is_numeric() && is_finer) ||
                      (before.family == TypeFamily::timestamp && after.family >= TypeFamily::date);
    return cuts ? "so stored values can be cut without an error"
                : "so the deployment fails if a stored value does not fit";
}

std::vector<std::string> key_of(const Symbol& table) {
    std::vector<std::string> key;
    for (const Column& column : table.columns) {
        if (column.is_key) key.push_back(column.name);
    }
    std::ranges::sort(key);
    return key;
}

std::map<std::string_view, const Column*> columns_by_name(const Symbol& table) {
    std::map<std::string_view, const Column*> columns;
    for (const Column& column : table.columns) columns.emplace(column.name, &column);
    return columns;
}

}  // namespace

bool have_same_columns(const Symbol& before, const Symbol& after) {
    const auto traits_of = [](const Column& column) {
        return std::tie(column.name, column.type, column.is_key, column.is_not_null, column.has_default);
    };
    return std::ranges::equal(before.columns, after.columns, {}, traits_of, traits_of);
}

std::vector<HarmfulChange> harmful_changes(const Symbol& before, const Symbol& after) {
    std::vector<HarmfulChange> changes;
    const auto old_columns = columns_by_name(before);
    const auto new_columns = columns_by_name(after);
    std::vector<const Column*> successors;
    for (std::size_t i = 0; i < before.columns.size(); ++i) {
        const Column& old = before.columns[i];
        const auto found = new_columns.find(old.name);
        if (found == new_columns.end()) {
            const Column* in_its_place =
                after.columns.empty() ? nullptr : &after.columns[std::min(i, after.columns.size() - 1)];
            const bool is_renamed = in_its_place != nullptr && !old_columns.contains(in_its_place->name);
            if (is_renamed) successors.push_back(in_its_place);
            changes.push_back(
                {old.name, is_renamed ? after.place_of(*in_its_place) : after.where,
                 fmt::format("loses the column {}, and its data with it", old.name),
                 is_renamed
                     ? fmt::format("a deployment cannot tell that {} is its new name; rename it in a migration step",
                                   in_its_place->name)
                     : "copy the data out first, or keep the column"});
            continue;
        }
        const Column& now = *found->second;
        if (!holds_all_values(now.type, old.type)) {
            changes.push_back({old.name, after.place_of(now),
                               fmt::format("changes {} from {} to {}, {}", old.name, sql_spelling(old.type),
                                           sql_spelling(now.type), outcome_of_retyping(old.type, now.type)),
                               "keep the type, or convert the stored values first"});
        } else if (now.is_not_null && !old.is_not_null && !now.is_key) {
            changes.push_back(
                {old.name, after.place_of(now),
                 fmt::format("makes {} NOT NULL, so the deployment fails if a stored row has NULL there", old.name),
                 "fill the column first"});
        }
    }
    for (const Column& now : after.columns) {
        if (!old_columns.contains(now.name) && now.is_not_null && !now.is_key && !now.has_default &&
            std::ranges::count(successors, &now) == 0)
            changes.push_back(
                {now.name, after.place_of(now),
                 fmt::format(
                     "gains the column {}, NOT NULL and without a default, so the deployment fails if it has rows",
                     now.name),
                 "give it a default"});
    }

    const std::vector<std::string> old_key = key_of(before);
    const std::vector<std::string> new_key = key_of(after);
    const bool lost_key_column =
        std::ranges::any_of(old_key, [&](const std::string& name) { return !new_columns.contains(name); });
    if (old_key != new_key && !lost_key_column) {
        const auto differs = std::ranges::find_if(after.columns, [&](const Column& column) {
            return column.is_key != std::ranges::binary_search(old_key, column.name);
        });
        const auto spelled = [](const std::vector<std::string>& key) { return key.empty() ? "none" : listed(key); };
        changes.push_back(
            {"", after.place_of(*differs),
             fmt::format("changes its key from {} to {}, so {}", spelled(old_key), spelled(new_key),
                         new_key.empty() ? "loads no longer find the rows to overwrite"
                                         : "the deployment fails if stored rows collide or lack a value there"),
             "check the stored rows against the new key first"});
    }
    return changes;
}

}  // namespace loadlint::checks
