#include "analysis/zones/link/mismatches.h"

#include <algorithm>

namespace loadlint::zones {
namespace {

/// Only an ordering has a use for a margin; elsewhere hours that are added may well change the zone.
Match judge(const Tag& a, const Tag& b, bool allows_margin) {
    const Agreement agreement = a.zone->compare(*b.zone);
    if (agreement != Agreement::different) {
        return agreement == Agreement::same ? Match::agree : Match::zone_unsettled;
    }
    if (a.shift == 0 && b.shift == 0) return Match::differ;
    const bool is_margin = allows_margin && (a.shift == 0 || a.is_margin) && (b.shift == 0 || b.is_margin);
    const Zone::Fit fit = std::max({a.zone->fit_of_shift(a.shift - b.shift, *b.zone),
                                    a.zone->fit_of_shift(a.shift, *b.zone), b.zone->fit_of_shift(b.shift, *a.zone)});
    if (fit == Zone::Fit::always) return Match::agree;
    if (is_margin || fit == Zone::Fit::never) return Match::differ;
    return fit == Zone::Fit::unknown ? Match::shift_unsettled : Match::agree;
}

/// Two readings of one moment differ by the offset between their zones, and by nothing else.
bool are_one_moment(const Tag& a, const Tag& b) {
    const Vertex& first = *a.origin;
    const Vertex& second = *b.origin;
    if (first.node == nullptr || first.file != second.file || a.is_stored != b.is_stored) return false;
    const std::uint32_t moment = first.node->as<nodes::Source>().moment;
    return moment != 0 && moment == second.node->as<nodes::Source>().moment;
}

/// The zone of a value or, if it is a parameter whose callers disagree, that of each argument.
List<Tag> readings_of(const Tags& tags, VertexId id, bool follows_callers) {
    if (const Tag* tag = tags.of(id)) return {tag, 1};
    const Vertex& vertex = tags.graph().vertices[id];
    const bool is_parameter = vertex.node != nullptr && vertex.node->kind == NodeKind::input && !vertex.is_unknown;
    return follows_callers && is_parameter ? tags.of_arguments(vertex.inputs[0].from) : List<Tag>{};
}

std::optional<UseMismatch> mismatch_of(const Tags& tags, const LinkedFile& file, const Use& use) {
    const VertexId left = file.vertex(use.left.node);
    const VertexId right = file.vertex(use.right.node);
    if (use.kind == UseKind::to_utc && use.right.node == unknown_zone) {
        const Tag* tag = tags.of(left);
        const bool is_converted = tag != nullptr && tag->zone->is_utc() && tag->shift == 0;
        return is_converted ? std::optional(UseMismatch{&file, &use, Match::differ, *tag}) : std::nullopt;
    }
    // Inside an IF, or against another parameter, it is not known which caller's value is meant.
    const bool is_plain = use.is_conditional == 0;
    std::optional<UseMismatch> found;
    for (const Tag& a : readings_of(tags, left, is_plain && tags.of(right) != nullptr)) {
        for (const Tag& b : readings_of(tags, right, is_plain)) {
            const bool may_measure = use.kind == UseKind::difference || use.kind == UseKind::equality;
            if (may_measure && are_one_moment(a, b)) continue;
            const Match match = judge(a, b, use.kind == UseKind::ordering);
            if (match == Match::differ) return UseMismatch{&file, &use, match, a, b};
            if (match != Match::agree) found = {&file, &use, match, a, b};
        }
    }
    return found;
}

struct KnownStore {
    const Input* input = nullptr;
    Tag tag;
};

/// The first write in the zone that most writes have.
const KnownStore& usual_of(const std::vector<KnownStore>& stores) {
    std::map<const Zone*, std::size_t> counts;
    for (const KnownStore& store : stores) ++counts[store.tag.zone];
    return *std::ranges::max_element(stores, {}, [&](const KnownStore& store) { return counts[store.tag.zone]; });
}

bool are_in_copies(const Input& a, const Input& b) {
    return a.file != b.file && a.object() == b.object();
}

void check_slot(const Tags& tags, const Slot& slot, std::vector<StoreMismatch>& found) {
    std::vector<KnownStore> stores;
    for (const Input& input : tags.graph().vertices[slot.vertex].inputs) {
        if (input.store->kind != StoreKind::write && !(slot.is_declared && slot.kind == NodeKind::input)) continue;
        for (const Tag& tag : readings_of(tags, input.from, true)) stores.push_back({&input, tag});
    }
    if (stores.empty()) return;
    const KnownStore usual = slot.is_declared ? KnownStore{nullptr, *tags.of(slot.vertex)} : usual_of(stores);
    for (const KnownStore& store : stores) {
        const Match match = judge(store.tag, usual.tag, false);
        if (match == Match::agree || (usual.input != nullptr && are_in_copies(*store.input, *usual.input))) continue;
        found.push_back({&slot, match, store.input, store.tag, usual.input, usual.tag});
    }
}

}  // namespace

std::vector<UseMismatch> use_mismatches(const Tags& tags) {
    std::vector<UseMismatch> found;
    for (const LinkedFile& file : tags.graph().files) {
        for (const Use& use : file.uses) {
            // BETWEEN and IN are several uses in one place.
            const bool is_told = !found.empty() && found.back().file == &file && found.back().use->span == use.span &&
                                 found.back().match == Match::differ;
            if (is_told) continue;
            if (const std::optional<UseMismatch> mismatch = mismatch_of(tags, file, use)) found.push_back(*mismatch);
        }
    }
    return found;
}

std::vector<StoreMismatch> store_mismatches(const Tags& tags) {
    std::vector<StoreMismatch> found;
    for (const Slot& slot : tags.graph().slots) check_slot(tags, slot, found);
    return found;
}

}  // namespace loadlint::zones
