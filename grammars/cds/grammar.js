// ABAP CDS view definitions: classic views, view entities and projections.
//
// The input is in upper case and has blanks for its comments (linter/readers/cds/plain_text.cpp). A keyword is one only
// where it can stand, so LEFT is also a function. No rule needs precedence, so an expression is a flat run.

const list = item => seq(item, repeat(seq(',', item)));
const openList = item => seq(list(item), optional(','));

module.exports = grammar({
  name: 'cds',
  word: $ => $._word,
  extras: _ => [/\s/],

  rules: {
    view: $ => seq(
      repeat($.annotation),
      optional('DEFINE'), optional('ROOT'), optional('TRANSIENT'), 'VIEW', optional('ENTITY'), $.name,
      optional($.name_list),
      repeat(choice(seq('PROVIDER', 'CONTRACT', $._word), $.parameters)),
      'AS', choice($._query, alias($.projection, $.select)),
      optional(';'),
    ),
    name_list: $ => seq('(', list($.name), ')'),
    parameters: $ => seq('WITH', 'PARAMETERS', list($.parameter)),
    parameter: $ => seq(repeat($.annotation), $.name, ':', $.path, repeat($._annotation_after)),

    // Annotations

    annotation: $ => seq('@', $.member),
    _annotation_after: $ => seq('@<', $.member),
    member: $ => prec.right(seq($.name, repeat(seq('.', $.name)), optional(seq(':', $._value)))),
    _value: $ => choice($.string, $.number, alias($._negative, $.number), $.symbol, $.bare_word, $.record, $.array),
    _negative: _ => /[-+]\s*\d+(\.\d+)?/,
    // TRUE, FALSE and NULL, and references to elements and parameters.
    bare_word: $ => choice(
      seq(optional(':'), $._any_word, repeat(seq('.', $._any_word))),
      seq('#(', repeat(choice($._any_word, $.string, $.number, '.', ':')), ')'),
    ),
    record: $ => seq('{', optional(openList($.member)), '}'),
    array: $ => seq('[', optional(openList($._value)), ']'),

    // Queries

    _query: $ => seq($._query_term, repeat(seq($.set_operator, $._query_term))),
    _query_term: $ => choice($.select, seq('(', $._query, ')')),
    set_operator: _ => choice(seq('UNION', optional('ALL')), 'EXCEPT', 'INTERSECT'),
    select: $ => seq(
      'SELECT', optional('DISTINCT'),
      choice(
        seq($._from, $._braced_elements),
        seq(choice(list($.element), $._braced_elements), $._from),
      ),
      optional($._where), optional($.group_by), optional($.having),
    ),
    projection: $ => seq(
      'PROJECTION', 'ON', $.source, repeat(choice($.association, $._redefinition)), $._braced_elements,
      optional($._where),
    ),
    _from: $ => seq('FROM', $._sources, repeat($.association)),
    _where: $ => seq('WHERE', $._expression),
    group_by: $ => seq('GROUP', 'BY', list($._expression)),
    having: $ => seq('HAVING', $._expression),

    // Joins nest without brackets, so an ON need not follow its own join.
    _sources: $ => seq($._source, optional(seq($._join, repeat(choice($._join, $._on))))),
    _source: $ => choice($.source, seq('(', $._sources, ')')),
    source: $ => seq($.path, optional(seq(optional('AS'), $.name))),
    _join: $ => seq($.join, $._source),
    join: $ => seq(
      optional(choice('INNER', 'CROSS', seq(choice('LEFT', $.right), optional('OUTER')))),
      optional($._cardinality), 'JOIN',
    ),
    _cardinality: $ => seq(optional(choice($._one, 'MANY')), 'TO', choice($._one, $.many)),
    _one: _ => seq(optional('EXACT'), 'ONE'),
    right: _ => 'RIGHT',
    many: _ => 'MANY',
    _on: $ => seq('ON', $._expression),

    association: $ => seq(
      choice('ASSOCIATION', 'COMPOSITION'), optional($.bounds),
      choice(
        seq(choice('TO', 'OF'), optional(choice($._one, $.many, 'PARENT'))),
        seq(optional('OF'), choice($._one, 'MANY'), 'TO', optional(choice($._one, $.many)), optional('PARENT')),
      ),
      $.name, optional(seq('AS', $.name)), optional($._on), optional(seq('WITH', 'DEFAULT', 'FILTER', $._expression)),
    ),
    bounds: $ => seq('[', optional(seq($._count, '..')), optional(choice($.number, alias('*', $.many))), ']'),
    _count: $ => alias($.number, 'least'),
    _redefinition: $ => seq('REDEFINE', 'ASSOCIATION', $.path, optional(seq('AS', $.name)), $._redirection),
    _redirection: $ => seq('REDIRECTED', 'TO', optional(choice('PARENT', seq('COMPOSITION', 'CHILD'))), $._any_word),

    // Elements

    _braced_elements: $ => seq('{', openList($.element), '}'),
    element: $ => seq(
      repeat($.annotation), optional($.key),
      choice(
        $.star,
        seq('VIRTUAL', $.name, ':', $.path),
        seq($._expression, optional(seq('AS', $.name)), optional(seq(':', choice('LOCALIZED', $._redirection)))),
      ),
      repeat($._annotation_after),
    ),
    key: _ => 'KEY',
    star: _ => '*',

    // Expressions

    _expression: $ => seq($._term, repeat(choice(seq($._operator, $._term), $._test))),
    _operator: _ => choice(
      '+', '-', '*', '/', '=', '<>', '!=', '<', '>', '<=', '>=', 'AND', 'OR', 'ESCAPE',
      seq(optional('NOT'), choice('BETWEEN', 'LIKE', 'IN')),
    ),
    _test: _ => seq('IS', optional('NOT'), choice('NULL', 'INITIAL')),
    _term: $ => seq(repeat(choice('NOT', '-', '+')), choice(
      // With a string, a typed literal: ABAP.DEC'1.5'.
      seq(optional(':'), $.path, optional($.string)),
      // A fixed value of a domain or a member of an enumeration: #AGGTYPE.'V', #CDSBOOLEAN.TRUE.
      seq($.symbol, optional(seq('.', choice($.string, $._any_word)))),
      $.string, $.number, $._case, seq('(', list($._expression), ')'),
    )),
    _case: $ => seq(
      'CASE', optional($._expression),
      repeat1(seq('WHEN', $._expression, 'THEN', $._expression)), optional(seq('ELSE', $._expression)), 'END',
    ),
    // A column, a way along associations, a call or a type.
    path: $ => seq($._step, repeat(seq('.', choice($._step, $.star, $.symbol)))),
    _step: $ => seq($.name, optional($.arguments), optional($.filter)),
    arguments: $ => seq('(', optional(list($._argument)), ')'),
    _argument: $ => seq(
      optional(choice('DISTINCT', 'ALL')),
      choice('*', seq($._expression, optional(seq(choice(':', '=>'), $._expression)))),
      optional(seq('AS', $.path, optional(seq('PRESERVING', 'TYPE')))),
    ),
    filter: $ => seq(
      '[', optional(seq(choice($.number, '*', $._cardinality), ':')),
      optional(choice('INNER', seq('LEFT', 'OUTER'))), optional('WHERE'), optional($._expression), ']',
    ),

    name: $ => $._any_word,
    _any_word: $ => choice($._word, /"[^"\n]*"/),
    _word: _ => /([A-Z_$]|\/[A-Z0-9_]+\/[A-Z0-9_])([A-Z0-9_$#]|\/[A-Z0-9_])*/,
    symbol: _ => /#\s*[A-Z0-9_$\/]+/,
    number: _ => /\d+(\.\d+)?(E[-+]?\d+)?/,
    string: _ => /'([^'\n]|'')*'/,
  },
});
