#include "source/documents/workbook/element_stream.h"

#include <fmt/format.h>

#include <utility>

#include "source/documents/workbook/workbook.h"
#include "source/documents/xml.h"
#include "source/errors.h"
#include "source/text.h"

namespace loadlint {
namespace {

constexpr std::size_t nowhere = std::string::npos;
constexpr std::size_t longest_element = std::size_t{16} << 20U;

}  // namespace

pugi::xml_node ElementStream::next() {
    while (!next_.empty() || parse_more()) {
        const pugi::xml_node element = std::exchange(next_, next_.next_sibling());
        if (local_name(element) == name_) return element;
    }
    return {};
}

bool ElementStream::parse_more() {
    std::size_t end = nowhere;
    while (end == nowhere) {
        const std::size_t searched = pending_.size();
        if (searched > longest_element) {
            throw OversizedWorkbook(
                fmt::format("it unpacks to more than the limit of {} MiB for one row or text", longest_element >> 20U));
        }
        if (!reader_.append_to(pending_)) {
            // What is left may hold empty elements, but must close the part.
            if (trim(pending_).ends_with('>')) return false;
            throw ReadError({}, "a part of the workbook is cut short");
        }
        end = last_end_tag(searched);
    }
    const std::size_t start = first_start_tag(end);
    if (start == nowhere ||
        !parsed_.load_buffer(&pending_[start], end - start, pugi::parse_default | pugi::parse_ws_pcdata_single,
                             pugi::encoding_utf8)) {
        throw ReadError({}, "a part of the workbook is not well-formed XML");
    }
    pending_.erase(0, end);
    next_ = parsed_.first_child();
    return true;
}

std::size_t ElementStream::opening_of(std::size_t name_at, std::string_view opening) const {
    std::string_view before = std::string_view(pending_).substr(0, name_at);
    if (before.ends_with(':')) {
        before.remove_suffix(1);
        while (!before.empty() && (is_letter(before.back()) || is_digit(before.back()))) before.remove_suffix(1);
    }
    return before.ends_with(opening) ? before.size() - opening.size() : nowhere;
}

std::size_t ElementStream::first_start_tag(std::size_t end) const {
    for (std::size_t at = pending_.find(name_); at < end; at = pending_.find(name_, at + 1)) {
        const std::size_t start = opening_of(at, "<");
        if (start != nowhere && !is_letter(pending_[at + name_.size()])) return start;
    }
    return nowhere;
}

std::size_t ElementStream::last_end_tag(std::size_t from) const {
    const std::string tail = name_ + '>';
    std::size_t end = nowhere;
    for (std::size_t at = pending_.find(tail, from - std::min(from, name_.size())); at != nowhere;
         at = pending_.find(tail, at + 1)) {
        if (opening_of(at, "</") != nowhere) end = at + tail.size();
    }
    return end;
}

}  // namespace loadlint
