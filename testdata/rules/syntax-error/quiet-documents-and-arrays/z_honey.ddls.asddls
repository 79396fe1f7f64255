@AbapCatalog.buffering.numberOfKeyFields: #(001)
define view Z_HONEY as select from zjar {
  key jar,
  @AnalyticsDetails.query.formula: 'grams
    / 1000'
  0 as kilos,
  currency_conversion( amount => price, round => #CDSBoolean.false ) as price
}
