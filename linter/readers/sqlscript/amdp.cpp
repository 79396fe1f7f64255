#include "readers/sqlscript/amdp.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "readers/sqlscript/parse/lines.h"
#include "readers/sqlscript/sql_text.h"
#include "source/errors.h"
#include "source/text.h"

namespace loadlint::sqlscript {
namespace {

/// A word or a comma of an ABAP statement, in upper case.
using AbapWord = Identifier;

/// Finds the statements of ABAP source, which is all that is needed of it: where an AMDP method starts, and how its
/// parameters are declared.
class AbapScanner {
public:
    explicit AbapScanner(std::string_view folded) : text_(folded) {}

    /// The words up to the next full stop, without literals and comments. False at the end of the text.
    bool next_statement(std::vector<AbapWord>& words) {
        words.clear();
        while (at_ < text_.size()) {
            const std::size_t begin = at_++;
            const char c = text_[begin];
            if (c == '.') return true;
            // A method that is saved as `.sql` may have SQL's comments around it.
            const bool is_sql_comment = text_.substr(begin, 2) == "--" && is_first_in_line(text_, begin);
            if (c == '"' || is_sql_comment || (c == '*' && starts_line(begin))) {
                skip_line();
            } else if (c == '\'' || c == '`' || c == '|') {
                skip_literal(c);
            } else if (c == ',' || !is_separator(c)) {
                while (c != ',' && at_ < text_.size() && !is_separator(text_[at_])) ++at_;
                words.push_back({text_.substr(begin, at_ - begin), Span::between(begin, at_)});
            }
        }
        return false;
    }

    /// The text up to ENDMETHOD, where the scanner goes on.
    std::optional<Span> method_body() {
        constexpr std::string_view closer = "ENDMETHOD";
        const std::size_t begin = at_;
        while ((at_ = text_.find(closer, at_)) != std::string_view::npos) {
            const std::string_view body = text_.substr(begin, at_ - begin);
            const std::string_view line = body.substr(body.find_last_of("\r\n") + 1);
            if (line.starts_with('*') || contains(line, "--")) {
                skip_line();
            } else if (trim(text_.substr(at_ + closer.size(), 80)).starts_with('.')) {
                return Span::between(begin, at_);
            } else {
                at_ += closer.size();
            }
        }
        return std::nullopt;
    }

private:
    static bool is_separator(char c) { return is_blank(c) || contains(".,:()\"'`|!", {&c, 1}); }
    bool starts_line(std::size_t at) const { return at == 0 || text_[at - 1] == '\n' || text_[at - 1] == '\r'; }
    void skip_line() { at_ = std::min(text_.find_first_of("\r\n", at_), text_.size()); }

    /// No literal spans lines, except for the code inside a string template's braces.
    void skip_literal(char quote) {
        for (int braces = 0; at_ < text_.size(); ++at_) {
            const char c = text_[at_];
            if (quote == '|' && c == '\\') ++at_;
            if (quote == '|') braces += c == '{' ? 1 : c == '}' ? -1 : 0;
            if (braces <= 0 && (c == quote || c == '\n')) break;
        }
        ++at_;
    }

    std::string_view text_;
    std::size_t at_ = 0;
};

DataType abap_type(std::string_view name) {
    if (is_one_of(name, {"STRING", "C"}) || name.starts_with("CHAR")) return {TypeFamily::text};
    if (is_one_of(name, {"I", "INT1", "INT2", "INT4", "INT8"})) return {TypeFamily::integer};
    return {};
}

/// In upper case and with blanks for no-break spaces, in UTF-8 or Latin-1. Every byte keeps its place.
std::string fold_abap(std::string_view text) {
    std::string folded = upper(text);
    for (std::size_t at = 0; (at = folded.find('\xA0', at)) != std::string::npos;) {
        folded[at] = ' ';
        if (at > 0 && folded[at - 1] == '\xC2') folded[at - 1] = ' ';
    }
    return folded;
}

class AmdpReader {
public:
    explicit AmdpReader(FileModel& file) : file_(file), scanner_(file.arena.keep(fold_abap(file.text))) {}

    void read() {
        for (std::vector<AbapWord> words; scanner_.next_statement(words);) {
            if (words.size() < 2) continue;
            if (words[0].text == "CLASS" || words[0].text == "INTERFACE") class_ = words[1].text;
            if (words[0].text == "METHODS" || words[0].text == "CLASS-METHODS") read_declarations(words);
            if (words[0].text == "METHOD" && words.size() > 4 && words[2].text == "BY" && words[3].text == "DATABASE")
                read_method(words);
        }
    }

private:
    std::string full_name(std::string_view method) const { return fmt::format("{}=>{}", class_, method); }

    /// `METHODS: a IMPORTING VALUE(x) TYPE i, b EXPORTING ...`. AMDP passes every parameter by value.
    void read_declarations(List<AbapWord> words) {
        std::vector<const Variable*>* parameters = nullptr;
        VariableKind kind = VariableKind::in;
        for (std::size_t i = 1; i < words.size(); ++i) {
            const std::string_view word = words[i].text;
            if (i == 1 || words[i - 1].text == ",") parameters = &declared_[full_name(word)];
            if (word == "IMPORTING") kind = VariableKind::in;
            if (word == "EXPORTING" || word == "RETURNING") kind = VariableKind::out;
            if (word == "CHANGING") kind = VariableKind::inout;
            if (word == "VALUE" && i + 3 < words.size() && is_one_of(words[i + 2].text, {"TYPE", "LIKE"})) {
                parameters->push_back(file_.arena.make(Variable{words[i + 1], kind, abap_type(words[i + 3].text)}));
            }
        }
    }

    void read_method(List<AbapWord> words) {
        file_.kind = "abap-amdp";
        const std::optional<Span> body = scanner_.method_body();
        if (!body) throw ReadError(words[1].span, fmt::format("the method {} has no ENDMETHOD", words[1].text));
        if (std::ranges::count(words, "SQLSCRIPT", &AbapWord::text) == 0) return;

        const std::string name = full_name(words[1].text);
        // `interface~method` is declared by the interface.
        const std::vector<std::string_view> parts = split(words[1].text, '~');
        const std::vector<const Variable*>& parameters =
            declared_[parts.size() == 2 ? fmt::format("{}=>{}", parts[0], parts[1]) : name];
        Routine routine{
            .kind = words[4].text == "FUNCTION" ? RoutineKind::table_function : RoutineKind::procedure,
            .language = Language::amdp,
            .name = {Product::hana, "", name},
            .title = name,
            .name_span = words[1].span,
            .span = words[0].span.to(*body),
            .target = file_.settings->hana_target,
            .parameters = file_.arena.copy(parameters),
            .runs_as_definer = false,
            // Those of an interface's method or of a CDS table function are in another file.
            .has_unseen_parameters = parameters.empty(),
            .reads_only = std::ranges::count(words, "READ-ONLY", &AbapWord::text) > 0,
        };
        read_sql_text(body->in(file_.text), HostMap(body->begin), std::move(routine), file_);
    }

    FileModel& file_;
    AbapScanner scanner_;
    std::string_view class_;
    std::map<std::string, std::vector<const Variable*>> declared_;
};

}  // namespace

void read_amdp(FileModel& file) {
    if (find_ignoring_case(file.text, "SQLSCRIPT") != std::string_view::npos) AmdpReader(file).read();
}

}  // namespace loadlint::sqlscript
