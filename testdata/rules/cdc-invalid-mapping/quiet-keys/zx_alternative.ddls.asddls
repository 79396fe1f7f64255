@Analytics.dataExtraction: { enabled: true, delta.changeDataCapture.mapping: [
  { table: 'marc', role: #MAIN, viewElement: ['Product', 'Plant'], tableElement: ['matnr', 'werks'] } ] }
@Analytics.dataExtraction.alternativeKey: ['Product', 'Plant']
define view entity ZX_Alternative
  as select from marc
{ key mandt, key pstat, matnr as PRODUCT, werks as Plant }
