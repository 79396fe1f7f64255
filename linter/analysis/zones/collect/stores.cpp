#include <absl/container/flat_hash_set.h>

#include "analysis/columns/written_values.h"
#include "analysis/flow/versions.h"
#include "analysis/variables/uses.h"
#include "analysis/zones/collect/collect.h"
#include "model/functions/functions.h"
#include "model/syntax/arguments.h"

namespace loadlint::zones {
namespace {

bool holds_rows(const Variable& variable) {
    return variable.type.family == TypeFamily::table || variable.type.family == TypeFamily::row ||
           variable.kind == VariableKind::implicit ||
           (variable.type.family == TypeFamily::unknown && variable.type_name);
}

class StoreCollector {
public:
    StoreCollector(const Routine& routine, Values& values, FlowBuilder& builder)
        : routine_(routine), values_(values), builder_(builder) {
        const auto result = std::ranges::find(routine.parameters, VariableKind::result, &Variable::kind);
        if (result != routine.parameters.end()) first_result_ = *result;
    }

    void run() {
        for (const Statement* statement : routine_.statements) {
            std::visit([this](const auto& node) { visit(node); }, statement->node);
        }
        for (const Expr* call : routine_.calls) {
            if (time_role_of(*call) == TimeRole::user_function) pass_arguments(*call);
        }
        for (const Variable* variable : routine_.variables) {
            const bool is_shared = variable->kind == VariableKind::global || routine_.kind == RoutineKind::library;
            if (is_shared || variable->is_output()) publish(*variable);
        }
    }

private:
    void store(StoreKind kind, NodeId target, NodeId value, Span span) {
        if (value == target || value == no_zone) return;
        builder_.add_store({kind, target, value, values_.title(), span});
    }

    /// One store for each column of a table value. `target_of` gives the node for a column's name, and `renamed` are
    /// the names that the columns take by position.
    template <class Rows, class TargetOf>
    void define_columns(const Rows& rows, List<ColumnDefinition> renamed, Span span, const TargetOf& target_of) {
        const auto define = [&](std::string_view name, ColumnKey key) {
            if (!name.empty()) store(StoreKind::definition, target_of(name), values_.of(rows, key), span);
        };
        for (std::size_t i = 0; i < renamed.size(); ++i) {
            const bool goes_by_name = routine_.kind != RoutineKind::view;
            define(renamed[i].name.text, goes_by_name ? ColumnKey{renamed[i].name.text} : ColumnKey::at(i));
        }
        if (!renamed.empty()) return;
        const ResultColumns result = values_.result_of(rows);
        for (const std::string_view name : result.names) define(name, {name});
        for (const std::string_view name : result.later_names) define(name, {name});
        for (const TableRef* table : result.stored) {
            store(StoreKind::definition, target_of(every_column), values_.column(table->name, {every_column}), span);
        }
        if (const NodeId others = forwarded(rows, result); others != no_zone) {
            store(StoreKind::definition, target_of(every_column), others, span);
        }
    }

    /// All columns of a parameter or of a call's result, which only the other routine shows.
    template <class Rows>
    NodeId forwarded(const Rows& rows, const ResultColumns& result) {
        if (!result.is_open || !result.stored.empty()) return no_zone;
        const NodeId node = values_.of(rows, {every_column});
        return builder_[node].kind == NodeKind::input || builder_[node].kind == NodeKind::result ? node : no_zone;
    }

    NodeId output(std::uint32_t position, std::string_view column) {
        return values_.parameter(NodeKind::output, position, column);
    }

    template <class Node>
    void visit(const Node& /*stores_nothing*/) {}

    void visit(const Write& write) {
        const TableRef& table = written_table(write);
        if (!table.is_stored()) return;
        const bool is_positional = write.query != nullptr && write.columns.empty();
        const ResultColumns result = is_positional ? values_.result_of(*write.query) : ResultColumns{};
        for (const WrittenValue& written : written_values(write, result.width())) {
            const NodeId value = values_.of(written.origin);
            if (!may_have_zone(value)) continue;
            store(StoreKind::write, values_.column(table.name, written.column), value, written.span);
        }
        if (!is_positional || !result.names.empty()) return;
        if (result.stored.size() == 1) copy_table(table.name, *result.stored[0]);
        if (const NodeId rows = forwarded(*write.query, result); rows != no_zone) {
            store(StoreKind::write, values_.column(table.name, {every_column}), rows, write.query->span);
        }
    }

    void copy_table(const Path& target, const TableRef& source) {
        store(StoreKind::write, values_.column(target, {every_column}), values_.column(source.name, {every_column}),
              source.span);
    }

    /// Column defaults, and `CREATE TABLE ... AS`.
    void visit(const Command& command) {
        if (command.noun != "TABLE" || !command.object) return;
        for (const Expr* value : command.values) {
            if (value->kind == ExprKind::named_argument) {
                store(StoreKind::write, values_.column(command.object, {value->text}),
                      values_.of(argument_value(*value)), value->span);
            }
            if (value->query == nullptr) continue;
            const ResultColumns result = values_.result_of(*value);
            for (const std::string_view name : result.names) {
                const NodeId node = name.empty() ? no_zone : values_.of(*value, {name});
                if (may_have_zone(node))
                    store(StoreKind::write, values_.column(command.object, {name}), node, value->span);
            }
            for (const TableRef* table : result.stored) copy_table(command.object, *table);
        }
    }

    void visit(const RunQuery& run) {
        if (routine_.kind != RoutineKind::view) return;
        const NameId owner = builder_.name(routine_.name.owner);
        const NameId view = builder_.name(routine_.name.name);
        define_columns(*run.query, routine_.result_columns, routine_.name_span, [&](std::string_view column) {
            return builder_.add(nodes::Column{owner, view, builder_.name(column)});
        });
    }

    void visit(const Return& exit) {
        if (exit.value == nullptr) return;
        if (routine_.kind != RoutineKind::table_function) {
            return store(StoreKind::definition, output(returned, ""), values_.of(*exit.value), exit.value->span);
        }
        define_columns(*exit.value, routine_.result_columns, routine_.name_span,
                       [&](std::string_view column) { return output(returned, column); });
    }

    /// A trigger that sets a field of the new row writes that column.
    void visit(const Assign& assign) {
        if (routine_.kind != RoutineKind::trigger || assign.targets.size() != 1) return;
        const Expr& target = *assign.targets[0];
        const Variable* row = target.variable;
        if (row == nullptr || row->kind != VariableKind::global || !row->type_name) return;
        const NodeId value = values_.of(*assign.value);
        if (!may_have_zone(value)) return;
        store(StoreKind::write, values_.column(row->type_name, {target.name.last()}), value, assign.value->span);
    }

    void pass_arguments(const Expr& call) {
        for (std::uint32_t i = 0; i < call.operands.size(); ++i) {
            const Expr& passed = argument_value(*call.operands[i]);
            const auto argument = [&](std::string_view column) { return values_.argument(call, i, column); };
            if (is_whole_variable(passed) && holds_rows(*passed.variable)) {
                define_columns(passed, {}, passed.span, argument);
                if (passed.variable->type.family == TypeFamily::table) continue;
            }
            const NodeId value = values_.of(passed);
            if (value != no_zone) store(StoreKind::definition, argument(""), value, passed.span);
        }
    }

    /// Others see a variable when the routine returns, and a global also during each call.
    void publish(const Variable& variable) {
        const DataFlow& flow = context_of(routine_).normal_flow();
        Versions seen{flow.version_at(ControlFlow::exit, variable)};
        if (seen[0] != nullptr && seen[0]->node == ControlFlow::exit) seen = flow.earlier(*seen[0]);
        for (const Statement* statement : variable.kind == VariableKind::global ? Body(routine_.statements) : Body{}) {
            if (statement->is<Call>()) seen.push_back(flow.version_at(flow.control().node_of(*statement), variable));
        }
        absl::flat_hash_set<const Version*> published;
        for (const Version* version : seen) {
            if (version != nullptr && published.insert(version).second && has_value(version)) publish(*version);
        }
    }

    void publish(const Version& version) {
        const Variable& variable = *version.variable;
        const Span span = variable.name.span;
        if (!variable.is_output()) {
            if (holds_rows(variable)) return;
            return store(StoreKind::definition, values_.global(variable), values_.of(version, whole), span);
        }
        const std::uint32_t position =
            &variable == first_result_ ? returned : place_among_parameters(variable, routine_).value_or(returned);
        if (holds_rows(variable)) {
            define_columns(version, {}, span, [&](std::string_view column) { return output(position, column); });
        } else {
            store(StoreKind::definition, output(position, ""), values_.of(version, whole), span);
        }
    }

    const Routine& routine_;
    Values& values_;
    FlowBuilder& builder_;
    /// A function's first result is what it returns.
    const Variable* first_result_ = nullptr;
};

}  // namespace

void collect_stores(const Routine& routine, Values& values, FlowBuilder& builder) {
    StoreCollector(routine, values, builder).run();
}

}  // namespace loadlint::zones
