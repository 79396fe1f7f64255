#include "engine/adoption/contexts.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "engine/project_step.h"
#include "source/hash.h"
#include "source/parallel.h"
#include "source/text.h"

namespace loadlint {
namespace {

/// Ignores blanks and letter case, as fingerprints do.
std::string short_hash(std::string_view code) {
    std::string plain = upper(code);
    std::erase_if(plain, is_blank);
    return fmt::format("{:04x}", hash_of(plain) & 0xFFFFU);
}

std::string lines_context_at(std::string_view text, std::size_t offset) {
    // An export can be one long line.
    constexpr std::size_t reach = 300;
    offset = std::min(offset, text.size());
    // CRLF counts once, so that every checkout gives the same hashes.
    const auto width_at = [&](std::size_t at) { return text.substr(at, 2) == "\r\n" ? 0U : 1U; };
    std::size_t from = offset;
    std::size_t to = offset;
    for (std::size_t left = reach; left > 0 && from > 0;) left -= width_at(--from);
    for (std::size_t left = reach; left > 0 && to < text.size();) left -= width_at(to++);
    const std::string_view near = text.substr(from, to - from);
    const std::size_t begin = near.substr(0, offset - from).find_last_of("\r\n") + 1;
    const std::size_t end = std::min(near.find_first_of("\r\n", offset - from), near.size());
    const std::string_view above = trim(near.substr(0, begin));
    const std::string_view below = trim(near.substr(end));
    return fmt::format("{} {} {}", short_hash(near.substr(begin, end - begin)),
                       short_hash(above.substr(above.find_last_of("\r\n") + 1)),
                       short_hash(below.substr(0, below.find_first_of("\r\n"))));
}

/// A statement, or the head of a block. Baselines store its hashes, so it must not depend on a grammar.
struct Passage {
    std::size_t end = 0;
    /// Without blanks and comments.
    std::string code;
    std::string_view first_word;
    std::string_view first_table;
};

constexpr std::string_view passage_ends[] = {";", "BEGIN", "THEN", "ELSE", "DO"};
constexpr std::string_view table_leads[] = {"FROM", "INTO", "UPDATE", "UPSERT"};

/// The last one ends with the text.
std::vector<Passage> passages_of(std::string_view text) {
    std::vector<Passage> passages(1);
    bool awaits_table = false;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view rest = text.substr(at);
        const bool is_comment = rest.starts_with("--") || rest.starts_with("//") || rest.starts_with("/*");
        std::size_t size = 1;
        if (is_comment) {
            size = rest[1] == '*' ? std::min(rest.find("*/"), rest.size()) + 2 : rest.find_first_of("\r\n");
        } else if (rest[0] == '\'') {
            size = std::min(rest.find_first_of("'\n", 1), rest.size()) + 1;
        } else if (is_letter(rest[0])) {
            while (size < rest.size() && (is_alphanumeric(rest[size]) || rest[size] == '_')) ++size;
        }
        const std::string_view token = rest.substr(0, size);
        at += token.size();
        if (is_comment || is_blank(token[0])) continue;
        Passage& passage = passages.back();
        passage.code += token;
        if (passage.first_word.empty()) passage.first_word = token;
        if (std::exchange(awaits_table, false)) passage.first_table = rest.substr(0, rest.find_first_of(" \t\r\n(),;"));
        const auto is_token = [&](std::string_view word) { return equals_ignoring_case(token, word); };
        awaits_table = passage.first_table.empty() && std::ranges::any_of(table_leads, is_token);
        if (std::ranges::none_of(passage_ends, is_token)) continue;
        passage.end = at;
        passages.emplace_back();
    }
    passages.back().end = std::string_view::npos;
    return passages;
}

}  // namespace

std::string likeness_key(unsigned likeness, std::string_view path, std::string_view context) {
    std::string key((likeness & same_path) != 0 ? path : "");
    unsigned part = same_line;
    for (const std::string_view hash : words_of(context)) {
        if (part < same_path && (likeness & part) != 0) key.append("\n").append(hash);
        part <<= 1U;
    }
    return key;
}

std::vector<std::string> contexts_of(std::span<const std::size_t> indexes, const Workspace& workspace,
                                     Results& results) {
    std::map<FileId, std::vector<std::size_t>> by_file;
    for (std::size_t i = 0; i < indexes.size(); ++i) by_file[results.findings[indexes[i]].where.file].push_back(i);
    const std::vector<std::pair<FileId, std::vector<std::size_t>>> files(by_file.begin(), by_file.end());

    std::vector<std::string> contexts(indexes.size());
    for_each_in_parallel(files.size(), workspace.jobs(), [&](std::size_t number) {
        const FileId file = files[number].first;
        load_shown_text(workspace, file, results);
        const std::string_view text = results.files[index_of(file)].shown->text;
        const std::vector<Passage> passages = passages_of(workspace.file(file).result.is_export ? "" : text);
        std::map<const Passage*, std::string> hashes;
        for (const std::size_t i : files[number].second) {
            constexpr std::size_t start_size = 32;
            const std::size_t offset = results.findings[indexes[i]].where.span.begin;
            const Passage& passage = *std::ranges::upper_bound(passages, offset, {}, &Passage::end);
            std::string& hash = hashes[&passage];
            if (hash.empty()) {
                hash = fmt::format("{} {} {}", short_hash(passage.code), short_hash(passage.code.substr(0, start_size)),
                                   short_hash(fmt::format("{}.{}", passage.first_word, passage.first_table)));
            }
            contexts[i] = fmt::format("{} {}", lines_context_at(text, offset), hash);
        }
    });
    return contexts;
}

std::vector<std::string> contexts_of(const Workspace& workspace, Results& results) {
    std::vector<std::size_t> all(results.findings.size());
    std::iota(all.begin(), all.end(), std::size_t{0});
    return contexts_of(all, workspace, results);
}

}  // namespace loadlint
