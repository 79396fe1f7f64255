namespace port;

@cds.persistence.exists
entity Tides {
    key day   : Date;
        level : Integer;
}

@cds.persistence.exists
entity Unused {
    key id : Integer;
}
