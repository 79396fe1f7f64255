#pragma once

#include <set>

#include "readers/abap/program.h"

/// What makes an ABAP loop a wait.
namespace loadlint::abap {

/// WAIT, a function that sleeps, or a lock request that waits.
bool pauses(const Sentence& sentence);

/// What a function call asks about: the table of jobs or of chain runs, or a lock. Empty for any other statement.
std::string awaited_by(const Sentence& sentence);

/// The clock function of SQL that a system field or method stands for, or nothing.
std::string_view clock_named(std::string_view name);

/// The DO and WHILE statements of the loops that pause, ask for a status or only read the clock, themselves or
/// through the program's other units.
std::set<const Sentence*> find_wait_loops(const Program& program);

}  // namespace loadlint::abap
