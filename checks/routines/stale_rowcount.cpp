#include <fmt/format.h>

#include <algorithm>

#include "analysis/flow/built_ins.h"
#include "analysis/flow/routine_context.h"
#include "checks/rule.h"
#include "model/file_model.h"

namespace loadlint::checks::stale_rowcount {
namespace {

bool counts_rows(const Statement& statement) {
    const auto* write = statement.as<Write>();
    return statement.is<Unknown>() || (write != nullptr && write->kind != WriteKind::truncate);
}

/// What to call a statement that runs SQL and is no write. Empty for one that only computes.
std::string_view described(const Statement& statement) {
    if (statement.is<DynamicSql>()) return "dynamic SQL";
    // The built-in libraries print and sleep, and run no SQL.
    if (const auto* call = statement.as<Call>())
        return built_in(*call->call, Language::sqlscript) == BuiltIn::none ? "a call" : "";
    if (statement.is<Write>()) return "TRUNCATE";
    if (const auto* end = statement.as<EndTransaction>()) return end->is_rollback ? "ROLLBACK" : "COMMIT";
    if (const auto* command = statement.as<Command>()) return command->verb;
    const auto* assign = statement.as<Assign>();
    const bool queries = statement.is<RunQuery>() || (assign != nullptr && assign->value->query != nullptr);
    return queries ? "a query" : "";
}

/// Walks back from `start` over all that only computes, to a statement that runs SQL and is no write.
/// Nodes in `seen` have been answered for by an earlier read.
const Statement* find_intruder(const ControlFlow& flow, NodeId start, std::vector<bool>& seen) {
    for (std::vector<NodeId> pending{start}; !pending.empty();) {
        const NodeId node = pending.back();
        pending.pop_back();
        for (const FlowEdge& edge : flow[node].predecessors) {
            if (edge.kind > EdgeKind::when_false || flow[edge.node].kind == FlowNodeKind::handler_end) continue;
            if (flow[edge.node].kind == FlowNodeKind::statement) {
                const Statement& before = *flow[edge.node].statement;
                if (counts_rows(before)) continue;
                if (!described(before).empty()) return &before;
            }
            if (!seen[edge.node]) pending.push_back(edge.node);
            seen[edge.node] = true;
        }
    }
    return nullptr;
}

void check_row_counts(const Routine& routine, const FileModel& file, Report& report) {
    if (routine.kind == RoutineKind::script || routine.kind == RoutineKind::view) return;
    std::vector<bool> seen;
    for (const Expr* read : routine.expressions) {
        if (!is_row_count(*read) || read->statement == nullptr) continue;
        const Statement* previous =
            read->statement->index > 0 ? routine.statements[read->statement->index - 1] : nullptr;
        if (previous != nullptr && previous->siblings.data() == read->statement->siblings.data() &&
            counts_rows(*previous))
            continue;
        const ControlFlow& flow = context_of(routine).control();
        seen.resize(flow.size());
        const NodeId node = flow.node_of(*read);
        if (seen[node]) continue;
        seen[node] = true;
        const Statement* intruder = find_intruder(flow, node, seen);
        if (intruder == nullptr) continue;
        report.add({
            .where = file.at(read->span),
            .object = routine.title,
            .message =
                fmt::format("{} reads ::ROWCOUNT after {}, so it may not be the count of the write that is meant",
                            routine.title, described(*intruder)),
            .help = "copy ::ROWCOUNT into a variable straight after the INSERT, UPDATE, DELETE, UPSERT or MERGE",
            .related = {{file.at(intruder->span), "runs last before it"}},
        });
    }
}

}  // namespace

extern const Rule rule{.level = Level::note, .check_routine = check_row_counts};

}  // namespace loadlint::checks::stale_rowcount
