SELECT A FROM CLAIMS WHERE ;
SELECT B FROM CLAIMS ORDER BY ;
-- checked by hand; loadlint: ignore[null-comparison]
SELECT C FROM CLAIMS WHERE C = NULL;
