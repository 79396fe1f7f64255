UPDATE OINV I SET "U_Late" = 'Y' FROM OINV I, OCRD C WHERE C."CardCode" = I."CardCode";
