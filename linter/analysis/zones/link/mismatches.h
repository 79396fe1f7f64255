#pragma once

#include <vector>

#include "analysis/zones/link/tags.h"

namespace loadlint::zones {

enum class Match : std::uint8_t {
    agree,
    differ,
    /// One zone is the server's or has a name that is not known, and the other is a named one.
    zone_unsettled,
    /// Hours were added by hand, and the server's zone would tell whether they are the right ones.
    shift_unsettled,
};

/// A comparison, difference or conversion whose sides do not agree.
struct UseMismatch {
    const LinkedFile* file = nullptr;
    const Use* use = nullptr;
    Match match = Match::differ;
    Tag left;
    /// Has no zone if a conversion's zone is not a constant.
    Tag right;
};

/// A write or argument in another zone than its slot's declared one, or than most of its writes.
struct StoreMismatch {
    const Slot* slot = nullptr;
    Match match = Match::differ;
    const Input* store = nullptr;
    Tag stored;
    /// Null if the slot's zone is declared.
    const Input* other = nullptr;
    Tag expected;
};

std::vector<UseMismatch> use_mismatches(const Tags& tags);
std::vector<StoreMismatch> store_mismatches(const Tags& tags);

}  // namespace loadlint::zones
