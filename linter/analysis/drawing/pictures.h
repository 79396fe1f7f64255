#pragma once

#include "analysis/drawing/drawing.h"
#include "model/project.h"
#include "model/results.h"
#include "source/duration.h"

namespace loadlint {

/// A schedule against the time that its runs take.
struct ScheduleChart {
    struct Bar {
        /// Nothing for a duration that was not measured as one run.
        std::optional<Instant> start;
        Duration duration{};
    };

    std::string object;
    /// The shortest between two starts.
    Duration gap{};
    /// The usual long run.
    Duration usual{};
    /// Oldest first. Empty if no duration is known.
    std::vector<Bar> bars;
    /// Where the durations come from.
    std::string basis;
};

/// What the HTML report draws.
struct Pictures {
    std::vector<Drawing> chains;
    std::vector<ScheduleChart> schedules;

    /// Adds the chains and schedules of the files that were asked for. Equal copies of a chain are drawn once.
    void add(const Project& project, const Results& results);
};

}  // namespace loadlint
