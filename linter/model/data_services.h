#pragma once

#include <string>
#include <vector>

#include "model/effects.h"

/// What only Data Services has. Its names are in upper case, and the owner of a table is "DATASTORE.OWNER".
namespace loadlint::ds {

/// A script, loop, conditional, try or catch on Designer's canvas.
struct CanvasStep {
    std::string name;
    /// All of it, with the steps nested in it.
    Span span;
};

/// Fact: the named steps of one file, by their start. `StepTitles` looks them up.
struct CanvasSteps {
    Location where;
    std::vector<CanvasStep> steps;
};

/// The options of a table target that `LoadTarget` has no place for.
struct TargetOptions {
    Reference table;
    std::string datastore;
    /// False if the export does not show which of several configurations is the active one.
    bool is_known = true;
    bool is_in_transaction = false;
    Span transaction_span;
    bool uses_overflow_file = false;
    std::string overflow_file;
    Span overflow_span;
    /// The SQL of its pre-load and post-load commands.
    std::vector<std::string> commands;
};

/// The reason for "not checked" where `TargetOptions::is_known` is false.
inline constexpr std::string_view unknown_configuration =
    "a target has configurations that differ; export it with its datastore";

/// Fact: goes with the `Load` of the same name and place, and has its targets in the same order.
struct DataFlow {
    ObjectName name;
    Location where;
    /// As Designer spells it.
    std::string spelling;
    std::vector<TargetOptions> targets;
};

/// Fact: a password that a datastore's configuration holds. The value is masked, and is not kept.
struct StoredPassword {
    Location where;
    std::string datastore;
    std::string configuration;
    std::string setting;
};

inline constexpr std::string_view path_separator = " > ";

/// "JOB > WORK_FLOW" and "STEP" give "JOB > WORK_FLOW > STEP". The middle of a very long path is left out.
inline std::string extended_path(std::string path, std::string_view last) {
    constexpr std::size_t longest = 160;
    if (path.size() > longest && path.find(path_separator) != path.rfind(path_separator)) {
        path.replace(path.find(path_separator), path.rfind(path_separator) - path.find(path_separator), " > ...");
    }
    return path.append(path.empty() ? "" : path_separator).append(last);
}

/// The object that such a path leads to.
inline std::string last_of_path(const std::string& path) {
    const std::size_t last = path.rfind(path_separator);
    return last == std::string::npos ? path : path.substr(last + path_separator.size());
}

}  // namespace loadlint::ds
