-- loadlint: ignore[unbounded-wait-lop] the scheduler ends it
SELECT REGION FROM OFFICES;
SELECT CITY FROM OFFICES; -- loadlint: ignore
