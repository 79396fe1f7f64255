-- loadlint: ignore[unbounded-wait-loop] this rule is not selected
SELECT 'loadlint: ignore[no-such-rule] is text here' FROM DUMMY;
-- loadlint: ignores nothing in this comment
DO BEGIN
    @AnalyzerSuppress('SAP.USE_OF_CE_FUNCTIONS.PERFORMANCE')
    SELECT REGION FROM OFFICES;
END;
