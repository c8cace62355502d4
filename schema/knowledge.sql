-- The knowledge base. Every table may be empty.
CREATE SCHEMA knowledge;

-- Where the knowledge base came from.
CREATE TABLE knowledge.about (
    -- source, date, or complete (true if a title that it lacks does not exist).
    key VARCHAR PRIMARY KEY,
    -- The value.
    value VARCHAR
);

-- What the knowledge base has. A rule whose part is missing is not available.
CREATE TABLE knowledge.parts (
    -- The name of one of the tables here, or sitelinks.
    part VARCHAR PRIMARY KEY,
    -- Its size in the whole knowledge base.
    row_count BIGINT NOT NULL CHECK (row_count > 0)
);

-- One row per entity.
CREATE TABLE knowledge.entities (
    -- Id, such as Q64.
    entity_id VARCHAR PRIMARY KEY,
    -- Name.
    name VARCHAR,
    -- Number of Wikimedia pages about it.
    sitelinks INTEGER CHECK (sitelinks >= 0)
);

-- One row per text and entity that it can name.
CREATE TABLE knowledge.aliases (
    -- The text.
    text VARCHAR NOT NULL,
    -- The entity.
    entity_id VARCHAR NOT NULL
);

-- The types that are scored. If there are none, the default list applies.
CREATE TABLE knowledge.types (
    -- Id, such as Q215627.
    type_id VARCHAR PRIMARY KEY,
    -- Name.
    name VARCHAR NOT NULL,
    -- Place in tables, from 0.
    position INTEGER NOT NULL
);

-- One row per entity and type.
CREATE TABLE knowledge.entity_types (
    -- The entity.
    entity_id VARCHAR NOT NULL,
    -- A type's id, QUANTITY or DATETIME.
    type_id VARCHAR NOT NULL
);

-- One row per Wikipedia title or redirect in one language.
CREATE TABLE knowledge.titles (
    -- The Wikipedia's language code.
    language VARCHAR NOT NULL,
    -- The title, with spaces.
    title VARCHAR NOT NULL,
    -- Its entity. NULL means that there is no such page.
    entity_id VARCHAR,
    -- Wikipedia's page id, if known.
    page_id BIGINT
);

-- One row per link text and entity that Wikipedia links it to.
CREATE TABLE knowledge.links (
    -- The text.
    text VARCHAR NOT NULL,
    -- The entity.
    entity_id VARCHAR NOT NULL,
    -- Number of such links.
    count BIGINT NOT NULL CHECK (count >= 0)
);

-- Words for the people of a place.
CREATE TABLE knowledge.demonyms (
    -- The word, such as German or Germans.
    text VARCHAR PRIMARY KEY
);
