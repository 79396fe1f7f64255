#include "analysis/bw/transformations.h"

#include <map>

#include "analysis/bw/active_version.h"
#include "model/symbol.h"
#include "semantic/symbol_index.h"
#include "source/text.h"

namespace loadlint::bw {
namespace {

RuleKind kind_of_rule_type(std::string_view type) {
    if (type == "DIRECT") return RuleKind::direct;
    if (type == "CONSTANT") return RuleKind::constant;
    if (type == "FORMULA") return RuleKind::formula;
    if (type == "ROUTINE") return RuleKind::routine;
    return type == "TIME" ? RuleKind::time : RuleKind::other;
}

void add_table_rules(const RuleRows& rules, const FieldRows* fields, Transformation& transformation) {
    const Span span = transformation.where.span;
    std::map<std::int64_t, std::vector<const FieldRows::Row*>> by_rule;
    if (fields != nullptr) {
        for (const FieldRows::Row& field : fields->rows) by_rule[field.rule_id].push_back(&field);
    }
    transformation.shows_all_rules = transformation.shows_routines = true;
    for (const RuleRows::Row& row : rules.rows) {
        FieldRule rule{span, kind_of_rule_type(row.type)};
        for (const FieldRows::Row* field : by_rule[row.id]) {
            (field->is_target ? rule.targets : rule.sources).push_back(field->name);
            if (field->is_target)
                transformation.target_fields.push_back({field->name, span, field->is_key, row.aggregation});
        }
        by_rule.erase(row.id);
        if (std::optional<GlobalRoutine>* routine = transformation.routine_of_type(row.type)) {
            *routine = {*routine ? (*routine)->span : span, std::move(rule.targets)};
            continue;
        }
        if (rule.targets.empty()) {
            // RSTRANFIELD lacks the rule, but its aggregation still says how the target is written.
            transformation.shows_all_rules = false;
            rule.targets.push_back("the target of rule " + std::to_string(row.id));
            transformation.target_fields.push_back({rule.targets.back(), span, false, row.aggregation});
        }
        transformation.rules.push_back(std::move(rule));
    }
    if (!by_rule.empty()) transformation.shows_all_rules = false;
}

}  // namespace

Transformations::Transformations(const Project& project) {
    for (const Transformation& fact : project.all<Transformation>()) {
        if (!fact.is_table_row) continue;
        const auto rules = project.resolve<RuleRows>(fact.name, fact.where.file);
        if (!rules) continue;
        Transformation& joined = joined_[&fact] = fact;
        add_table_rules(*rules, project.resolve<FieldRows>(fact.name, fact.where.file).object, joined);
    }
}

const Transformation& Transformations::completed(const Transformation& fact) const {
    const auto found = joined_.find(&fact);
    return found == joined_.end() ? fact : found->second;
}

std::vector<std::string> key_of_store(const Endpoint& store, FileId from, const Project& project) {
    if (!is_one_of(store.type, {"ADSO", "ODSO", ""})) return {};
    if (const auto adso = resolve_active<Adso>(project, store.object(), from); adso && !adso->key.empty()) {
        return adso->key;
    }
    std::vector<std::string> key;
    if (const auto table = project.symbols().resolve(store.object(), kinds::table_type, from)) {
        for (const Column& column : table->columns) {
            if (column.is_key) key.push_back(column.name);
        }
    }
    return key;
}

}  // namespace loadlint::bw
