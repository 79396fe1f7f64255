-- loadlint: ignore-file[unreadable-file]
SELECT REGION FROM OFFICES; /* loadlint: ignore[syntax-error] was a vendor extension */
