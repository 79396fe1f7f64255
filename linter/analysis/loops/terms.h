#pragma once

#include <unordered_map>

#include "analysis/flow/definitions.h"
#include "analysis/interner.h"
#include "analysis/loops/sketch.h"
#include "model/file_model.h"

namespace loadlint::loops {

/// Code without blanks, colons and letter case, except in string literals.
std::string squeezed(std::string_view code);

/// Adds the variables, terms and tests of a routine's expressions to a sketch.
class TermWriter {
public:
    TermWriter(const Routine& routine, const FileModel& file, LoopSketch& sketch);

    VariableId variable(const Variable& variable);
    TermId term(const Expr& expr);
    /// A value that depends on these in no known way.
    TermId term(const Ingredients& ingredients);
    Store store(StepId step, const Definition& definition);
    TestId test(const Expr& condition);
    /// Whether the value is other than zero.
    TestId test(TermId value, Span span);

    /// By `VariableId`; null for the clock.
    const std::vector<const Variable*>& variables() const { return variables_.values; }

private:
    TermId value_of(const Definition& definition);
    TermId add(Term term);
    TestId add(Test test);
    TermId constant(std::int64_t value);
    std::optional<std::int64_t> constant_of(const Expr& expr);
    void add_inputs(const Expr& expr, Slope slope, Term& term, Ingredients& rest);
    void add_inputs(const Ingredients& ingredients, Term& term);
    TestId comparison(const Expr& left, Orderings orderings, const Expr& right, Span span);
    TestId positive_test(const Expr& condition);

    const Routine& routine_;
    const FileModel& file_;
    LoopSketch& sketch_;
    Interner<const Variable*> variables_{nullptr};
    std::unordered_map<std::string, TermId> term_ids_;
    Interner<std::string_view> strings_;
};

}  // namespace loadlint::loops
