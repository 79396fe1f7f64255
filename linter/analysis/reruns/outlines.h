#pragma once

#include "analysis/reruns/sql_text.h"
#include "model/file_model.h"

namespace loadlint::reruns {

enum class ActionKind : std::uint8_t {
    /// Of the work flow, data flow or function `subject`. `texts` are the arguments.
    call,
    /// The same inside an expression, where a name that the project lacks is most likely a built-in.
    inner_call,
    /// On the datastore `subject`.
    stored_routine,
    /// `texts[0]` on the datastore `subject`.
    sql,
    /// `texts[0]` to the global `subject`.
    assignment,
    unknown,
};

struct Action {
    ActionKind kind = ActionKind::unknown;
    Span span;
    std::string subject;
    std::vector<Pattern> texts;
};

/// Fact: what a Data Services routine does that can bear on a later load, in source order. Conditions are left out,
/// since most clean-up depends on whether there was an earlier run.
struct Outline {
    ObjectName name;
    Location where;
    /// As Designer spells it.
    std::string spelling;
    RoutineKind kind = RoutineKind::work_flow;
    std::vector<Action> actions;
};

void collect_outlines(const FileModel& file, Facts& facts);

}  // namespace loadlint::reruns
