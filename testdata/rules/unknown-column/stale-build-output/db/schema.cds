entity Tides {
    key day   : Date;
        level : Integer;
}
