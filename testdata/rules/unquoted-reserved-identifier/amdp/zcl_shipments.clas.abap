CLASS zcl_shipments DEFINITION PUBLIC.
  PUBLIC SECTION.
    METHODS latest IMPORTING VALUE(limit) TYPE i EXPORTING VALUE(result) TYPE zshipments.
ENDCLASS.

CLASS zcl_shipments IMPLEMENTATION.
  METHOD latest BY DATABASE PROCEDURE " reads only
    FOR HDB LANGUAGE SQLSCRIPT USING zshipment.
* The parameter is ABAP's; the alias is not.
    result = SELECT vbeln AS order FROM zshipment ORDER BY vbeln LIMIT :limit;
  ENDMETHOD.
ENDCLASS.
