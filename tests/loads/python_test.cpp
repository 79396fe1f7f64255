#include <nlohmann/json.hpp>
#include <random>

#include "readers/python/tokens.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

using Marks = std::vector<std::string>;

/// The characters of the export that `rule` points at.
Marks marks(const std::string& rule, const std::string& script) {
    const std::string text =
        R"({"dataflows": {"DF": {"kind": "sap.dis.dataflow", "contents": {"processes": {"s": {)"
        R"("component": "com.sap.dataflow.sandboxPythonOperator", "metadata": {"config": {"script": )" +
        nlohmann::json(script).dump(-1, ' ', true) + "}}}}}}}}";
    const Sandbox sandbox;
    sandbox.write("DF.json", text);
    const auto report = nlohmann::json::parse(sandbox.run({"check", "--format", "json", "--select", rule}).out);
    Marks found;
    for (const auto& finding : report["findings"]) {
        const auto column = finding["column"].get<std::size_t>();
        found.push_back(text.substr(column - 1, finding["end_column"].get<std::size_t>() - column));
    }
    return found;
}

Marks batch_marks(const std::string& statement) {
    return marks("python-batch-logic", "def transform(df):\n    " + statement + "\n    return df\n");
}

}  // namespace

TEST_CASE("blocked names are marked at their characters", "[python]") {
    const auto blocked = [](const std::string& script) { return marks("python-forbidden-name", script); };
    CHECK(blocked("s = 'é\\n'; print(s)") == Marks{"print"});
    CHECK(blocked("x\u00a0=\u00a0eval(s)") == Marks{"eval"});
    CHECK(blocked("try: import os, sys\nexcept KeyError: pass") == Marks{"import os, sys"});
    CHECK(blocked("from a.b import c as d") == Marks{"from a.b import c as d"});
    CHECK(blocked("x = df.astype(object)\ny = f(dtype=object)") == Marks{"object", "object"});
    CHECK(blocked("if hasattr(a, 'b'): c = id(a)") == Marks{"hasattr", "id"});
    CHECK(blocked("pd.read_csv(f); np.load(f); pd.io.excel.ExcelWriter(f)") ==
          Marks{"read_csv", "load", "ExcelWriter"});
    CHECK(blocked("class A:\n  @staticmethod\n  def f(): pass") == Marks{"staticmethod"});
    CHECK(blocked("for id, dir in pairs: use(id, dir)").empty());
    CHECK(blocked("a, (input, vars) = f()\nuse(input, vars, lambda id: id)").empty());
    CHECK(blocked("def f(id, *vars): return id, vars, df.open, df.load, pd.to_datetime(x), g(dir=1)").empty());
    CHECK(blocked("a = f'{x} print' + r'\\' open' + '''it's\nimport os''' + \"\"\"\"eval\" \"\"\"").empty());
}

TEST_CASE("the fields of f-strings are code, and the rest is text", "[python]") {
    const auto blocked = [](const std::string& script) { return marks("python-forbidden-name", script); };
    CHECK(blocked("s = f'é {eval(a)} and {b:>{id(c)}}'") == Marks{"eval", "id"});
    CHECK(blocked("s = rf'''{f\"{vars()!r}\"}\n{d['}'] != dir() = }'''") == Marks{"vars", "dir"});
    CHECK(blocked("s = f'{{print}} {a:id} {b[\"open\"]} {df.id} \\N{object}' + '{eval(a)}'").empty());
    CHECK(blocked("s = f'{a)(} {open'\nprint(s)") == Marks{"print"});
}

TEST_CASE("transform must return a value of its own", "[python]") {
    const auto is_reported = [](const std::string& script) {
        return !marks("python-missing-transform", script).empty();
    };
    CHECK(is_reported(""));
    CHECK(is_reported("# def transform(data): return data"));
    CHECK(is_reported("class A:\n  def transform(data):\n    return data"));
    CHECK(is_reported("def transform():\n  return 1"));
    CHECK(is_reported("def transform(d):\n  if d.empty: return\n  return None"));
    CHECK(is_reported("def transform(d):\n  def f(x):\n    return x\n  d.apply(f)\ndef g():\n  return 1"));
    CHECK(is_reported("def transform(d):\n  return d.dropna(inplace=True)"));
    CHECK_FALSE(is_reported("def transform(d): return d"));
    CHECK_FALSE(is_reported("def transform(\nd\n):\r\n\tx = [\n1]\n# note\n\n\treturn \\\n d"));
    CHECK_FALSE(is_reported("def clean(d): return d\ntransform = clean"));
}

TEST_CASE("whole-table calls count only on the batch", "[python]") {
    CHECK(batch_marks("df = df.groupby('a').sum()") == Marks{"groupby"});
    CHECK(batch_marks("out = df.copy(); out['n'] = out['a'].cumsum()") == Marks{"cumsum"});
    CHECK(batch_marks("x = (df.a * df.b).mean()") == Marks{"mean"});
    CHECK(batch_marks("x = np.median(df['a']); y = max(df.a)") == Marks{"median", "max"});
    CHECK(batch_marks("x = pd.concat([df, more]).drop_duplicates()") == Marks{"drop_duplicates"});
    CHECK(batch_marks("x = df.fillna(method='ffill')") == Marks{"fillna"});
    CHECK(batch_marks("x = df.assign(r=lambda d: d.a.rank())") == Marks{"rank"});
    CHECK(marks("python-batch-logic", "def f(t):\n  return t.shift()\ndef transform(d):\n  return f(d)") ==
          Marks{"shift"});
    CHECK(batch_marks("x = df.max(axis='columns') + df.sum(1) + df.a.str.count(p) + max(df.a, 1)").empty());
    CHECK(batch_marks("x = df.apply(lambda row: row[cols].sum(), axis=1)").empty());
    CHECK(batch_marks("rates = pd.DataFrame(RATES).drop_duplicates(); x = df.merge(rates)").empty());
    CHECK(batch_marks("for i, row in df.iterrows(): x = row.max()").empty());
    CHECK(batch_marks("if df.a.isna().sum() > 0: df = df.fillna(0)").empty());
}

TEST_CASE("any text is a run of tokens, and no rule trips over it", "[python]") {
    const std::string pieces[] = {"'",  "\"", "'''", "\"\"\"", "\\",        "\n",      "\r",      " ",
                                  "\t", "#",  "(",   ")",      "[",         "]",       ".",       "=",
                                  ",",  ":",  ";",   "def ",   "transform", "return ", "import ", "sum",
                                  "np", "df", "1",   "é",      "$",         "`",       "\x01",    "f"};
    std::mt19937 random(4);
    for (int round = 0; round < 300; ++round) {
        std::string script = round % 2 == 0 ? "" : "def transform(df):\n ";
        for (int count = 0; count < 30; ++count) script += pieces[random() % std::size(pieces)];
        INFO(script);
        std::vector<Span> comments;
        REQUIRE(python::read_tokens({script}, comments));
        if (round % 5 == 0)
            CHECK_NOTHROW(marks("python-forbidden-name,python-missing-transform,python-batch-logic", script));
    }
}

}  // namespace loadlint::test
