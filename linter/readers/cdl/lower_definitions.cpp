#include <utility>

#include "readers/cdl/lower.h"

namespace loadlint::cdl {
namespace {

Definition::Kind kind_of(Syntax node) {
    using enum Definition::Kind;
    switch (node.symbol()) {
        case keyword::context: return context;
        case keyword::service: return service;
        case keyword::entity:
        case keyword::view:
        case keyword::temporary: return entity;
        case keyword::abstract:
        case keyword::aspect: return aspect;
        case keyword::type: return type;
        case keyword::table_type: return table_type;
        case keyword::extend:
        case keyword::annotate: return extension;
        default: return other;
    }
}

class SourceLowering {
public:
    SourceLowering(const Parse& parse, Source& source) : parse_(parse), source_(source) {}

    void statements(Syntax block, std::optional<std::uint32_t> parent) {
        for (const Syntax statement : block) {
            if (statement.kind() == Kind::definition) definition(statement, parent);
            if (statement.kind() == Kind::imports) imports(statement);
            if (statement.kind() != Kind::name_space) continue;
            for (const Name& step : parse_.steps_of(statement.child()))
                source_.name_space.append(source_.name_space.empty() ? "" : ".").append(step.text);
        }
    }

private:
    void imports(Syntax statement) {
        for (const Syntax part : statement) {
            if (part.kind() == Kind::string) {
                source_.imports.push_back(lower_name(parse_, part));
                continue;
            }
            Aliased& aliased = source_.aliases.emplace_back(lower_aliased(parse_, part));
            // One step can hold a whole name: `"a.b::C.E"`.
            if (!part.child(Kind::alias)) aliased.alias.text.erase(0, aliased.alias.text.find_last_of(".:") + 1);
        }
    }

    /// The annotations before a definition and in its head. Those in its body are its elements'.
    Marks marks_of(Syntax whole) const {
        std::uint32_t last = whole.first();
        const std::u16string& symbols = parse_.tokens.symbols;
        while (last < whole.past() && symbols[last] != '{' && symbols[last] != keyword::as) ++last;
        return parse_.marks_before(whole.first(), last);
    }

    void definition(Syntax whole, std::optional<std::uint32_t> parent) {
        const Syntax node = whole.child();
        Definition made{kind_of(node), parse_.steps_of(node.child(Kind::name)), parent, marks_of(whole)};
        // `annotate E:x` is about an element.
        if (node.symbol() == keyword::annotate && node.symbol(2) == ':') return;
        made.is_temporary = node.symbol() == keyword::temporary;
        made.parameters = lower_elements(parse_, node.child(Kind::parameters));
        made.element = parse_.steps_of(node.child(Kind::element_path).child());
        add(node, std::move(made));
    }

    void add(Syntax node, Definition made) {
        for (const Syntax included : node.child(Kind::includes)) made.includes.push_back(parse_.steps_of(included));
        Element typed;
        lower_type(parse_, node, typed);
        made.type = std::move(typed.type);
        made.traits = typed.traits;
        made.query = lower_query(parse_, node);
        if (node.child(Kind::items)) made.query.push_back(lower_select(parse_, node));
        const auto index = static_cast<std::uint32_t>(source_.definitions.size());
        source_.definitions.push_back(std::move(made));
        statements(node.child(Kind::block), index);

        for (const Syntax inner : node.child(Kind::elements)) {
            if (inner.kind() != Kind::extension) continue;
            const Definition& outer = source_.definitions[index];
            Definition nested{.kind = Definition::Kind::extension, .name = outer.name, .parent = outer.parent};
            nested.element = outer.element;
            nested.element.push_back(lower_name(parse_, inner.child(Kind::name)));
            add(inner, std::move(nested));
        }
    }

    const Parse& parse_;
    Source& source_;
};

}  // namespace

void lower_source(const Parse& parse, Source& source) {
    source.schema = parse.annotations.schema;
    SourceLowering(parse, source).statements(parse.root(), {});
}

}  // namespace loadlint::cdl
