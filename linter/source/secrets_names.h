#pragma once

#include <cstdint>

#include "source/secrets_spelling.h"

/// Tells which names suggest a secret.
namespace loadlint::secrets {

/// What a word in a text can announce.
enum class Cue : std::uint8_t {
    /// Even a value of two characters is a secret.
    password,
    /// Ordinary code has tokens too, so a very short value is none.
    token,
    /// Only after a word such as API.
    key,
    /// Only as a parameter of a URL or of a connection string.
    signature,
    identified_by,
    url,
    http_scheme,
    /// `jdbc:oracle:thin:user/password@host`, or that logon after `sqlplus`.
    oracle_logon,
    /// A program that takes a password after a short option.
    command,
    /// `hdbuserstore SET key host user password`.
    user_store,
    /// The key of an Azure function, or an OAuth grant, in a URL.
    access_code,
};

struct Stem {
    Text word;
    Cue cue;
};

inline constexpr Stem stems[] = {
    {"PASS", Cue::password},
    {"PW", Cue::password},
    {"KENNW", Cue::password},
    {"SECRET", Cue::token},
    {"TOKEN", Cue::token},
    {"CRED", Cue::token},
    {"KEY", Cue::key},
    {"SIG", Cue::signature},
    {"IDENTIFIED", Cue::identified_by},
    {"THIN:", Cue::oracle_logon},
    {"SQLPLUS", Cue::oracle_logon},
    {"HDBUSER", Cue::user_store},
    {"CODE=", Cue::access_code},
    {"HDBSQL", Cue::command},
    {"CURL", Cue::command},
    {"://", Cue::url},
    {"BEARER ", Cue::http_scheme},
    {"BASIC ", Cue::http_scheme},
};

/// Whether a word of a name such as `DB_PASS`, `dbPass` or `DBPass` starts or ends at `at`.
inline bool is_word_boundary(Text name, std::size_t at) {
    if (at == 0 || at >= name.size() || !is_letter(name[at - 1]) || !is_letter(name[at])) return true;
    const auto is_small = [&](std::size_t i) { return i < name.size() && is_lower_case(name[i]); };
    return !is_small(at) && (is_small(at - 1) || is_small(at + 1));
}

/// `TOKEN_COUNT` and `passwordPolicy` tell about a secret, and hold none. `rest` follows the word for the secret.
inline bool describes_secret(Text rest) {
    while (!rest.empty() && !is_letter(rest.back())) rest.remove_suffix(1);
    return ends_with_any_word(
        rest, {"COUNT",    "CNT",    "TYPE",     "KIND",      "NAME",      "ID",         "URL",     "URI",
               "ENDPOINT", "PATH",   "FILE",     "LENGTH",    "LEN",       "SIZE",       "POS",     "INDEX",
               "DATE",     "TIME",   "STAMP",    "_AT",       "_ON",       "_BY",        "FLAG",    "STATUS",
               "STATE",    "MODE",   "POLICY",   "FORMAT",    "PATTERN",   "LABEL",      "COLUMN",  "TABLE",
               "SQL",      "QUERY",  "STMT",     "MESSAGE",   "MSG",       "EXPIRY",     "EXPIRES", "ENABLED",
               "CHANGED",  "NEEDED", "REQUIRED", "DELIMITER", "SEPARATOR", "DESCRIPTION"});
}

/// `name` has `stem` at `at`. `lead` is the text before the stem, for names such as `x-api-key`.
inline bool suggests_secret(Text name, std::size_t at, const Stem& stem, Text lead) {
    std::size_t end = at + stem.word.size();
    const auto take = [&](Spellings endings) {
        const auto* found =
            std::ranges::find_if(endings, [&](Text each) { return starts_ignoring_case(name.substr(end), each); });
        if (found != endings.end()) end += found->size();
        return found != endings.end();
    };
    if (stem.cue == Cue::signature) {
        take({"NATURE"});
        return end == name.size() && is_word_boundary(name, at);
    }
    if (stem.cue == Cue::key) {
        if (lead.ends_with('_') || lead.ends_with('-') || lead.ends_with('.')) lead.remove_suffix(1);
        if (!ends_with_any_word(lead, {"API", "ACCESS", "PRIVATE", "SECRET", "CRYPTION", "SIGNING", "AUTH", "SSH",
                                       "SAS", "AES", "HMAC", "LICENSE", "SUBSCRIPTION", "SHARED", "STORAGE"}) &&
            name != "AccountKey" && !(name == "key" && ends_with_any(lead, {"?", "&", "&amp;"})))
            return false;
    }
    if (stem.cue != Cue::password) {
        // A bare CRED, as opposed to SACRED and CRED_LIMIT.
        if (stem.word == "CRED" && !take({"ENTIAL"}) && !(is_word_boundary(name, at) && name.size() - end <= 1))
            return false;
        take({"S"});
        if (!is_word_boundary(name, end) && !take({"VALUE", "KEY", "STRING"})) return false;
    } else if (stem.word == "PW" ? !take({"D"}) : !take({"WORD", "WORT", "WD", "PHRASE", "CODE", "ORT"})) {
        // A bare PASS or PW, as opposed to BYPASS, PASSENGER and PASS_RATE.
        if (end < name.size() || !(is_word_boundary(name, at) || ends_with_any_word(lead, {"DB", "FTP", "USER"})))
            return false;
    }
    return !equals_ignoring_case(name.substr(at, 8), "PASSPORT") && !describes_secret(name.substr(end));
}

}  // namespace loadlint::secrets
