#pragma once

#include <vector>

#include "semantic/relations.h"

namespace loadlint {

/// The columns that each table variable, row and cursor has, as the binder goes through a routine in source order.
class VariableRelations {
public:
    VariableRelations(const Routine& routine, Relations& relations);

    /// Null for a scalar, and for a table variable that nothing has assigned yet.
    const Relation* of(const Variable& variable) const;
    /// The variable keeps the columns of `relation`, whatever is assigned to it.
    void declare(const Variable& variable, const Relation& relation);
    /// Its rows, and without a declaration its columns, become those of `value`.
    void assign(const Variable& variable, const Relation& value);
    /// Some of its rows change.
    void edit(const Variable& variable);
    /// A statement that was not understood may have assigned anything.
    void forget_assignments() { ++generation_; }

    /// The ways through an IF, or through a loop or handler that may not run. Each starts from the state before it.
    class Branches {
    public:
        explicit Branches(VariableRelations& variables) : variables_(variables), start_(variables.undo_.size()) {}
        void end_branch();
        /// With `is_exhaustive`, one of the branches is always taken.
        void merge(bool is_exhaustive);

    private:
        struct Outcomes {
            const Variable* variable = nullptr;
            const Relation* merged = nullptr;
            std::size_t branches = 0;
            std::size_t last_branch = 0;
        };

        VariableRelations& variables_;
        std::size_t start_;
        std::size_t count_ = 0;
        absl::flat_hash_map<const Variable*, Outcomes> assigned_;
    };

private:
    struct State {
        const Relation* declared = nullptr;
        const Relation* current = nullptr;
        /// `current` is void once `forget_assignments` has raised `generation_` past this.
        std::uint32_t generation = 0;
    };

    void set(const Variable& variable, const Relation* relation);
    /// What is left of two values of a variable where paths meet. Either may be null.
    const Relation* common(const Relation* a, const Relation* b);

    const Routine& routine_;
    Relations& relations_;
    std::vector<State> states_;
    std::vector<std::pair<const Variable*, State>> undo_;
    std::uint32_t generation_ = 0;
};

}  // namespace loadlint
