#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/facts.h"
#include "model/schedule.h"

namespace loadlint {

/// As `Run::seconds`: negative without an end, or with one before the start.
inline std::int32_t seconds_between(Instant start, std::optional<Instant> end) {
    return end ? static_cast<std::int32_t>(std::clamp<std::int64_t>((*end - start).count(), -1, INT32_MAX)) : -1;
}

/// Sorts the rows of a log into one `RunHistory` an object, without allocating for each row.
class RunCollector {
public:
    /// `key` is the cells that identify the object. `describe` returns its history, without runs, when it is new.
    template <class Describe>
    void add(std::initializer_list<std::string_view> key, const Run& run, Describe describe) {
        key_.clear();
        for (const std::string_view part : key) key_.append(part).push_back('\n');
        const auto [entry, is_new] = places_.try_emplace(key_, histories_.size());
        if (is_new) histories_.push_back(describe());
        histories_[entry->second].runs.push_back(run);
    }

    void move_to(Facts& facts) {
        for (RunHistory& history : histories_) facts.add(std::exchange(history, {}));
    }

private:
    std::string key_;
    std::unordered_map<std::string, std::size_t> places_;
    std::vector<RunHistory> histories_;
};

}  // namespace loadlint
