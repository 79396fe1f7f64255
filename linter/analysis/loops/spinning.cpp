#include "analysis/loops/spinning.h"

#include <algorithm>

#include "analysis/loops/exit_slice.h"

namespace loadlint::loops {
namespace {

/// What makes a value differ from one pass to the next.
struct Change {
    /// The loop's own doing, or chance.
    bool by_itself = false;
    bool by_clock = false;
    bool by_data = false;

    Change& operator|=(const Change& other) {
        by_itself |= other.by_itself;
        by_clock |= other.by_clock;
        by_data |= other.by_data;
        return *this;
    }
    friend bool operator==(const Change&, const Change&) = default;
};

class SpinFinder {
public:
    explicit SpinFinder(const LinkedLoop& loop) : loop_(loop), slice_(loop), changes_(loop.variables.size()) {}

    std::optional<Spin> find() {
        for (StepId step = 0; loop_.is_inside(step); ++step) {
            if (does_work(step)) return std::nullopt;
        }
        settle_changes();
        for (StepId id = 0; loop_.is_inside(id); ++id) {
            const Step& step = loop_.steps[id];
            if (!slice_.has_step(id)) continue;
            if (step.test != none) note_test(step.test);
            if (step.outcome != none) note_awaited(change_of(step.outcome));
            if (loop_.reaches[id].unresolved) spin_.unresolved = loop_.reaches[id].unresolved;
        }
        // A computation with a limit on its time is no wait.
        if (reads_new_data_ || !(awaited_.by_data || (awaited_.by_clock && !counts_))) return std::nullopt;
        spin_.polls = awaited_.by_data;
        for (const ObjectName& table : slice_.tables()) spin_.polled.push_back(table.qualified());
        return std::move(spin_);
    }

private:
    /// One statement can be several steps, of which an exit needs only one: an ABAP call's outputs and its SY-SUBRC.
    bool is_asked_by_exit(StepId id) const {
        const auto is_twin = [&](StepId other) {
            return loop_.is_inside(other) && slice_.has_step(other) && loop_.steps[other].span == loop_.steps[id].span;
        };
        return slice_.has_step(id) || is_twin(id - 1) || is_twin(id + 1);
    }

    bool does_work(StepId id) const {
        const Step& step = loop_.steps[id];
        const StepReach& reach = loop_.reaches[id];
        if (step.kind == StepKind::unknown || (step.kind == StepKind::loop_head && id != the_head)) return true;
        if (reach.writes || reach.has_unknown_writes) return true;
        if (step.kind == StepKind::work && !is_asked_by_exit(id)) return true;
        // Anything that builds on its earlier value, other than a counter.
        return std::ranges::any_of(step.stores, [&](StoreId store_id) {
            const Store& store = loop_.stores[store_id];
            return store.direction == Slope::unknown &&
                   std::ranges::count(loop_.terms[store.value].inputs, store.variable, &Input::variable) > 0;
        });
    }

    Change change_of(TermId term) const {
        if (term == none) return {};
        const Sources& sources = loop_.sources[term];
        Change change{
            .by_itself = sources.influences.chance,
            .by_data = !sources.tables.empty() || sources.influences.unnamed_data || !sources.unresolved.empty()};
        for (const Input& input : loop_.terms[term].inputs) change |= changes_[input.variable];
        return change;
    }

    void settle_changes() {
        changes_[the_clock].by_clock = true;
        std::vector<StoreId> pending;
        for (StoreId id = 0; id < loop_.stores.size(); ++id) {
            if (!slice_.has_variable(loop_.stores[id].variable)) continue;
            pending.push_back(id);
            note_unresolved(loop_.stores[id].value);
        }
        while (!pending.empty()) {
            const StoreId id = pending.back();
            pending.pop_back();
            const Store& store = loop_.stores[id];
            Change change = change_of(store.value);
            change.by_itself |= slice_.is_recurrent(id);
            reads_new_data_ |= change.by_data && change.by_itself;
            if ((change |= changes_[store.variable]) == changes_[store.variable]) continue;
            changes_[store.variable] = change;
            std::ranges::copy(slice_.stores_from(store.variable), std::back_inserter(pending));
        }
    }

    void note_test(TestId id) {
        const Test& test = loop_.tests[id];
        for (const TestId part : test.parts) note_test(part);
        note_awaited(change_of(test.left) |= change_of(test.right));
        for (const TermId side : {test.left, test.right}) note_unresolved(side);
    }

    void note_awaited(const Change& change) {
        reads_new_data_ |= change.by_data && change.by_itself;
        counts_ |= change.by_itself;
        if (!change.by_itself) awaited_ |= change;
    }

    void note_unresolved(TermId term) {
        if (term != none && !loop_.sources[term].unresolved.empty())
            spin_.unresolved = *loop_.sources[term].unresolved.begin();
    }

    const LinkedLoop& loop_;
    const ExitSlice slice_;
    /// By variable.
    std::vector<Change> changes_;
    Change awaited_;
    /// Some exit depends on a counter.
    bool counts_ = false;
    /// It asks another question on each pass, as in a walk over a hierarchy or a cursor.
    bool reads_new_data_ = false;
    Spin spin_;
};

}  // namespace

std::optional<Spin> find_spin(const LinkedLoop& loop) {
    return loop.sleeps ? std::nullopt : SpinFinder(loop).find();
}

}  // namespace loadlint::loops
