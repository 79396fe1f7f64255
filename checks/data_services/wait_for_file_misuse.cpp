#include <fmt/format.h>

#include <cmath>
#include <unordered_map>

#include "analysis/flow/constants.h"
#include "analysis/flow/routine_context.h"
#include "checks/rule.h"
#include "model/file_model.h"
#include "model/step_titles.h"
#include "source/text.h"

namespace loadlint::checks::wait_for_file_misuse {
namespace {

bool is_wait(const Expr* expr) {
    return expr->calls("WAIT_FOR_FILE") && expr->operands.size() >= 2;
}

/// As a condition, or against 0: both take -1 for a file that was found, or for none that is missing.
bool is_truth_test(const Expr& result) {
    const Expr* test = result.parent;
    if (test == nullptr) return result.statement->is<If>() || result.statement->is<Loop>();
    if (test->op == Operator::equal || test->op == Operator::not_equal) {
        const Expr& other = *test->operands[test->operands[0] == &result ? 1 : 0];
        return other.kind == ExprKind::number && other.text == "0";
    }
    return test->op == Operator::logical_and || test->op == Operator::logical_or || test->op == Operator::logical_not;
}

bool is_printed(const Expr* expr) {
    while (expr != nullptr && !expr->calls("PRINT")) expr = expr->parent;
    return expr != nullptr;
}

/// Under a second; or whole minutes if taken for seconds, where the interval is under a second too.
bool looks_like_seconds(double timeout, std::optional<double> interval) {
    constexpr double second = 1000;
    constexpr double day_in_seconds = 86400;
    const bool is_odd = timeout <= day_in_seconds && std::fmod(timeout, 60) == 0 && std::fmod(timeout, second / 2) != 0;
    return timeout > 0 && (timeout < second || (is_odd && interval.value_or(second) < second));
}

class Waits {
public:
    Waits(const Routine& routine, const FileModel& file, Report& report)
        : routine_(routine), file_(file), report_(report), titles_(file) {
        for (const Expr* expr : routine.expressions) {
            if (expr->calls("FILE_EXISTS")) last_probe_ = expr->statement->index;
            if (expr->variable == nullptr || expr->is_target || is_printed(expr)) continue;
            for (const Definition* definition : context_of(routine).data().reaching(*expr)) {
                if (definition->value != nullptr && is_wait(definition->value))
                    reads_[definition->value].push_back(expr);
            }
            last_read_[expr->variable] = expr->statement->index;
        }
    }

    void check(const Expr& call) {
        const std::optional<double> timeout = constant(*call.operands[1]);
        const auto interval = call.operands.size() > 2 ? constant(*call.operands[2]) : std::nullopt;
        if (timeout && *timeout < -1) {
            return add(call, "illegal timeout",
                       fmt::format("gives wait_for_file the timeout {}, which is illegal", *timeout),
                       "give a timeout of 0 or more milliseconds");
        }
        if (timeout && looks_like_seconds(*timeout, interval)) {
            add(call, "timeout in seconds",
                fmt::format("waits only {} ms for a file: wait_for_file takes milliseconds, not seconds", *timeout),
                fmt::format("for {} seconds, write {}; the poll interval is in milliseconds too", *timeout,
                            *timeout * 1000));
        }
        // Without a timeout it only returns when the file is there.
        if (timeout != -1 && !is_checked_otherwise(call)) check_result(call, timeout.value_or(0) > 0);
    }

private:
    /// The calls between a global's assignment and the wait are taken to leave it as it is.
    std::optional<double> constant(const Expr& expr) const {
        return constant_of(expr, context_of(routine_), FlowMode::all_paths);
    }

    /// By a later `file_exists`, or through the list of files that it returns.
    bool is_checked_otherwise(const Expr& call) const {
        constexpr std::size_t first_output = 4;
        const auto is_read_later = [&](const Expr* output) {
            const auto read = last_read_.find(output->variable);
            return read != last_read_.end() && read->second > call.statement->index;
        };
        return last_probe_ > call.statement->index ||
               std::ranges::any_of(call.operands.subspan(std::min(first_output, call.operands.size())), is_read_later);
    }

    void check_result(const Expr& call, bool can_time_out) {
        const auto* assign = call.parent == nullptr ? call.statement->as<Assign>() : nullptr;
        const std::vector<const Expr*> uses = assign != nullptr ? reads_[&call] : std::vector{&call};
        const bool stays_here = assign != nullptr && assign->targets[0]->variable->kind == VariableKind::local;
        const bool is_dropped = (call.parent == nullptr && call.statement->is<Call>()) ||
                                (call.parent != nullptr && call.parent->calls("PRINT"));
        if (is_dropped || (stays_here && uses.empty() && !routine_.has_unknown_statements)) {
            add(call, "result ignored", "ignores the result of wait_for_file, so it goes on when the file has not come",
                "raise an exception unless the result is 1");
        } else if (can_time_out && !uses.empty() &&
                   std::ranges::all_of(uses, [](const Expr* use) { return is_truth_test(*use); })) {
            add(call, "result tested against 0",
                "only tests whether wait_for_file gives 0, but it gives -1 after a timeout",
                "test for `= 1` or `> 0`: no other result means that the file is there",
                assign != nullptr ? uses[0] : nullptr);
        }
    }

    void add(const Expr& call, const std::string& construct, const std::string& text, const std::string& help,
             const Expr* test = nullptr) {
        Finding finding{file_.at(call.span), routine_.title,
                        fmt::format("{} {}", titles_.at(file_.at(call.span), routine_.title), text), help, construct};
        if (test != nullptr)
            finding.related.push_back(
                {file_.at(test->parent != nullptr ? test->parent->span : test->span), "the test"});
        report_.add(std::move(finding));
    }

    const Routine& routine_;
    const FileModel& file_;
    Report& report_;
    StepTitles titles_;
    /// By the call whose result they read.
    std::unordered_map<const Expr*, std::vector<const Expr*>> reads_;
    /// Places in `Routine::statements`.
    std::unordered_map<const Variable*, std::uint32_t> last_read_;
    std::uint32_t last_probe_ = 0;
};

void check(const Routine& routine, const FileModel& file, Report& report) {
    if (routine.language != Language::data_services || std::ranges::none_of(routine.expressions, is_wait)) return;
    Waits waits(routine, file, report);
    for (const Expr* expr : routine.expressions) {
        if (is_wait(expr)) waits.check(*expr);
    }
}

}  // namespace

extern const Rule rule{.check_routine = check, .needs = {Input::job_code}};

}  // namespace loadlint::checks::wait_for_file_misuse
