Ask Ida about the north field; weigh again in May.
