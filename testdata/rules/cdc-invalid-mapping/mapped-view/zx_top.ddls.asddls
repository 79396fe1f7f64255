@Analytics.dataExtraction: { enabled: true, delta.changeDataCapture.mapping: [
  { table: 'zx_base', role: #MAIN, viewElement: ['Product', 'Plant'], tableElement: ['matnr', 'werks'] } ] }
define view entity ZX_Top
  as select from ZX_Base
{ key Product, key Plant }
