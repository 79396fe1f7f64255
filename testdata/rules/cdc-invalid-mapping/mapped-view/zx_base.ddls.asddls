
define view entity ZX_Base
  as select from marc
{ key marc.matnr as Product, key marc.werks as Plant }
