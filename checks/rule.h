#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/finding.h"
#include "model/gap.h"

namespace loadlint {

struct Change;
struct ConfigurationKey;
struct Facts;
class Project;
struct FileModel;
struct Routine;

/// Where one rule leaves its answers.
class Report {
public:
    Report(std::string_view rule, std::vector<Finding>& findings, std::vector<NotChecked>& gaps)
        : rule_(rule), findings_(findings), gaps_(gaps) {}

    void add(Finding finding) {
        finding.rule = rule_;
        findings_.push_back(std::move(finding));
    }

    /// The rule lacks what it needs to judge `object`. `reason` says what, and what to export to close the gap.
    void not_checked(Location where, std::string object, std::string reason) {
        gaps_.push_back({where, std::move(object), std::move(reason), std::string(rule_)});
    }

private:
    std::string_view rule_;
    std::vector<Finding>& findings_;
    std::vector<NotChecked>& gaps_;
};

/// Turns a file's trees into facts while the trees still exist.
using Collector = void (*)(const FileModel& file, Facts& facts);

/// What checks/<topic>/<rule_name>.cpp defines, as `loadlint::checks::<rule_name>::rule`. Every step is optional.
struct Rule {
    /// The highest level of its findings.
    Level level = Level::warning;
    bool is_on_by_default = true;

    // Per file, in parallel.
    void (*check_file)(const FileModel& file, Report& report) = nullptr;
    void (*check_routine)(const Routine& routine, const FileModel& file, Report& report) = nullptr;
    /// What `check_project` needs beyond the readers' facts. One that several rules name runs once.
    Collector collectors[3] = {};

    // Once, over the facts of all files.
    void (*check_project)(const Project& project, Report& report) = nullptr;
    /// Once, if two revisions are compared.
    void (*check_change)(const Change& change, Report& report) = nullptr;

    /// `check_routine` also gets the routines that are `is_generated`, whose queries nobody wrote.
    bool checks_generated = false;
    /// Its table or tables in loadlint.toml. `Settings::options_under` gives what the user wrote there.
    const ConfigurationKey* options = nullptr;
    /// Where a reader did not understand one of these, the rule is "not checked".
    Input needs[2] = {};
};

}  // namespace loadlint
