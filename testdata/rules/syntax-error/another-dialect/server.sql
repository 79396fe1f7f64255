DECLARE @count INT;
SET @count = 1;
PRINT @count;
SELECT [id] FROM [dbo].[ledger];
GO
