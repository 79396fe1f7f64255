#pragma once

#include <stdexcept>
#include <string>

#include "source/span.h"

namespace loadlint {

/// A file of a kind that we read is damaged or past a limit. Becomes an `unreadable-file` finding; the other files
/// still run.
class ReadError : public std::runtime_error {
public:
    ReadError(Span place, const std::string& cause) : std::runtime_error(cause), span(place) {}

    Span span;
};

/// The tool cannot do its job: a bad option, bad configuration, a missing path. Ends the run with status 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace loadlint
