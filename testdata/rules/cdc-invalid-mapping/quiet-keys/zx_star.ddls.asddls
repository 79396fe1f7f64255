@Analytics.dataExtraction: { enabled: true, delta.changeDataCapture.mapping: [
  { table: 'marc', role: #MAIN, viewElement: ['Product', 'Plant'], tableElement: ['matnr', 'werks'] } ] }
define view entity ZX_Star
  as select from marc
{ * }
