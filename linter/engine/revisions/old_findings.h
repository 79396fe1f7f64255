#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "engine/workspace.h"
#include "model/results.h"

namespace loadlint {

/// The findings of a base revision. Tells which findings of the current revision are the same faults, also where code
/// has moved or a file has a new name.
class OldFindings {
public:
    /// `fail_on` overrides the configurations.
    explicit OldFindings(std::optional<FailOn> fail_on) : fail_on_(fail_on) {}

    void add(const Workspace& base, Results& results);

    /// Each old finding stands for at most one, which has not risen in level and has not come to fail the run.
    /// `results` holds one for each of `current`.
    std::unordered_set<const Finding*> find_again(std::span<const Workspace> current, std::span<Results> results) const;

    /// What can stay the same about a finding from one revision to another.
    struct Traits {
        /// The rule and the construct.
        std::string fault;
        std::string object;
        std::string path;
        /// As in a baseline's entry: hashes of the code around it.
        std::string context;
        bool is_in_export = false;
        Level level{};
        bool fails = false;
    };

private:
    /// Of each finding.
    std::vector<Traits> traits_of(const Workspace& workspace, Results& results) const;

    std::optional<FailOn> fail_on_;
    std::vector<Traits> old_;
};

}  // namespace loadlint
