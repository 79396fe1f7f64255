#include "source/documents/workbook/salvage.h"

#include <zlib.h>

#include <algorithm>

#include "source/text.h"

namespace loadlint {
namespace {

/// A part that is not deflated is taken as it is.
std::string start_of_part(std::string_view packed, bool is_deflated) {
    constexpr std::size_t enough = std::size_t{32} << 10U;
    packed = packed.substr(0, enough);
    z_stream stream{};
    if (!is_deflated || inflateInit2(&stream, -MAX_WBITS) != Z_OK) return std::string(packed);
    std::string text(enough, '\0');
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(text.data());
    stream.avail_out = static_cast<uInt>(text.size());
    inflate(&stream, Z_SYNC_FLUSH);
    text.resize(stream.total_out);
    inflateEnd(&stream);
    return text;
}

std::string texts_as_line(std::string_view xml) {
    constexpr std::size_t most = 200;
    std::string line;
    std::size_t count = 0;
    for (const std::string_view piece : split(xml, '<')) {
        const std::string_view text = trim(piece.substr(std::min(piece.find('>'), piece.size() - 1) + 1));
        if (text.empty() || text.find_first_of(",\"\r\n") != std::string_view::npos) continue;
        line.append(text) += ',';
        if (++count == most) break;
    }
    return line + '\n';
}

}  // namespace

// A zip file that is cut short has lost its directory, without which minizip opens nothing. Each part also has a
// header of its own, though.
std::string salvage_first_texts(std::string_view bytes) {
    constexpr std::string_view signature = "PK\3\4";
    constexpr std::size_t header_size = 30;
    constexpr std::size_t most_parts = 30;
    std::string lines;
    std::size_t parts = 0;
    for (std::size_t at = bytes.find(signature); at != std::string_view::npos && parts < most_parts;
         at = bytes.find(signature, at + 1)) {
        const std::string_view part = bytes.substr(at);
        if (part.size() < header_size) break;
        const auto field = [&](std::size_t offset) -> std::size_t {
            return static_cast<unsigned char>(part[offset]) + 256U * static_cast<unsigned char>(part[offset + 1]);
        };
        const std::size_t method = field(8);
        const std::string_view name = part.substr(header_size, field(26));
        const std::size_t data = std::min(header_size + name.size() + field(28), part.size());
        if (name != "xl/sharedStrings.xml" && !name.starts_with("xl/worksheets/")) continue;
        lines += texts_as_line(start_of_part(part.substr(data), method == Z_DEFLATED));
        ++parts;
    }
    return lines;
}

}  // namespace loadlint
