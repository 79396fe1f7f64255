Hives that lost weight

SELECT HIVE FROM SCALE WHERE WEIGHT < 10
GO
SELECT 'north '
       'field' FROM DUMMY;
4   2031-05-01
