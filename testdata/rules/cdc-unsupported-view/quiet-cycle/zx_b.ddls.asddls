
define view entity ZX_B
  as select from ZX_A
{ key matnr }
