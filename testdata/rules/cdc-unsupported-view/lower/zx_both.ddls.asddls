
define view entity ZX_Both
  as select from marc
{ key matnr }
union select from mard { key matnr }
