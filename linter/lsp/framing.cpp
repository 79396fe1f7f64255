#include "lsp/framing.h"

#include <istream>
#include <ostream>

#include "source/input_limits.h"
#include "source/text.h"

namespace loadlint::lsp {
namespace {

/// Keeps only the end of a long line, where the next header is if a body ran into it.
bool read_header_line(std::istream& in, std::string& line) {
    constexpr std::size_t longest = 1024;
    line.clear();
    for (char c = 0; in.get(c) && c != '\n';) {
        if (line.size() == 2 * longest) line.erase(0, longest);
        line += c;
    }
    return in.good();
}

}  // namespace

std::optional<Frame> read_frame(std::istream& in) {
    constexpr std::string_view length_header = "CONTENT-LENGTH:";
    std::optional<std::int64_t> length;
    bool has_header = false;
    for (std::string line;;) {
        if (!read_header_line(in, line)) return std::nullopt;
        if (trim(line).empty() && has_header) break;
        has_header = has_header || !trim(line).empty();
        const std::size_t at = find_ignoring_case(line, length_header);
        if (at != std::string::npos) length = parse_integer(trim(line.substr(at + length_header.size())));
    }
    if (!length || *length < 0) return Frame{.error = "the message has no valid Content-Length"};
    if (static_cast<std::size_t>(*length) > limits::file_bytes) {
        in.ignore(*length);
        return Frame{.error = "the message is larger than the largest file that loadlint reads"};
    }

    // Grown as it arrives, since the header may promise more than comes.
    constexpr std::size_t step = std::size_t{1} << 20U;
    Frame frame;
    while (frame.body.size() < static_cast<std::size_t>(*length)) {
        const std::size_t had = frame.body.size();
        frame.body.resize(std::min(had + step, static_cast<std::size_t>(*length)));
        if (!in.read(frame.body.data() + had, static_cast<std::streamsize>(frame.body.size() - had)))
            return std::nullopt;
    }
    return frame;
}

void write_frame(std::ostream& out, std::string_view body) {
    out << "Content-Length: " << body.size() << "\r\n\r\n" << body << std::flush;
}

}  // namespace loadlint::lsp
