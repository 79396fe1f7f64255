#include "source/regex.h"

#include <re2/re2.h>

#include <map>
#include <memory>

namespace loadlint {
namespace {

const RE2& compiled(std::string_view pattern, bool ignores_case) {
    thread_local std::map<std::pair<std::string, bool>, std::unique_ptr<RE2>> known;
    std::unique_ptr<RE2>& regex = known[{std::string(pattern), ignores_case}];
    if (!regex) {
        RE2::Options options(RE2::Quiet);
        options.set_case_sensitive(!ignores_case);
        regex = std::make_unique<RE2>(std::string(pattern), options);
    }
    return *regex;
}

}  // namespace

std::string fault_of_regex(std::string_view pattern) {
    return compiled(pattern, false).error();
}

bool matches_whole(std::string_view pattern, std::string_view text, bool ignores_case) {
    return RE2::FullMatch({text.data(), text.size()}, compiled(pattern, ignores_case));
}

}  // namespace loadlint
