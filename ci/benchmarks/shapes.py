"""Projects of a shape that invites more than linear time. Each generator takes the count that grows."""

from collections.abc import Callable

TABLE = "CREATE COLUMN TABLE STEP_0 (ID INTEGER PRIMARY KEY, STATE NVARCHAR(1), CHANGED TIMESTAMP);\n"
POLL = "SELECT COUNT(*) INTO waiting FROM STEP_0 WHERE STATE = 'R';"


def stacked_views(count: int) -> list[str]:
    return [f"CREATE VIEW STEP_{n + 1} AS SELECT * FROM STEP_{n} WHERE ID > {n};" for n in range(count)]


def stacked_synonyms(count: int) -> list[str]:
    return [f"CREATE SYNONYM STEP_{n + 1} FOR STEP_{n};\nSELECT STATE FROM STEP_{n + 1};" for n in range(count)]


def procedures(count: int, body: Callable[[str], str]) -> list[str]:
    head = "CREATE PROCEDURE CALL_{} (OUT waiting INTEGER) AS BEGIN"
    callers = [f"{head.format(n + 1)} {body(f'CALL CALL_{n}(waiting);')} END;" for n in range(count)]
    return [f"{head.format(0)} {POLL} END;", *callers]


def stacked_calls(count: int) -> list[str]:
    return procedures(count, lambda call: call)


def stacked_calls_in_loops(count: int) -> list[str]:
    return procedures(count, lambda call: f"waiting = 1; WHILE :waiting > 0 DO {call} END WHILE;")


def users_of_one_table(count: int) -> list[str]:
    body = "UPDATE STEP_0 SET STATE = 'D', CHANGED = CURRENT_UTCTIMESTAMP WHERE ID = :id;"
    return [f"CREATE PROCEDURE USER_{n} (IN id INTEGER) AS BEGIN {body} END;" for n in range(count)]


ALL = [stacked_views, stacked_synonyms, stacked_calls, stacked_calls_in_loops, users_of_one_table]
