#include "report/html/markup.h"

#include <fmt/format.h>

#include "report/escape.h"
#include "report/terminal.h"
#include "source/text.h"
#include "source/uri.h"

namespace loadlint {

std::string as_html(std::string_view text) {
    return escaped(printable(text), {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}});
}

std::string prose_html(std::string_view text) {
    const std::vector<std::string_view> pieces = split(text, '`');
    // With a backtick left over, one of them is the user's own, and the pairs are unknown.
    if (pieces.size() % 2 == 0) return as_html(text);
    std::string html;
    for (std::size_t i = 0; i < pieces.size(); ++i)
        html += i % 2 == 0 ? as_html(pieces[i]) : fmt::format("<code>{}</code>", as_html(pieces[i]));
    return html;
}

std::string anchor_of(const Finding& finding) {
    return "finding-" + spelt(finding.fingerprint);
}

std::string filter_link(std::string_view field, std::string_view value) {
    return fmt::format("#{}={}", field, percent_encoded(printable(value)));
}

std::string_view level_class(const std::vector<Mark>& marks) {
    const std::optional<Level> level = highest_level(marks);
    return level ? name_of(*level) : "";
}

}  // namespace loadlint
