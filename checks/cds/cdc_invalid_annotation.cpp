#include <fmt/format.h>
#include <fmt/ranges.h>

#include "analysis/cds/vocabulary.h"
#include "checks/rule.h"
#include "model/project.h"

namespace loadlint::checks::cdc_invalid_annotation {
namespace {

using cds::Annotation;
using cds::Term;
using Value = Annotation::Type;

bool fits(const Annotation& value, const Term& term) {
    if (value.type == Value::null) return true;
    const bool is_plain = value.members.empty();
    const bool is_string = value.type == Value::string;
    switch (term.type) {
        case Term::Type::record:
        case Term::Type::records: return !is_plain && (value.type == Value::none || value.type == Value::record);
        case Term::Type::boolean:
            return value.is_bare() || (is_plain && (is_string || value.type == Value::boolean) &&
                                       is_one_of(upper(value.text), {"TRUE", "FALSE"}));
        case Term::Type::integer: return is_plain && (value.is_bare() || parse_integer(value.text).value_or(-1) >= 0);
        case Term::Type::text:
        case Term::Type::texts: return is_plain && is_string;
        case Term::Type::literal: return is_plain && (is_string || value.type == Value::number);
        case Term::Type::symbol:
            return is_plain && value.type == Value::symbol && std::ranges::count(term.symbols, upper(value.text)) > 0;
    }
    return true;
}

std::string shown(const Annotation& value) {
    if (value.type == Value::array) return "is a list";
    if (value.text.empty() && value.type != Value::string) return value.members.empty() ? "has no value" : "has parts";
    return fmt::format("is `{0}{1}{2}{0}`", value.type == Value::string ? "'" : "",
                       value.type == Value::symbol ? "#" : "", value.text);
}

std::vector<std::string_view> member_names(const Term& term) {
    std::vector<std::string_view> names;
    for (const Term& member : term.members) names.push_back(member.name);
    return names;
}

std::string advice_for(const Annotation& value, const Term& term) {
    switch (term.type) {
        case Term::Type::record:
        case Term::Type::records:
            return term.name == "changeDataCapture"
                       ? "write `changeDataCapture.automatic: true`, or give a `changeDataCapture.mapping`"
                       : fmt::format("give its parts in braces: {}", fmt::join(member_names(term), ", "));
        case Term::Type::boolean: return "write `true` or `false`";
        case Term::Type::integer: return "write a whole number";
        case Term::Type::symbol: {
            const auto nearest = cds::nearest_spelling(value.text, term.symbols);
            return nearest ? fmt::format("did you mean `#{}`?", *nearest)
                           : fmt::format("write one of #{}", fmt::join(term.symbols, ", #"));
        }
        default: return "write a text in single quotes";
    }
}

class AnnotationCheck {
public:
    AnnotationCheck(const cds::View& view, Report& report) : view_(view), report_(report) {}

    void run() {
        for (const Annotation& top : view_.annotations.members) check_surroundings(top);
        const Annotation* extraction = view_.extraction();
        if (extraction == nullptr) return;
        check_node(*extraction, cds::extraction_term(), "dataExtraction");
        check_enabled(*extraction);
        check_element_names(*extraction);
    }

private:
    void add(Level level, Span span, std::string_view construct, std::string message, std::string help) {
        report_.add({.where = {view_.where.file, span},
                     .object = view_.title,
                     .message = std::move(message),
                     .help = std::move(help),
                     .construct = upper(construct),
                     .level = level});
    }

    void add_unknown(Level level, const Annotation& node, const std::string& path, std::string help) {
        add(level, node.name_span, path,
            fmt::format("{} has the unknown annotation `{}`, which has no effect", view_.title, path), std::move(help));
        misspelt_.push_back(&node);
    }

    /// What was meant for `Analytics.dataExtraction`, but does not stand there.
    void check_surroundings(const Annotation& top) {
        constexpr std::string_view wanted[] = {"dataExtraction"};
        if (!equals_ignoring_case(top.name, "Analytics")) {
            if (top.find(wanted[0]) == nullptr && !cds::nearest_spelling(top.name, wanted)) return;
            return add_unknown(Level::error, top,
                               top.find(wanted[0]) != nullptr ? top.name + ".dataExtraction" : top.name,
                               "did you mean `Analytics.dataExtraction`?");
        }
        for (const Annotation& member : top.members) {
            const std::string name = upper(member.name);
            const std::string path = "Analytics." + member.name;
            if (is_one_of(name, {"DELTA", "CHANGEDATACAPTURE", "BYELEMENT"})) {
                add_unknown(
                    Level::error, member, path,
                    fmt::format("did you mean `Analytics.dataExtraction.{}`?", cds::extraction_term().path_to(name)));
            } else if (name != "DATAEXTRACTION" && cds::nearest_spelling(name, wanted)) {
                add_unknown(Level::error, member, path, "did you mean `Analytics.dataExtraction`?");
            }
        }
    }

    void check_node(const Annotation& node, const Term& term, const std::string& path) {
        const bool is_list = term.type == Term::Type::records || term.type == Term::Type::texts;
        if (!is_list || node.type != Value::array) return check_value(node, term, path);
        for (const Annotation& item : node.items) check_value(item, term, path);
    }

    void check_value(const Annotation& value, const Term& term, const std::string& path) {
        if (!fits(value, term)) {
            add(Level::error, value.span, path + "=" + value.text,
                fmt::format("`{}` of {} {}, which SAP's definition does not allow", path, view_.title, shown(value)),
                advice_for(value, term));
        }
        if (term.members.empty()) return;
        for (const Annotation& member : value.members) {
            if (const Term* known = term.find(member.name)) {
                check_node(member, *known, fmt::format("{}.{}", path, known->name));
            } else {
                check_stranger(member, term, path + "." + member.name);
            }
        }
    }

    /// A name that is far from all known ones may be of a later release.
    void check_stranger(const Annotation& member, const Term& parent, const std::string& path) {
        const std::vector<std::string_view> names = member_names(parent);
        const std::string below = parent.path_to(member.name);
        const std::string elsewhere = cds::extraction_term().path_to(member.name);
        const auto nearest = cds::nearest_spelling(member.name, names);
        if (!below.empty() || nearest) {
            add_unknown(Level::error, member, path,
                        fmt::format("did you mean `{}`?", below.empty() ? *nearest : below));
        } else if (!elsewhere.empty()) {
            add_unknown(Level::error, member, path, fmt::format("did you mean `dataExtraction.{}`?", elsewhere));
        } else {
            add_unknown(Level::warning, member, path, fmt::format("known here are {}", fmt::join(names, ", ")));
        }
    }

    /// Whether an annotation that has been reported already may have been meant as `name`.
    bool is_misspelt(std::string_view name) const {
        return std::ranges::any_of(misspelt_, [&](const Annotation* node) {
            return cds::nearest_spelling(node->name, {&name, 1}).has_value();
        });
    }

    void check_enabled(const Annotation& extraction) {
        if (extraction.find("enabled") != nullptr || is_misspelt("enabled")) return;
        if (view_.capture() == nullptr && extraction.find("delta.byElement") == nullptr) return;
        add(Level::warning, extraction.find("delta")->name_span, "enabled",
            fmt::format(
                "{} has a delta annotation but no `dataExtraction.enabled`, so it is not offered for extraction",
                view_.title),
            "add `@Analytics.dataExtraction.enabled: true`, or set it to `false` if that is meant");
    }

    void check_element_names(const Annotation& extraction) {
        const cds::ElementNames elements(view_);
        const auto check = [&](const Annotation& owner, std::string_view path) {
            for (const Annotation& name : owner.list(path)) check_element_name(name, path, elements);
        };
        for (const char* path : {"delta.byElement.name", "alternativeKey", "partitionBy"}) check(extraction, path);
        for (const Annotation& filter : extraction.list("filter")) check(filter, "viewElement");

        const Annotation* delta = extraction.find("delta.byElement");
        if (delta == nullptr || delta->members.empty() || delta->find("name") != nullptr || is_misspelt("name")) return;
        add(Level::warning, delta->name_span, "byElement",
            fmt::format("`delta.byElement` of {} names no element, so it gives no delta", view_.title),
            "add `name` with the element that holds the UTC time stamp of the last change");
    }

    void check_element_name(const Annotation& name, std::string_view path, const cds::ElementNames& elements) {
        if (name.type != Value::string || elements.has(name.text)) return;
        if (view_.has_unlisted_elements) {
            return report_.not_checked({view_.where.file, name.span}, view_.title,
                                       cds::ElementNames::doubt_about(name.text));
        }
        add(Level::warning, name.span, fmt::format("{}={}", path, name.text),
            fmt::format("`{}` of {} names `{}`, which is not an element of the view", path, view_.title, name.text),
            elements.advice_for(name.text));
    }

    const cds::View& view_;
    Report& report_;
    std::vector<const Annotation*> misspelt_;
};

void check(const Project& project, Report& report) {
    for (const cds::View& view : project.all<cds::View>()) AnnotationCheck(view, report).run();
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_project = check, .needs = {Input::extraction_view}};

}  // namespace loadlint::checks::cdc_invalid_annotation
