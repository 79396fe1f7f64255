#include "lsp/document.h"

namespace loadlint::lsp {

void Document::apply(const Value& change, PositionUnit unit) {
    const std::string_view inserted = change.at("text").get_ref<const std::string&>();
    const Span replaced =
        change.contains("range") ? Positions(text, unit).span_of(change["range"]) : Span::between(0, text.size());
    text.replace(replaced.begin, replaced.size(), inserted);

    std::erase_if(marks,
                  [&](const Mark& mark) { return mark.span.begin < replaced.end && replaced.begin < mark.span.end; });
    for (Mark& mark : marks) {
        mark.finding.fix.reset();
        if (mark.span.begin < replaced.end) continue;
        mark.span = Span::between(mark.span.begin + inserted.size() - replaced.size(),
                                  mark.span.end + inserted.size() - replaced.size());
    }
    is_unanswered = true;
}

}  // namespace loadlint::lsp
