* Saves the active rows of RSBKDTP with the column SEMANTIC_GROUP, for loadlint. It changes nothing in the system.
* This report has passed abaplint, but has never run on an SAP system: compare a few rows with RSA1.
REPORT zloadlint_dtps.

DATA dtp_name TYPE rsbkdtp-dtp.
SELECT-OPTIONS s_dtp FOR dtp_name.
PARAMETERS p_file TYPE string LOWER CASE OBLIGATORY DEFAULT 'C:\temp\RSBKDTP.csv'.

CLASS lcl_group DEFINITION FINAL.
  PUBLIC SECTION.
    "! Field names, `-` for no group, or #N/A, which loadlint reports as not checked.
    METHODS cell_for
      IMPORTING dtp         TYPE rsbkdtp-dtp
      RETURNING VALUE(cell) TYPE string.

  PRIVATE SECTION.
    DATA names TYPE string_table.
    DATA is_unclear TYPE abap_bool.

    METHODS add_rows IMPORTING rows TYPE ANY TABLE.
    METHODS add_row IMPORTING row TYPE any.
ENDCLASS.

CLASS lcl_group IMPLEMENTATION.
  METHOD cell_for.
    DATA fields TYPE rsbk_tx_fields_keyfl.

    CLEAR names.
    is_unclear = abap_false.
    TRY.
        cl_rsbk_dtp=>factory( dtp )->get_obj_ref_objvers( 'A' )->get_groupfields( IMPORTING e_t_groupfields = fields ).
        add_rows( fields ).
      CATCH cx_root.
        is_unclear = abap_true.
    ENDTRY.
    cell = COND #( WHEN is_unclear = abap_true THEN `#N/A`
                   WHEN names IS INITIAL THEN `-`
                   ELSE concat_lines_of( table = names sep = ` ` ) ).
  ENDMETHOD.

  METHOD add_rows.
    LOOP AT rows ASSIGNING FIELD-SYMBOL(<row>).
      add_row( <row> ).
    ENDLOOP.
  ENDMETHOD.

  METHOD add_row.
    " The row type is not documented. So this looks, at any depth, for a field name with a key flag beside it.
    DATA name TYPE string.
    DATA has_flag TYPE abap_bool.
    DATA is_key TYPE abap_bool.
    DATA has_table TYPE abap_bool.

    DATA(structure) = CAST cl_abap_structdescr( cl_abap_typedescr=>describe_by_data( row ) ).
    LOOP AT structure->components INTO DATA(component).
      ASSIGN COMPONENT component-name OF STRUCTURE row TO FIELD-SYMBOL(<value>).
      IF component-type_kind = cl_abap_typedescr=>typekind_table.
        has_table = abap_true.
        add_rows( <value> ).
      ELSEIF component-name CP 'FIELDN*'.
        name = <value>.
      ELSEIF component-name CP 'KEYFL*'.
        has_flag = abap_true.
        is_key = xsdbool( <value> = abap_true ).
      ENDIF.
    ENDLOOP.

    IF name IS INITIAL OR has_flag = abap_false.
      is_unclear = xsdbool( is_unclear = abap_true OR has_table = abap_false ).
    ELSEIF is_key = abap_true.
      APPEND name TO names.
    ENDIF.
  ENDMETHOD.
ENDCLASS.

START-OF-SELECTION.
  SELECT dtp, src, srctp, srctlogo, tgt, tgttp, tgttlogo, updmode, errorhandling
    FROM rsbkdtp
    WHERE objvers = 'A' AND dtp IN @s_dtp
    ORDER BY dtp
    INTO TABLE @DATA(dtps).

  DATA(group) = NEW lcl_group( ).
  DATA(csv) = VALUE string_table(
    ( `DTP;OBJVERS;SRC;SRCTP;SRCTLOGO;TGT;TGTTP;TGTTLOGO;UPDMODE;ERRORHANDLING;SEMANTIC_GROUP` ) ).
  LOOP AT dtps INTO DATA(entry).
    APPEND |{ entry-dtp };A;{ entry-src };{ entry-srctp };{ entry-srctlogo };{ entry-tgt };{ entry-tgttp };|
        && |{ entry-tgttlogo };{ entry-updmode };{ entry-errorhandling };{ group->cell_for( entry-dtp ) }| TO csv.
  ENDLOOP.

  cl_gui_frontend_services=>gui_download(
    EXPORTING  filename          = p_file
               confirm_overwrite = abap_true
    CHANGING   data_tab          = csv
    EXCEPTIONS OTHERS            = 1 ).
  IF sy-subrc <> 0.
    MESSAGE |{ p_file } could not be written| TYPE 'E'.
  ENDIF.
