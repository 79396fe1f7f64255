@Analytics.dataExtraction: { enabled: true, delta.changeDataCapture.automatic: true }
define view entity ZX_Top
  as select from ZX_Both
{ key matnr }
