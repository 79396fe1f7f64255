#include "analysis/handlers/job_paths.h"

#include <unordered_set>

#include "analysis/flow/built_ins.h"
#include "analysis/flow/nesting.h"
#include "model/data_services.h"
#include "model/file_model.h"
#include "model/syntax/object_names.h"

namespace loadlint {

std::uint32_t goes_on_from(const Statement& statement) {
    std::uint32_t place = statement.index_end;
    for (const Statement* outer = &statement; outer != nullptr; outer = outer->parent) {
        if (outer->is<Loop>()) place = outer->index;
    }
    return place;
}

void collect_call_orders(const FileModel& file, Facts& facts) {
    for (const Routine& routine : file.routines) {
        if (routine.language != Language::data_services) continue;
        CallOrder order{routine.name, file.at(routine.name_span), ds::last_of_path(routine.title),
                        routine.kind == RoutineKind::job};
        for (const Statement* statement : routine.statements) {
            const bool raises = statement->is<Raise>() && innermost<Handler>(*statement) == nullptr;
            if (raises || statement->is<Unknown>()) order.raises_until = statement->index + 1;
        }
        for (const Expr* call : routine.expressions) {
            if (call->kind != ExprKind::call || call->statement == nullptr) continue;
            const BuiltIn kind = built_in(*call, routine.language);
            const bool is_stored_routine = call->name.parts.size() > 1;
            const bool only_looks_up = kind == BuiltIn::probe && routine.kind == RoutineKind::scalar_function;
            order.uses_database |=
                (is_stored_routine && call->parent == nullptr) || (call->calls("SQL") && !only_looks_up);
            if (is_stored_routine || kind != BuiltIn::none) continue;
            const Statement& statement = *call->statement;
            order.calls.push_back({{object_name(call->name, routine), file.at(call->name.span())},
                                   statement.index,
                                   std::min(goes_on_from(statement), statement.index + 1),
                                   innermost<Handler>(statement) != nullptr});
        }
        facts.add(order);
    }
}

JobPaths::JobPaths(const Project& project) : routines_(project.all<CallOrder>()), nodes_(routines_.size()) {
    for (const CallOrder& routine : routines_) link(routine, project);
    spread_to_callers(&Node::raises_until);
    spread_to_callers(&Node::doubts_until);
    spread_to_callers(&Node::loads_until);
    mark_routines_in_jobs();
}

void JobPaths::link(const CallOrder& routine, const Project& project) {
    Node& caller = nodes_[place_of(routine)];
    caller.raises_until = routine.raises_until;
    caller.loads_until = routine.uses_database ? 1 : 0;
    for (const OrderedCall& call : routine.calls) {
        const Resolved<CallOrder> callee = project.resolve<CallOrder>(call.callee.name, routine.where.file);
        caller.callees.push_back(callee.object);
        if (call.is_in_handler) continue;
        if (!callee) caller.loads_until = call.place + 1;
        if (callee) {
            nodes_[place_of(*callee)].callers.push_back({place_of(routine), call.place});
        } else if (callee.is_ambiguous ||
                   project.nearest<RoutineSummary>(call.callee.name, routine.where.file).empty()) {
            caller.doubts_until = call.place + 1;
            caller.missing = {call.callee.name, callee.is_ambiguous};
        }
    }
}

void JobPaths::spread_to_callers(std::uint32_t Node::*until) {
    std::vector<const Node*> pending;
    for (const Node& start : nodes_) {
        if (start.*until > 0) pending.push_back(&start);
    }
    while (!pending.empty()) {
        const Node& callee = *pending.back();
        pending.pop_back();
        for (const auto& [routine, place] : callee.callers) {
            Node& caller = nodes_[routine];
            if (caller.*until > place) continue;
            if (caller.*until == 0) pending.push_back(&caller);
            caller.*until = place + 1;
            if (until == &Node::doubts_until) caller.missing = callee.missing;
        }
    }
}

void JobPaths::mark_routines_in_jobs() {
    std::vector<const CallOrder*> pending;
    for (const CallOrder& routine : routines_) {
        if (routine.is_job) pending.push_back(&routine);
    }
    while (!pending.empty()) {
        const CallOrder* routine = pending.back();
        pending.pop_back();
        if (routine == nullptr || std::exchange(nodes_[place_of(*routine)].is_in_job, true)) continue;
        pending.insert(pending.end(), node(*routine).callees.begin(), node(*routine).callees.end());
    }
}

std::optional<Unresolved> JobPaths::doubt_from(const CallOrder& routine, std::uint32_t place) const {
    return place < node(routine).doubts_until ? std::optional(node(routine).missing) : std::nullopt;
}

std::vector<JobPaths::Stop> JobPaths::unwatched_routines(const CallOrder& job) const {
    std::vector<Stop> stops{{&job, job.spelling}};
    std::unordered_set<const CallOrder*> seen{&job, nullptr};
    for (std::size_t done = 0; done < stops.size();) {
        const Stop from = stops[done++];
        for (std::size_t i = 0; i < from.routine->calls.size(); ++i) {
            const std::uint32_t place = from.routine->calls[i].goes_on_from;
            const CallOrder* callee = node(*from.routine).callees[i];
            if (raises_from(*from.routine, place) || !seen.insert(callee).second) continue;
            stops.push_back({callee, ds::extended_path(from.path, callee->spelling),
                             from.doubt ? from.doubt : doubt_from(*from.routine, place)});
        }
    }
    return stops;
}

}  // namespace loadlint
