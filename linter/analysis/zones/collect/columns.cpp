// The zones of columns and variables: where their values were put in.

#include "analysis/columns/written_values.h"
#include "analysis/flow/versions.h"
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

nodes::Object Values::table_named(const Path& table) {
    if (!table) return {};
    for (const auto& [last_part, object] : recent_tables_) {
        if (last_part == &table.parts.back()) return object;
    }
    // Each routine has its own temporary tables, which the rest of the project knows nothing of.
    const NameId owner =
        table.last().starts_with('#') ? builder_.copied_name("#" + routine_.title) : builder_.name(table.qualifier());
    const nodes::Object object{owner, builder_.name(table.last())};
    recent_tables_[tables_named_++ % recent_tables_.size()] = {&table.parts.back(), object};
    return object;
}

NodeId Values::column(const Path& table, ColumnKey key) {
    const auto [owner, name] = table_named(table);
    if (table.last().starts_with('#')) {
        const List<ColumnDefinition> defined = temporary_tables_[table.last()];
        if (key.name.empty() && key.position < defined.size()) key = {defined[key.position].name.text};
    }
    if (key.name.empty()) return builder_.add(nodes::ColumnAt{owner, name, key.position, own_schema_});
    return builder_.add(nodes::Column{owner, name, builder_.name(key.name), own_schema_});
}

NodeId Values::argument(const Expr& call, std::uint32_t position, std::string_view column) {
    const NodeId site = builder_.add(nodes::Call{builder_.name(call.name.qualifier()), builder_.name(call.name.last()),
                                                 call.span.begin, own_schema_});
    const NameId name = position != returned ? builder_.name(argument_name(*call.operands[position])) : 0;
    return builder_.add(nodes::Argument{site, position, name, builder_.name(column)});
}

NodeId Values::global(const Variable& variable) {
    const std::string& library = routine_.kind == RoutineKind::library ? routine_.name.name : routine_.name.owner;
    const NameId owner = routine_.language == Language::data_services ? 0 : builder_.name(library);
    return builder_.add(nodes::Global{owner, builder_.name(variable.name.text)});
}

NodeId Values::parameter(NodeKind kind, std::uint32_t position, std::string_view column) {
    return builder_.add(Node::of(
        nodes::Parameter{routine_.name_span.begin, position, builder_.name(column), builder_.name(routine_.name.name)},
        kind));
}

NodeId Values::of_variable(const Expr& read) {
    if (read.variable == nullptr) return unknown_zone;
    const ColumnKey key = read.name.parts.size() > 1 ? ColumnKey{read.name.last()} : whole;
    return in_any(context_.normal_flow().versions_read_by(read), key).value();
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
            candidates = builder_.add(nodes::Candidate{*found.node, 0, last_resort});
        } else {
            const std::uint32_t distance = is_variable ? last_resort : origin.distance;
            candidates = builder_.add(nodes::Candidate{*found.node, candidates, distance});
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
    if (origin.value->kind == ExprKind::column && plain_table_of(*origin.value) != nullptr) return {of(*origin.value)};
    if (const auto known = items_.find(origin.value); known != items_.end()) return {known->second};
    const NodeId node = of(*origin.value);
    return {items_[origin.value] = node};
}

Values::Found Values::in_rows(const Expr& rows, ColumnKey key) {
    if (rows.query != nullptr) return in(origins_in(*rows.query, key));
    if (rows.variable != nullptr) return in_any(context_.normal_flow().versions_read_by(rows), key);
    if (time_role_of(rows) != TimeRole::user_function || key.name.empty()) return {unknown_zone, false};
    return {builder_.add(nodes::Result{argument(rows, returned, key.name)}), false};
}

Values::Found Values::in(const Version& version, ColumnKey key) {
    const DepthGuard guard(depth_);
    if (depth_ > deepest) return {unknown_zone, false};

    const List<ColumnDefinition> declared = is_whole(key) ? List<ColumnDefinition>{} : version.variable->columns;
    if (!declared.empty()) {
        if (key.name.empty() && key.position < declared.size()) key = {declared[key.position].name.text};
        const auto name_of = [](const ColumnDefinition& column) { return column.name.text; };
        if (declared_columns_.find(declared, key.name, name_of) == nullptr) return {};
    }

    const std::tuple question(&version, key.name, key.position);
    if (const auto known = defined_.find(question); known != defined_.end()) return known->second;
    // At the head of a loop, a value may be made from itself.
    const bool is_repeated =
        version.definition == nullptr && context_.control()[version.node].kind == FlowNodeKind::loop_head;
    const NodeId head = is_repeated ? builder_.placeholder() : no_zone;
    if (head != no_zone) defined_[question] = {head, false};
    Found found = work_out(version, key);
    if (head != no_zone) builder_.settle(head, found.value());
    if (!declared.empty()) found = {found.value()};
    return defined_[question] = found;
}

Values::Found Values::work_out(const Version& version, ColumnKey key) {
    if (const Expr* value = assigned_value(version)) return is_whole(key) ? Found{of(*value)} : in_rows(*value, key);
    if (version.definition == nullptr) return in_earlier(version, key);
    switch (version.definition->kind) {
        case DefinitionKind::entry: return in_entry(*version.variable, key);
        case DefinitionKind::column:
        case DefinitionKind::fetched: return in_fetched(*version.definition, key);
        case DefinitionKind::part: return in_changed(version, key);
        case DefinitionKind::argument: return in_passed(version, key);
        case DefinitionKind::open:
        case DefinitionKind::advance: return in_earlier(version, key);
        case DefinitionKind::iteration: return {no_zone, false};
        default: return {unknown_zone, false};
    }
}

Values::Found Values::in_earlier(const Version& version, ColumnKey key) {
    return in_any(context_.normal_flow().earlier(version), key);
}

Values::Found Values::in_fetched(const Definition& definition, ColumnKey key) {
    const ColumnKey item = is_whole(key) ? ColumnKey::at(definition.position) : key;
    if (definition.query == nullptr) return {of(*definition.value, item)};
    const List<const Expr*> defaults = definition.statement->as<RunQuery>()->defaults;
    const NodeId found = of(*definition.query, item);
    return {definition.position < defaults.size() ? builder_.join(found, of(*defaults[definition.position])) : found};
}

/// Some rows, a field or an element has changed.
Values::Found Values::in_changed(const Version& version, ColumnKey key) {
    const Definition& definition = *version.definition;
    if (definition.statement->is<Write>()) return in_written(version, key);
    const Path& target = definition.target->name;
    if (key.name.empty() || target.parts.size() == 1) return {unknown_zone, false};
    if (key.name != target.last()) return in_earlier(version, key);
    const auto* assign = definition.statement->as<Assign>();
    const bool is_plain = assign != nullptr && assign->targets.size() == 1 && assign->targets[0] == definition.target;
    return {is_plain ? of(*assign->value) : unknown_zone};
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

Values::Found Values::in_any(const Versions& versions, ColumnKey key) {
    if (std::ranges::none_of(versions, has_value)) return {no_zone, false};
    Found any{std::nullopt, false};
    for (const Version* version : versions) {
        const Found found = has_value(version) ? in(*version, key) : Found{};
        if (!found.node) continue;
        any = {builder_.join(any.node.value_or(no_zone), *found.node), any.is_certain || found.is_certain};
    }
    return any;
}

const Values::WrittenColumns& Values::columns_written_by(const Version& version) {
    const auto [entry, is_new] = written_.try_emplace(&version);
    auto& [result, values] = entry->second;
    if (!is_new) return entry->second;
    result = result_of(version);
    for (const WrittenValue& value : written_values(*version.definition->statement->as<Write>(), result.width()))
        values[result.name_of(value.column)].push_back(value.origin);
    return entry->second;
}

Values::Found Values::in_written(const Version& version, ColumnKey key) {
    const Write& write = *version.definition->statement->as<Write>();
    const Found earlier = in_earlier(version, key);
    if (write.kind == WriteKind::remove || !earlier.node) return earlier;
    const auto& [result, values] = columns_written_by(version);
    if (result.name_of(key).empty()) return {unknown_zone, false};

    std::optional<NodeId> added;
    if (values.contains("")) {
        added = unknown_zone;
    } else if (const auto named = values.find(result.name_of(key)); named != values.end()) {
        for (const ColumnOrigin& origin : named->second) added = builder_.join(added.value_or(no_zone), of(origin));
    }
    if (!added) return earlier;
    const bool replaces_all = write.kind == WriteKind::update && write.where == nullptr;
    return {builder_.join(replaces_all ? no_zone : *earlier.node, *added), earlier.is_certain};
}

Values::Found Values::in_passed(const Version& version, ColumnKey key) {
    const Definition& definition = *version.definition;
    // A field cannot be an output, and a function in an expression hardly ever has one.
    if (definition.target->name.parts.size() > 1 || !definition.statement->is<Call>()) return in_earlier(version, key);
    if (key.name.empty() && !is_whole(key)) return {unknown_zone, false};
    const Found earlier = in_earlier(version, key);
    // An output is usually written without the colon, and has no value yet.
    const bool looks_like_input = definition.target->span.in(text_).starts_with(':') && may_have_zone(earlier.value());
    const NodeId argument = this->argument(*definition.value, definition.position, key.name);
    return {builder_.add(nodes::Result{argument, earlier.value(), looks_like_input ? 1U : 0U}),
            earlier.node && earlier.is_certain};
}

}  // namespace loadlint::zones
