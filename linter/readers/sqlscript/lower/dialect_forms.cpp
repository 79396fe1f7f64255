// Finds the forms of other databases, and of HANA 2 only, in what the grammar takes as a loose run of tokens.
#include <algorithm>
#include <vector>

#include "readers/sqlscript/lower/lowering.h"
#include "readers/sqlscript/parse/pieces.h"
#include "source/text.h"

namespace loadlint::sqlscript {
namespace {

using Phrases = std::vector<std::vector<std::string_view>>;

Phrases phrases_of(std::string_view list) {
    Phrases phrases;
    for (const std::string_view phrase : split(list, '|')) phrases.push_back(words_of(phrase));
    return phrases;
}

// From SAP's compatibility list, without what HANA Cloud's own reference describes again. `_` is any word.

const Phrases& removed_statements() {
    static const Phrases phrases = phrases_of(
        "_ EXTENDED STORAGE|_ EXTENDED ROW STORAGE|_ GEOCODE INDEX|ALTER FULLTEXT INDEX|DROP FULLTEXT INDEX|"
        "CREATE DATABASE|ALTER DATABASE|DROP DATABASE|RENAME DATABASE|RECOVER DATABASE|RECOVER DATA|BACKUP CHECK|"
        "BACKUP DATA|BACKUP LIST DATA|_ ENCRYPTION ROOT KEYS|_ CLIENTSIDE ENCRYPTION|MERGE HISTORY DELTA|"
        "SET SYSTEM LICENSE|UNSET SYSTEM LICENSE|SET HISTORY SESSION|SET SESSION GROUP|ALTER SYSTEM ALTER DATAVOLUME|"
        "ALTER SYSTEM ENCRYPTION CONFIGURATION|ALTER SYSTEM START DATABASE|ALTER SYSTEM STOP DATABASE|"
        "ALTER SYSTEM _ SYSTEM REPLICATION|ALTER SYSTEM RECLAIM FLEXIBLE TABLES|ALTER SYSTEM LOGGING");
    return phrases;
}

const Phrases& removed_clauses() {
    static const Phrases phrases = phrases_of(
        "SCHEMA FLEXIBILITY|EXTENDED STORAGE|DEFAULT STORAGE|WITHOUT HISTORY|LOGGING RETENTION|DELTA LOG|"
        "WITH SCRAMBLE|WITH STRIP|TYPE CHECK|LOGON TICKET|ASSERTION TICKET|RSERVE REMOTE SOURCES|INTO HISTORY INDEX|"
        "DATA ADMIN|USER ADMIN|TENANT ADMIN|APPLICATION PRIVILEGE|CREATE R SCRIPT|LATENCY HISTORY");
    return phrases;
}

/// How many of the first tokens are one of the phrases.
std::size_t phrase_length(List<Token> tokens, const Phrases& phrases, std::string_view folded) {
    const auto found = std::ranges::find_if(
        phrases, [&](List<std::string_view> phrase) { return starts_with_words(tokens, phrase, folded); });
    return found == phrases.end() ? 0 : found->size();
}

}  // namespace

void Lowering::note_definition_forms(Syntax node) {
    const Syntax name = node.child();
    const auto note_before_name = [&](Tok code, DialectForm form) {
        if (const Token* token = node.find(code); token != nullptr && token < &name.token()) note(form, token->span);
    };
    note_before_name(Tok::TEMP_, DialectForm::temp_table);
    note_before_name(Tok::HISTORY_, DialectForm::history_table);
    if (node.kind() == Kind::create_type && node.token().code == Tok::CREATE_)
        note(DialectForm::create_type, node.token().span.to(name.token_before().span));
    const Token* rest = &name.token_after();
    if (node.kind() == Kind::alter_table) note_alter_forms({rest, &node.token_after()});
    note_clause_forms({rest, &node.token_after()});
}

void Lowering::note_alter_forms(List<Token> action) {
    // The token after the last is the semicolon.
    const Token& second = action.data()[1];
    const Span head = action[0].span.to(second.code == Tok::COLUMN_ ? second.span : action[0].span);
    const std::string_view verb = word(action[0]);
    if (verb == "MODIFY" && !is_one_of(word(second), {"PARTITION", "RANGE"}))
        return note(DialectForm::modify_column, action[0].span);
    if (verb == "RENAME" && is_among<Tok::TO_, Tok::COLUMN_>(second.code))
        return note(DialectForm::rename_in_alter, head);
    if (action.size() == 2 && second.code == Tok::HISTORY_ && is_one_of(verb, {"CREATE", "DROP"}))
        return note(DialectForm::removed_words, action[0].span.to(second.span));

    const bool is_column = second.code == Tok::COLUMN_ && action.size() > 2 && is_word(action[2].code);
    const bool is_typed = action.size() > 2 && second.code == Tok::name && sql_type(word(action[2]), {}, {}) &&
                          word(second) != "ASSOCIATION";
    const bool is_lone_name = action.size() == 2 && second.code == Tok::name &&
                              !is_one_of(word(second), {"REPLICA", "REPLICAS", "PARTITIONS", "ASSOCIATIONS"});
    const bool lacks_brackets = verb == "DROP" ? is_column || is_lone_name : is_column || is_typed;
    if (lacks_brackets && is_one_of(verb, {"ADD", "ALTER", "DROP"})) note(DialectForm::unbracketed_columns, head);
}

void Lowering::note_clause_forms(List<Token> tokens) {
    int depth = 0;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        const Tok code = tokens[i].code;
        depth += depth_change(code);
        if (code == Tok::ON_ && i + 3 < tokens.size() && word(tokens[i + 2]) == "NO" && word(tokens[i + 3]) == "ACTION")
            note(DialectForm::no_action, tokens[i + 2].span.to(tokens[i + 3].span));
        // In brackets and in a query, these words can be a column and its type or alias.
        if (code == Tok::SELECT_ && depth == 0) return;
        if (depth != 0 || !is_word(code)) continue;
        std::size_t length = phrase_length(tokens.subspan(i), removed_clauses(), folded_);
        if (code == Tok::SERIES_ && i > 0 && tokens[i - 1].code == Tok::close && tokens[i + 1].code == Tok::open)
            length = 1;
        if (length > 0) note(DialectForm::removed_words, tokens[i].span.to(tokens[i + length - 1].span));
    }
}

void Lowering::note_command_forms(List<Token> tokens) {
    if (const std::size_t length = phrase_length(tokens, removed_statements(), folded_);
        length > 0 && word(tokens[0]) != "GRANT")
        return note(DialectForm::removed_words, tokens[0].span.to(tokens[length - 1].span));
    note_clause_forms(tokens);
}

void Lowering::note_hint_forms(Syntax node) {
    const Token* hint = node.last_token().code == Tok::close ? node.find(Tok::WITH_HINT_) : nullptr;
    if (hint != nullptr && !word(*hint).ends_with("HINT")) note(DialectForm::removed_words, hint->span);
}

}  // namespace loadlint::sqlscript
