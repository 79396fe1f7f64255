#include "source/git_leftovers.h"

#include <algorithm>

#include "source/text.h"

namespace loadlint {
namespace {

constexpr std::size_t no_marker = std::string_view::npos;

/// Where the next line starts that consists of `marker`, with or without a label.
std::size_t find_marker(std::string_view text, std::string_view marker, std::size_t from) {
    for (std::size_t at = text.find(marker, from); at != no_marker; at = text.find(marker, at + marker.size())) {
        const std::size_t end = at + marker.size();
        const bool starts_line = at == 0 || text[at - 1] == '\n' || text[at - 1] == '\r';
        if (starts_line && (end == text.size() || is_blank(text[end]))) return at;
    }
    return no_marker;
}

std::size_t past_marker_line(std::string_view text, std::size_t marker) {
    return std::min(text.find_first_not_of("\r\n", text.find_first_of("\r\n", marker)), text.size());
}

}  // namespace

bool is_lfs_pointer(std::string_view text) {
    return text.starts_with("version https://git-lfs.github.com/spec/");
}

ReadError lfs_pointer_error() {
    return {{}, "it is a Git LFS pointer, not the file itself; run `git lfs pull`"};
}

std::optional<MergeConflict> find_merge_conflict(std::string_view text) {
    constexpr std::string_view opening = "<<<<<<<";
    std::optional<MergeConflict> conflict;
    std::size_t done = 0;
    while (true) {
        const std::size_t open = find_marker(text, opening, done);
        const std::size_t middle = find_marker(text, "=======", open);
        const std::size_t close = find_marker(text, ">>>>>>>", middle);
        if (close == no_marker) break;
        if (!conflict) {
            conflict = {{Span::between(open, open + opening.size()), "it has an unresolved merge conflict"}, {}};
        }
        const std::string_view side = Span::between(past_marker_line(text, open), middle).in(text);
        conflict->first_side.append(text.substr(done, open - done));
        conflict->first_side.append(side.substr(0, find_marker(side, "|||||||", 0)));
        done = past_marker_line(text, close);
    }
    if (conflict) conflict->first_side.append(text.substr(done));
    return conflict;
}

void require_no_git_leftovers(std::string_view text) {
    if (is_lfs_pointer(text)) throw lfs_pointer_error();
    if (const std::optional<MergeConflict> conflict = find_merge_conflict(text)) throw ReadError(conflict->error);
}

}  // namespace loadlint
