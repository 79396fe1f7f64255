#include "model/file_model.h"

#include <algorithm>

#include "source/text.h"

namespace loadlint {

Span FileModel::with_trivia(Span span) const {
    for (auto next = std::ranges::lower_bound(comments, span.end, {}, &Span::begin);; span.end = next++->end) {
        while (span.end < text.size() && is_blank(text[span.end])) ++span.end;
        if (next == comments.end() || next->begin > span.end) break;
    }
    for (auto past = std::ranges::lower_bound(comments, span.begin, {}, &Span::begin);; span.begin = (--past)->begin) {
        while (span.begin > 0 && is_blank(text[span.begin - 1])) --span.begin;
        if (past == comments.begin() || std::prev(past)->end < span.begin) break;
    }
    return span;
}

}  // namespace loadlint
