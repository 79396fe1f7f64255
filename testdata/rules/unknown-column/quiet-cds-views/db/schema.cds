namespace kiln;

using { managed } from '@sap/cds/common';

entity Ovens {
    key code : String(4);
        hall : String(20);
}

entity Firings : managed {
    key ID      : UUID;
        oven    : Association to Ovens;
        degrees : Integer;
}

entity HotFirings as select from Firings { ID, oven.hall, extract(year from createdAt) as year } where degrees > 1200;
