-- The words that a category's Needs line may hold.
-- Grain: one row per need.
CREATE VIEW derived.needs AS
SELECT listed.* FROM (
    VALUES
    ('text', 'the articles'' texts', NULL),
    ('candidates', 'an output with several candidates', NULL),
    ('names', 'a KB with names', NULL),
    ('titles', 'a look-up of the Wikipedia titles', NULL),
    ('entity_types', 'a KB with entity types', NULL),
    ('locations', 'a KB with locations', NULL),
    ('top_entities', 'a KB with link counts', NULL),
    ('demonyms', 'a KB with demonyms', 'kb_demonyms'),
    ('aliases', 'a KB with aliases', 'kb_aliases'),
    ('parents', 'a KB with parents', 'kb_parents'),
    ('link_counts', 'a KB with link counts', 'kb_link_counts'),
    ('popularity', 'a KB with sitelinks or link counts', 'popularity_slices'),
    ('ambiguity', 'a KB with aliases or link counts', 'ambiguity_slices'),
    -- A category needs the verdicts on links, unless it says no_score. See withheld_runs.
    ('links', NULL, NULL),
    ('no_score', NULL, NULL)
) AS listed (need, wanted, implied_by);
