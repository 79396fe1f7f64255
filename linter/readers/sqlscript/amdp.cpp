#include "readers/sqlscript/amdp.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "readers/abap/scanner.h"
#include "readers/abap/wait_loops.h"
#include "readers/sqlscript/sql_text.h"
#include "source/errors.h"
#include "source/text.h"

namespace loadlint::sqlscript {
namespace {

using AbapWord = abap::Token;

DataType abap_type(std::string_view name) {
    if (is_one_of(name, {"STRING", "C"}) || name.starts_with("CHAR")) return {TypeFamily::text};
    if (is_one_of(name, {"I", "INT1", "INT2", "INT4", "INT8"})) return {TypeFamily::integer};
    return {};
}

struct Declaration {
    std::vector<const Variable*> parameters;
    /// It implements a CDS scalar function.
    bool is_scalar_function = false;
};

class AmdpReader {
public:
    explicit AmdpReader(FileModel& file) : file_(file), scanner_(file.arena.keep(abap::fold(file.text))) {}

    void read() {
        for (std::vector<AbapWord> words; scanner_.next_statement(words);) {
            std::erase_if(words,
                          [](const AbapWord& word) { return word.kind != AbapWord::Kind::word && word.text != ","; });
            if (words.size() < 2) continue;
            if (words[0].text == "CLASS" || words[0].text == "INTERFACE") class_ = words[1].text;
            if (words[0].text == "METHODS" || words[0].text == "CLASS-METHODS") read_declarations(words);
            if (abap::starts_database_method(words)) read_method(words);
        }
    }

private:
    std::string full_name(std::string_view method) const { return fmt::format("{}=>{}", class_, method); }

    /// `METHODS: a IMPORTING VALUE(x) TYPE i, b EXPORTING ...`. AMDP passes every parameter by value.
    void read_declarations(List<AbapWord> words) {
        Declaration* method = nullptr;
        VariableKind kind = VariableKind::in;
        for (std::size_t i = 1; i < words.size(); ++i) {
            const std::string_view word = words[i].text;
            if (i == 1 || words[i - 1].text == ",") method = &declared_[full_name(word)];
            if (word == "SCALAR" && words[i - 1].text == "FOR") method->is_scalar_function = true;
            if (word == "IMPORTING") kind = VariableKind::in;
            if (word == "EXPORTING" || word == "RETURNING") kind = VariableKind::out;
            if (word == "CHANGING") kind = VariableKind::inout;
            if (word == "VALUE" && i + 3 < words.size() && is_one_of(words[i + 2].text, {"TYPE", "LIKE"})) {
                method->parameters.push_back(file_.arena.make(
                    Variable{{words[i + 1].text, words[i + 1].span}, kind, abap_type(words[i + 3].text)}));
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
        const auto& [parameters, is_scalar_function] =
            declared_[parts.size() == 2 ? fmt::format("{}=>{}", parts[0], parts[1]) : name];
        Routine routine{
            .kind = words[4].text != "FUNCTION" ? RoutineKind::procedure
                    : is_scalar_function        ? RoutineKind::scalar_function
                                                : RoutineKind::table_function,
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
    abap::Scanner scanner_;
    std::string_view class_;
    std::map<std::string, Declaration> declared_;
};

}  // namespace

void read_amdp(FileModel& file) {
    if (find_ignoring_case(file.text, "SQLSCRIPT") != std::string_view::npos) AmdpReader(file).read();
    abap::read_wait_loops(file);
}

}  // namespace loadlint::sqlscript
