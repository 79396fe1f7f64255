#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/hdi_migration.h"
#include "readers/hdi/artefacts.h"
#include "readers/sqlscript/lower/lowering.h"
#include "readers/sqlscript/parse/scanner.h"
#include "readers/sqlscript/sql_text.h"
#include "source/paths.h"
#include "source/text.h"

namespace loadlint::hdi {
namespace {

using sqlscript::Tok;
using sqlscript::Token;

struct Section {
    enum class Kind : std::uint8_t { version, migration, older_version };

    Kind kind = Kind::version;
    std::int64_t number = 0;
    Span head;
    /// From the end of the head to the next one.
    Span body;
    Span open_question;
};

/// `== version = 2`.
std::optional<Section> section_headed(std::string_view line) {
    const std::size_t equals = line.find('=', 2);
    if (!line.starts_with("==") || equals == std::string_view::npos) return std::nullopt;
    const std::string word = lower(trim(line.substr(2, equals - 2)));
    const std::vector<std::string_view> after = words_of(line.substr(equals + 1));
    const std::optional<std::int64_t> number = after.empty() ? std::nullopt : parse_integer(after[0]);
    if (!number || !is_one_of(word, {"version", "migration", "dev-version"})) return std::nullopt;
    using Kind = Section::Kind;
    return Section{word == "version"     ? Kind::version
                   : word == "migration" ? Kind::migration
                                         : Kind::older_version,
                   *number};
}

std::vector<Section> sections_of(std::string_view text) {
    std::vector<Section> sections;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find_first_of("\r\n", start), text.size());
        const std::string_view line = trim(text.substr(start, end - start));
        if (std::optional<Section> section = section_headed(line)) {
            if (!sections.empty()) sections.back().body.end = static_cast<std::uint32_t>(start);
            section->head = Span::of(line, text);
            section->body = Span::between(end, text.size());
            sections.push_back(*section);
        } else if (line.starts_with(">>>>") && !sections.empty() && sections.back().open_question.empty()) {
            sections.back().open_question = Span::of(line, text);
        }
    }
    return sections;
}

/// The text with only the wanted sections left in their places, each closed by a semicolon.
template <class IsWanted>
std::string_view only_sections(FileModel& file, const std::vector<Section>& sections, IsWanted is_wanted) {
    std::string text(file.text);
    bool follows_wanted = false;
    for (const Section& section : sections) {
        const Span blanked = is_wanted(section) ? section.head : section.head.to(section.body);
        std::replace_if(
            text.begin() + blanked.begin, text.begin() + blanked.end, [](char c) { return !is_blank(c); }, ' ');
        if (std::exchange(follows_wanted, is_wanted(section))) text[section.head.begin] = ';';
    }
    return file.arena.keep(text);
}

void read_sql(std::string_view text, FileModel& file) {
    Routine script{.title = std::string(base_name(file.path)),
                   .span = Span::between(0, text.size()),
                   .target = file.settings->hana_target};
    sqlscript::read_sql_text(text, HostMap(), std::move(script), file);
}

class StepReader {
public:
    StepReader(std::string_view text, FileModel& scratch) : words_(scratch, text, map_) { words_.routine = &unused_; }

    /// `steps` are in the order of the text.
    void read_into(std::vector<MigrationStep>& steps) {
        sqlscript::Scanner scanner(words_.folded(), false);
        std::vector<Token> tokens;
        std::size_t step = 0;
        do {
            scanner.scan_statement(tokens);
            while (step + 1 < steps.size() && steps[step + 1].span.begin < tokens[0].span.begin) ++step;
            if (tokens.size() > 1 && steps[step].span.begin < tokens[0].span.begin) read_statement(tokens, steps[step]);
        } while (tokens.back().code != Tok::end_of_input);
    }

private:
    void read_statement(List<Token> tokens, MigrationStep& step) {
        const std::string_view verb = words_.word(tokens[0]);
        const std::string_view noun = words_.word(tokens[1]);
        if (verb == "ALTER" && noun == "TABLE") {
            if (tokens.size() > 5 && tokens[4].code == Tok::open) read_column_list(tokens.subspan(3), step);
        } else if (verb == "RENAME" && noun == "COLUMN") {
            if (tokens.size() < 6) return;
            add_change(tokens[2], {.is_rename = true}, step);
            add_change(tokens[4], {.is_there_afterwards = true, .is_rename = true}, step);
        } else if (!is_one_of(verb, {"INSERT", "UPDATE", "UPSERT", "REPLACE", "DELETE", "COMMENT"}) &&
                   !verb.starts_with("COMMENT ")) {
            const bool has_noun =
                is_one_of(verb, {"ALTER", "CREATE", "DROP", "RENAME", "TRUNCATE"}) && tokens.size() > 2;
            step.forbidden.push_back({has_noun ? std::string(verb).append(" ").append(noun) : std::string(verb),
                                      tokens[0].span.to(tokens[has_noun ? 1 : 0].span)});
        }
    }

    /// `ADD (a INT, b INT)`, `DROP (a, b)`.
    void read_column_list(List<Token> action, MigrationStep& step) {
        const std::string_view verb = words_.word(action[0]);
        if (!is_one_of(verb, {"ADD", "DROP"})) return;
        int depth = 0;
        for (std::size_t i = 1; i + 1 < action.size(); ++i) {
            depth += depth_change(action[i].code);
            if (depth == 0) return;
            if (i == 1 || (depth == 1 && action[i].code == Tok::comma))
                add_change(action[i + 1], {.is_there_afterwards = verb == "ADD"}, step);
        }
    }

    void add_change(const Token& name, ColumnChange change, MigrationStep& step) {
        if (!sqlscript::is_word(name.code)) return;
        const Identifier& column = words_.path(name).parts.back();
        change.column = column.text;
        change.span = column.span;
        step.changes.push_back(std::move(change));
    }

    HostMap map_;
    Routine unused_;
    sqlscript::Lowering words_;
};

/// Steps name the columns of older versions, so their trees are dropped before anything is bound.
std::vector<MigrationStep> read_steps(const std::vector<Section>& sections, FileModel& file) {
    std::vector<MigrationStep> steps;
    for (const Section& section : sections) {
        if (section.kind != Section::Kind::migration) continue;
        steps.push_back({.number = section.number,
                         .span = section.head,
                         .open_question = section.open_question,
                         .is_understood = section.open_question.empty()});
    }
    if (steps.empty()) return steps;
    const std::string_view text = only_sections(file, sections, [](const Section& section) {
        return section.kind == Section::Kind::migration && section.open_question.empty();
    });
    FileModel scratch{file.id, file.path, text, file.settings};
    read_sql(text, scratch);
    StepReader(text, scratch).read_into(steps);
    for (SyntaxFault& fault : scratch.syntax_faults) {
        const auto next = std::ranges::upper_bound(steps, fault.span, {}, &MigrationStep::span);
        if (next == steps.begin()) continue;
        std::prev(next)->is_understood = false;
        std::prev(next)->forbidden.clear();
        file.syntax_faults.push_back(std::move(fault));
    }
    for (const Span comment : scratch.comments) {
        const auto next = std::ranges::upper_bound(steps, comment, {}, &MigrationStep::span);
        if (next != steps.begin()) std::prev(next)->remarks += upper(comment.in(text));
    }
    file.comments.insert(file.comments.end(), scratch.comments.begin(), scratch.comments.end());
    std::ranges::sort(file.comments);
    file.comments.erase(std::unique(file.comments.begin(), file.comments.end()), file.comments.end());
    std::ranges::stable_sort(steps, {}, &MigrationStep::number);
    return steps;
}

}  // namespace

void read_migration_table(FileModel& file) {
    file.kind = "hana-sql";
    const std::vector<Section> sections = sections_of(file.text);
    const auto is_version = [](const Section& section) { return section.kind == Section::Kind::version; };
    // The migrations are compared with the table's definition, so it is made again although the index has it.
    file.is_indexed = false;
    read_sql(only_sections(file, sections, is_version), file);
    const auto version = std::ranges::find_if(sections, is_version);
    if (file.wants_definitions_only || version == sections.end()) return;

    MigrationTable table{.name = {Product::hana, {}, std::string(base_name(file.path))},
                         .where = file.at(version->head),
                         .version = version->number};
    std::vector<Symbol> defined;
    file.definitions.unpack(file.id, defined);
    if (!defined.empty()) table.name = defined.front().name;
    if (!defined.empty() && defined.front().is_complete) {
        table.columns.reserve(defined.front().columns.size());
        for (const Column& column : defined.front().columns) table.columns.push_back(column.name);
    }
    table.steps = read_steps(sections, file);
    file.facts.add(table);
}

}  // namespace loadlint::hdi
