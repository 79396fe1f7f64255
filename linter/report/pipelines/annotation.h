#pragma once

#include <string>
#include <vector>

#include "report/report.h"

namespace loadlint {

/// A finding as a CI server takes it. "Not checked" is one too where it fails the gate, so that the reason shows.
struct Annotation {
    Level level{};
    std::string_view rule;
    /// From the repository's root.
    std::string_view path;
    Position begin;
    Position end;
    std::string message;
    /// The help and the related places, one line each.
    std::vector<std::string> details;
    std::string fingerprint;

    /// The message and its details, each made printable.
    std::string text(std::string_view separator) const;
};

std::vector<Annotation> annotations_of(const Results& results, const ReportOptions& options);

}  // namespace loadlint
