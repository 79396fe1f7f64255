#include <fmt/format.h>

#include "analysis/effects/project_effects.h"
#include "analysis/effects/summaries.h"
#include "analysis/flow/routine_context.h"
#include "analysis/variables/handover.h"
#include "analysis/variables/uses.h"
#include "checks/rule.h"
#include "model/step_titles.h"
#include "source/text.h"

namespace loadlint::checks::unassigned_variable {

/// Fact: a local that is read, and that nothing assigns unless one of `handovers` does.
struct Unassigned {
    ObjectName routine;
    std::string title;
    std::string name;
    /// The first read.
    Location where;
    Location declaration;
    /// A variable that is assigned and never read, and so may have been assigned in its place.
    std::string twin;
    std::vector<Handover> handovers;
};

namespace {

/// A table, row or array without a value is empty, which may well be meant.
bool is_scalar_without_value(const Variable* variable) {
    return variable->kind == VariableKind::local && variable->initial == nullptr &&
           variable->type.family < TypeFamily::table;
}

bool surely_assigns(const Definition& definition) {
    return definition.kind != DefinitionKind::unset && definition.kind != DefinitionKind::argument;
}

/// The variables that are assigned and never read. Each is compared with each unassigned one, so only the first count.
std::vector<std::string_view> possible_twins(const Routine& routine, const VariableUses& uses) {
    constexpr std::size_t most = 100;
    std::vector<std::string_view> unread;
    for (const Variable* other : routine.variables) {
        if (unread.size() < most && other->kind == VariableKind::local && uses.reads(*other).empty() &&
            std::ranges::any_of(uses.writes(*other), surely_assigns)) {
            unread.push_back(other->name.text);
        }
    }
    return unread;
}

std::optional<Unassigned> examine(const Variable& variable, const Routine& routine, const VariableUses& uses,
                                  const FileModel& file) {
    if (std::ranges::any_of(uses.writes(variable), surely_assigns)) return std::nullopt;
    const Expr* first_read = nullptr;
    std::vector<Handover> handovers;
    for (const Expr* read : uses.reads(variable)) {
        if (plain_variable(*read) == nullptr) continue;
        // Nothing is known of what a command does with the variables that it mentions.
        if (read->statement == nullptr || read->statement->is<Command>()) return std::nullopt;
        const bool may_be_output = read->statement->is<Call>() || routine.language == Language::data_services;
        const std::optional<Handover> handover = may_be_output ? handover_of(*read, routine, file) : std::nullopt;
        if (handover) handovers.push_back(*handover);
        if (first_read == nullptr) first_read = read;
    }
    if (first_read == nullptr) return std::nullopt;
    return Unassigned{routine.name,
                      routine.title,
                      std::string(variable.name.text),
                      file.at(first_read->span),
                      file.at(variable.name.span),
                      "",
                      std::move(handovers)};
}

void collect_unassigned(const FileModel& file, Facts& facts) {
    for (const Routine& routine : file.routines) {
        if (!shows_all_uses(routine) || std::ranges::none_of(routine.variables, is_scalar_without_value)) continue;
        const VariableUses& uses = context_of(routine).uses();
        const std::vector<std::string_view> twins = possible_twins(routine, uses);
        for (const Variable* variable : routine.variables) {
            if (!is_scalar_without_value(variable)) continue;
            std::optional<Unassigned> found = examine(*variable, routine, uses, file);
            if (!found) continue;
            if (found->handovers.empty()) found->twin = nearest_name(variable->name.text, twins).value_or("");
            facts.add(*found);
        }
    }
}

void check_unassigned(const Project& project, Report& report) {
    for (const Unassigned& variable : project.all<Unassigned>()) {
        // A variable that is declared only to be passed to a missing routine is most likely its output.
        const auto may_assign = [&](const Handover& handover) {
            const auto callee = project.analysis<ProjectEffects>().callee(handover.callee, variable.routine);
            const std::optional<std::uint32_t> place = callee ? handover.place_in(*callee) : std::nullopt;
            return !place || callee->parameters[*place].mode != ParameterMode::in;
        };
        if (std::ranges::any_of(variable.handovers, may_assign)) continue;
        report.add({
            .where = variable.where,
            .object = variable.title,
            .message = fmt::format("{} reads {}, which nothing assigns, so it is always NULL",
                                   project.analysis<StepTitles>().at(variable.where, variable.title), variable.name),
            .help = variable.twin.empty()
                        ? fmt::format("assign {} first, or write NULL if that is meant", variable.name)
                        : fmt::format("{} is assigned and never read; use one of the two names in both places",
                                      variable.twin),
            .construct = variable.name,
            .related = {{variable.declaration, "declared without a value"}},
        });
    }
}

}  // namespace

extern const Rule rule{.collectors = {collect_summaries, collect_unassigned}, .check_project = check_unassigned};

}  // namespace loadlint::checks::unassigned_variable
