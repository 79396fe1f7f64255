// The zones of columns and variables: where their values were put in.

#include "analysis/columns/written_values.h"
#include "analysis/variables/uses.h"
#include "analysis/zones/collect/values.h"
#include "model/functions/functions.h"
#include "model/syntax/arguments.h"

namespace loadlint::zones {
namespace {

bool is_whole(ColumnKey key) {
    return key.name.empty() && key.position == whole.position;
}

}  // namespace

NodeId Values::column(const Path& table, ColumnKey key) {
    NameId owner = builder_.name(table.qualifier());
    // Each routine has its own temporary tables, which the rest of the project knows nothing of.
    if (table.last().starts_with('#')) {
        owner = builder_.copied_name("#" + routine_.title);
        const List<ColumnDefinition> defined = temporary_tables_[table.last()];
        if (key.name.empty() && key.position < defined.size()) key = {defined[key.position].name.text};
    }
    if (key.name.empty()) return builder_.add({NodeKind::column_at, owner, builder_.name(table.last()), key.position});
    return builder_.add({NodeKind::column, owner, builder_.name(table.last()), builder_.name(key.name)});
}

NodeId Values::argument(const Expr& call, std::uint32_t position, std::string_view column) {
    const NodeId site = builder_.add(
        {NodeKind::call, builder_.name(call.name.qualifier()), builder_.name(call.name.last()), call.span.begin});
    const bool is_named = position != returned && call.operands[position]->kind == ExprKind::named_argument;
    const NameId name = is_named ? builder_.name(call.operands[position]->text) : 0;
    return builder_.add({NodeKind::argument, site, position, name, builder_.name(column)});
}

NodeId Values::global(const Variable& variable) {
    const std::string& library = routine_.kind == RoutineKind::library ? routine_.name.name : routine_.name.owner;
    const NameId owner = routine_.language == Language::data_services ? 0 : builder_.name(library);
    return builder_.add({NodeKind::global, owner, builder_.name(variable.name.text)});
}

NodeId Values::parameter(NodeKind kind, std::uint32_t position, std::string_view column) {
    return builder_.add({kind, number_, position, builder_.name(column), builder_.name(routine_.name.name)});
}

NodeId Values::of_variable(const Expr& read) {
    if (read.variable == nullptr) return unknown_zone;
    return of(definitions_.reaching(read), read.name.parts.size() > 1 ? ColumnKey{read.name.last()} : whole);
}

Values::Found Values::in(const ColumnOrigins& origins) {
    if (origins.size() == 1) {
        const Found found = in(origins[0]);
        return {found.node, origins[0].is_certain || found.is_certain};
    }
    const auto is_candidate = [](const ColumnOrigin& origin) { return !origin.is_certain; };
    if (origins.size() > most_candidates && std::ranges::any_of(origins, is_candidate)) return {unknown_zone, false};
    std::optional<NodeId> certain;
    NodeId candidates = 0;
    for (std::size_t i = origins.size(); i-- > 0;) {
        const ColumnOrigin& origin = origins[i];
        const Found found = in(origin);
        if (!found.node) continue;
        const bool is_variable = origin.kind == ColumnOrigin::Kind::variable;
        if (origin.is_certain) {
            certain = builder_.join(certain.value_or(no_zone), *found.node);
        } else if (found.is_certain && !is_variable) {
            if (origin.distance == 0) return found;
            candidates = builder_.add({NodeKind::candidate, *found.node, 0, last_resort});
        } else {
            const std::uint32_t distance = is_variable ? last_resort : origin.distance;
            candidates = builder_.add({NodeKind::candidate, *found.node, candidates, distance});
        }
    }
    if (candidates == 0) return {certain};
    return {builder_.join(certain.value_or(no_zone), candidates), certain.has_value()};
}

Values::Found Values::in(const ColumnOrigin& origin) {
    switch (origin.kind) {
        case ColumnOrigin::Kind::stored: return {column(origin.table->name, origin.column), false};
        case ColumnOrigin::Kind::table_variable:
        case ColumnOrigin::Kind::function: return in_rows(*origin.table->value, origin.column);
        case ColumnOrigin::Kind::variable: return {of_variable(*origin.value)};
        case ColumnOrigin::Kind::unknown: return {unknown_zone, false};
        case ColumnOrigin::Kind::item: break;
    }
    // A stored table's column leads on to nothing, so it is not worth remembering.
    if (origin.value->kind == ExprKind::column && columns_.plain_table_of(*origin.value) != nullptr)
        return {of(*origin.value)};
    if (const auto known = items_.find(origin.value); known != items_.end()) return {known->second};
    const NodeId node = of(*origin.value);
    return {items_[origin.value] = node};
}

Values::Found Values::in_rows(const Expr& rows, ColumnKey key) {
    if (rows.query != nullptr) return in(columns_.origins_in(*rows.query, key));
    if (rows.variable != nullptr) return in(definitions_.reaching(rows), key);
    if (time_role_of(rows) != TimeRole::user_function || key.name.empty()) return {unknown_zone, false};
    return {builder_.add({NodeKind::result, argument(rows, returned, key.name)}), false};
}

Values::Found Values::in(const Definition* definition, ColumnKey key) {
    if (definition == nullptr) return {no_zone, false};
    const Descent descent(depth_);
    if (depth_ > deepest) return {unknown_zone, false};

    const List<ColumnDefinition> declared = is_whole(key) ? List<ColumnDefinition>{} : definition->variable->columns;
    if (!declared.empty()) {
        if (key.name.empty() && key.position < declared.size()) key = {declared[key.position].name.text};
        const auto name_of = [](const ColumnDefinition& column) { return column.name.text; };
        if (declared_columns_.find(declared, key.name, name_of) == nullptr) return {};
    }

    const std::tuple question(definition, key.name, key.position);
    if (const auto known = defined_.find(question); known != defined_.end()) return known->second;
    const NodeId head = definition->kind == Definition::Kind::repeated ? builder_.placeholder() : no_zone;
    if (head != no_zone) defined_[question] = {head, false};
    Found found = work_out(*definition, key);
    if (head != no_zone) builder_.settle(head, found.value());
    if (!declared.empty()) found = {found.value()};
    return defined_[question] = found;
}

Values::Found Values::work_out(const Definition& definition, ColumnKey key) {
    using Kind = Definition::Kind;
    switch (definition.kind) {
        case Kind::unknown: break;
        case Kind::entry: return in_entry(*definition.variable, key);
        case Kind::assigned: return is_whole(key) ? Found{of(*definition.value)} : in_rows(*definition.value, key);
        case Kind::fetched: {
            const ColumnKey item = is_whole(key) ? ColumnKey::at(definition.position) : key;
            return {definition.query != nullptr ? of(*definition.query, item) : of(*definition.value, item)};
        }
        case Kind::field_assigned:
            if (key.name.empty()) break;
            if (key.name != definition.field) return in(definition.earlier, key);
            return {definition.value == nullptr ? unknown_zone : of(*definition.value)};
        case Kind::written: return in_written(definition, key);
        case Kind::passed: return in_passed(definition, key);
        case Kind::merged:
        case Kind::repeated: return in_any(definition.merged, key);
    }
    return {unknown_zone, false};
}

Values::Found Values::in_entry(const Variable& variable, ColumnKey key) {
    if (variable.kind == VariableKind::global) {
        if (is_whole(key)) return {global(variable)};
        const bool is_changed_row = routine_.kind == RoutineKind::trigger && variable.type_name;
        return {is_changed_row ? column(variable.type_name, key) : unknown_zone, false};
    }
    const std::optional<std::uint32_t> position = place_among_parameters(variable, routine_);
    if (!position || (key.name.empty() && !is_whole(key))) return {unknown_zone, false};
    return {parameter(NodeKind::input, *position, key.name), is_whole(key)};
}

Values::Found Values::in_any(const std::vector<const Definition*>& definitions, ColumnKey key) {
    Found any{std::nullopt, false};
    for (const Definition* definition : definitions) {
        const Found found = in(definition, key);
        if (!found.node) continue;
        any = {builder_.join(any.node.value_or(no_zone), *found.node), any.is_certain || found.is_certain};
    }
    return any;
}

const Values::WrittenColumns& Values::columns_written_by(const Definition& definition) {
    const auto [entry, is_new] = written_.try_emplace(&definition);
    auto& [shape, values] = entry->second;
    if (!is_new) return entry->second;
    shape = shape_of(&definition);
    for (const WrittenValue& value : written_values(*definition.write, columns_, shape.width()))
        values[shape.name_of(value.column)].push_back(value.origin);
    return entry->second;
}

Values::Found Values::in_written(const Definition& definition, ColumnKey key) {
    const Write& write = *definition.write;
    const Found earlier = in(definition.earlier, key);
    if (write.kind == WriteKind::remove || !earlier.node) return earlier;
    const auto& [shape, values] = columns_written_by(definition);
    if (shape.name_of(key).empty()) return {unknown_zone, false};

    std::optional<NodeId> added;
    if (values.contains("")) {
        added = unknown_zone;
    } else if (const auto named = values.find(shape.name_of(key)); named != values.end()) {
        for (const ColumnOrigin& origin : named->second) added = builder_.join(added.value_or(no_zone), of(origin));
    }
    if (!added) return earlier;
    const bool replaces_all = write.kind == WriteKind::update && write.where == nullptr;
    return {builder_.join(replaces_all ? no_zone : *earlier.node, *added), earlier.is_certain};
}

Values::Found Values::in_passed(const Definition& definition, ColumnKey key) {
    if (key.name.empty() && !is_whole(key)) return {unknown_zone, false};
    const Found earlier = in(definition.earlier, key);
    // An output is usually written without the colon, and has no value yet.
    const Expr& passed = argument_value(*definition.value->operands[definition.position]);
    const bool looks_like_input = passed.span.in(text_).starts_with(':') && may_have_zone(earlier.value());
    const NodeId argument = this->argument(*definition.value, definition.position, key.name);
    return {builder_.add({NodeKind::result, argument, earlier.value(), looks_like_input ? 1U : 0U}),
            earlier.node && earlier.is_certain};
}

}  // namespace loadlint::zones
