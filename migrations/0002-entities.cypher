// Papers share entities and aliases, so concurrent MERGEs of them need these constraints.
CREATE CONSTRAINT entity_id IF NOT EXISTS FOR (n:Entity) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT alias_id IF NOT EXISTS FOR (n:Alias) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT dictionary_name IF NOT EXISTS FOR (n:Dictionary) REQUIRE n.name IS UNIQUE;
// Search compares normalised strings in range indexes, so no text is ever parsed as a query.
CREATE INDEX alias_search IF NOT EXISTS FOR (n:Alias) ON (n.search);
CREATE INDEX alias_key IF NOT EXISTS FOR (n:Alias) ON (n.key);
CREATE INDEX dictionary_entry_key IF NOT EXISTS FOR (n:DictionaryEntry) ON (n.key);
CREATE INDEX dictionary_entry_load IF NOT EXISTS FOR (n:DictionaryEntry) ON (n.load);
// Pages of an entity's mentions come from here, in order.
CREATE INDEX mention_entity IF NOT EXISTS FOR (n:Mention) ON (n.entityId, n.id);
