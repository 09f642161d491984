// Rankings and totals read these counts, so that they need not visit every paper of a common entity.
MATCH (e:Entity)<-[d:DISCUSSES]-()
WITH e, count(d) AS papers, sum(d.named) AS names, sum(size(d.sentences)) AS sentences
SET e.paperCount = papers, e.namedCount = names, e.sentenceCount = sentences;
CREATE INDEX entity_paper_count IF NOT EXISTS FOR (n:Entity) ON (n.paperCount);
CREATE INDEX entity_type IF NOT EXISTS FOR (n:Entity) ON (n.type);
// With the kind in the index, a page of an entity's pronouns does not read its names.
CREATE INDEX mention_entity_kind IF NOT EXISTS FOR (n:Mention) ON (n.entityId, n.kind, n.id);
DROP INDEX mention_entity IF EXISTS;
