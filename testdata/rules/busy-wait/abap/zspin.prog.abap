REPORT zspin.

FORM spins USING pv_until TYPE t.
  WHILE sy-uzeit < pv_until.
    GET TIME.
  ENDWHILE.
ENDFORM.

FORM asks_for_lock.
  DO 1000 TIMES.
    CALL FUNCTION 'ENQUEUE_EZDEPOT' EXCEPTIONS foreign_lock = 1.
    CHECK sy-subrc = 0.
    EXIT.
  ENDDO.
ENDFORM.

FORM waits_for_lock.
  DO 10 TIMES.
    CALL FUNCTION 'ENQUEUE_EZDEPOT' EXPORTING _wait = abap_true EXCEPTIONS foreign_lock = 1.
    IF sy-subrc = 0. EXIT. ENDIF.
  ENDDO.
ENDFORM.

FORM looks_for_a_free_lock.
  DO 10 TIMES.
    CALL FUNCTION 'ENQUEUE_EZDEPOT' EXPORTING bay = sy-index EXCEPTIONS foreign_lock = 1.
    IF sy-subrc = 0. EXIT. ENDIF.
  ENDDO.
ENDFORM.
