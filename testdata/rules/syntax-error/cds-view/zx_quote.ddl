define view ZX_Quote as select from marc { key matnr, ‘X’ as Flag }
