#include "engine/fixes/draft.h"

#include <map>
#include <utility>

#include "source/encoding.h"
#include "source/errors.h"
#include "source/secrets.h"
#include "source/text.h"

namespace loadlint {
namespace {

/// Edits that do not overlap, in the order of the text.
class EditPlan {
public:
    explicit EditPlan(std::string_view text) : text_(text), masked_(text) {
        mask_secrets(masked_);
        const std::size_t line_end = text.find('\n');
        uses_crlf_ = line_end != std::string_view::npos && text.substr(0, line_end).ends_with('\r');
    }

    /// All of the fix, or nothing of it.
    bool add(const Fix& fix) {
        std::vector<std::uint32_t> added;
        bool changes_text = false;
        for (const Edit& edit : fix.edits) {
            std::optional<Edit> real = is_free(edit.span) ? unmasked(edit) : std::nullopt;
            if (!real) {
                changes_text = false;
                break;
            }
            changes_text = changes_text || real->span.in(text_) != real->replacement;
            added.push_back(edit.span.begin);
            edits_.emplace(edit.span.begin, std::move(*real));
        }
        if (!changes_text) {
            for (const std::uint32_t begin : added) edits_.erase(begin);
        }
        return changes_text;
    }

    std::string edited_text() const {
        std::string result;
        std::uint32_t at = 0;
        for (const auto& [begin, edit] : edits_) {
            result += Span{at, begin}.in(text_);
            result += edit.replacement;
            at = edit.span.end;
        }
        return result += text_.substr(at);
    }

    decltype(Draft::line_origins) carry(const decltype(Draft::line_origins)& before) const {
        decltype(Draft::line_origins) after;
        std::uint32_t line = 0;
        std::uint32_t at = 0;
        bool is_touched = false;
        const auto end_line = [&] {
            after.push_back(std::exchange(is_touched, false) ? std::nullopt : before.empty() ? line : before[line]);
            ++line;
        };
        const auto keep_until = [&](std::size_t end) {
            for (; at < end; ++at) {
                if (text_[at] == '\n') end_line();
            }
        };
        for (const auto& [begin, edit] : edits_) {
            keep_until(begin);
            is_touched = true;
            line += static_cast<std::uint32_t>(std::ranges::count(edit.span.in(text_), '\n'));
            after.resize(after.size() + static_cast<std::size_t>(std::ranges::count(edit.replacement, '\n')));
            at = edit.span.end;
        }
        keep_until(text_.size());
        end_line();
        return after;
    }

private:
    bool is_free(Span span) const {
        if (span.begin > span.end || span.end > text_.size()) return false;
        const auto next = edits_.lower_bound(span.begin);
        if (next != edits_.end() && (next->first < span.end || next->first == span.begin)) return false;
        return next == edits_.begin() || std::prev(next)->second.span.end <= span.begin;
    }

    /// A check saw only the masked text. What it kept at either end is taken from the real one; an edit that moves or
    /// drops a password cannot be made.
    std::optional<Edit> unmasked(const Edit& edit) const {
        const std::string_view seen = edit.span.in(masked_);
        const std::string_view real = edit.span.in(text_);
        const std::string_view wanted = edit.replacement;
        const std::size_t most = std::min(seen.size(), wanted.size());
        std::size_t head = 0;
        std::size_t tail = 0;
        while (head < most && seen[head] == wanted[head]) ++head;
        while (head + tail < most && seen[seen.size() - 1 - tail] == wanted[wanted.size() - 1 - tail]) ++tail;
        const auto middle = [&](std::string_view part) { return part.substr(head, part.size() - head - tail); };
        if (middle(seen) != middle(real)) return std::nullopt;

        std::string replacement(real.substr(0, head));
        for (const char c : middle(wanted)) {
            if (c == '\n' && uses_crlf_ && !replacement.ends_with('\r')) replacement += '\r';
            replacement += c;
        }
        return Edit{edit.span, replacement += real.substr(real.size() - tail)};
    }

    std::string_view text_;
    std::string masked_;
    bool uses_crlf_ = false;
    std::map<std::uint32_t, Edit> edits_;
};

}  // namespace

Draft with_fixes(const Draft& draft, std::span<const Fix* const> fixes) {
    const DecodedText decoded = decode_text(draft.bytes, draft.configured_encoding);
    // Windows' Japanese and Chinese code pages have two spellings for some characters.
    if (!draft.bytes.starts_with(encode_text(decoded.text, decoded.encoding)))
        throw ReadError({}, "saving it in its encoding would change other bytes; save it as UTF-8");
    EditPlan plan(decoded.text);
    std::size_t count = draft.fix_count;
    for (const Fix* fix : fixes) count += plan.add(*fix) ? 1 : 0;
    return {encode_text(plan.edited_text(), decoded.encoding), plan.carry(draft.line_origins), count,
            draft.configured_encoding};
}

}  // namespace loadlint
