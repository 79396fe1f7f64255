using { port } from '../db/schema';

service Harbour {
    entity Tides as projection on port.Tides;
}
